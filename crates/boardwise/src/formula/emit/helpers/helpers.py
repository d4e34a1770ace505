import sys
from array import array
from functools import lru_cache
from math import comb, factorial, gcd, isqrt
from typing import Callable

MODULUS = 1000000007


def need(holds: bool) -> None:
    if not holds:
        sys.exit("the formula has no value here, or one that is too large to work out")


def power(base: int, n: int) -> int:
    need(n >= 0 and (abs(base) < 2 or base.bit_length() * n <= 8 * 10**6))
    return int(base**n)


def exact_factorial(n: int) -> int:
    need(0 <= n <= 2 * 10**5)
    return factorial(n)


def choose(n: int, k: int) -> int:
    need(n >= 0 and min(k, n - k) <= 2 * 10**5)
    return comb(n, k) if k >= 0 else 0


def lcm(a: int, b: int) -> int:
    return abs(a * b) // gcd(a, b) if a else 0


def ceil_div(a: int, b: int) -> int:
    return -(-a // b)


def popcount(n: int) -> int:
    need(n >= 0)
    return bin(n).count("1")


def lowbit(n: int) -> int:
    return n & -n


def floor_log(n: int, base: int) -> int:
    need(n >= 1 and base >= 2)
    count = 0
    while n >= base:
        n //= base
        count += 1
    return count


@lru_cache(maxsize=4096)
def is_prime(n: int) -> bool:
    """Miller-Rabin, whose bases make it exact below 2^64. n has no factor below 40."""
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    for base in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37):
        x = pow(base, (n - 1) >> twos, n)
        if x != 1 and all(pow(x, 1 << i, n) != n - 1 for i in range(twos)):
            return False
    return True


def prime_factor(n: int) -> int:
    """Any one: by trial if it is small, and otherwise by Pollard's rho."""
    for small in range(2, 1000):
        if n % small == 0:
            return small
    step = 1
    while not is_prime(n):
        slow, fast = 2, 4 + step
        while gcd(slow - fast, n) == 1:
            slow = (slow * slow + step) % n
            fast = ((fast * fast + step) ** 2 + step) % n
        n = gcd(slow - fast, n)
        step += 1
    return n


least_factors = array("i")


def sieved_factor(n: int) -> int:
    if n > 2 * 10**7:
        return prime_factor(n)
    if n >= len(least_factors):
        size = min(4 * n, 2 * 10**7 + 1)
        least_factors[:] = array("i", [0]) * size
        for factor in range(isqrt(size), 1, -1):
            least_factors[factor * factor :: factor] = array("i", [factor]) * len(range(factor * factor, size, factor))
    return least_factors[n] or n


def prime_powers(n: int) -> "list[tuple[int, int]]":
    need(1 <= n < 2**63)
    powers = []
    while n > 1:
        prime, count = any_factor(n), 0
        while n % prime == 0:
            n //= prime
            count += 1
        powers.append((prime, count))
    return powers


def divisors(n: int) -> int:
    value = 1
    for _, count in prime_powers(n):
        value *= count + 1
    return value


def sigma(n: int) -> int:
    value = 1
    for prime, count in prime_powers(n):
        value *= (prime ** (count + 1) - 1) // (prime - 1)
    return value


def phi(n: int) -> int:
    for prime, _ in prime_powers(n):
        n -= n // prime
    return n


def divisors_up_to(n: int) -> int:
    """Of a divisor and its cofactor, one is at most the root of n."""
    need(0 <= n <= 10**14)
    root = isqrt(n)
    return 2 * sum(n // small for small in range(1, root + 1)) - root * root


def sigmas_up_to(n: int) -> int:
    """Of a divisor and its cofactor, one is at most the root of n."""
    need(0 <= n <= 10**14)
    root = isqrt(n)
    twice = sum((large := n // small) * (2 * small + large + 1) for small in range(1, root + 1))
    return (twice - root * root * (root + 1)) // 2


def last_within(term: "Callable[[int], int]", limit: int) -> int:
    """The last index from 1 at which a rising sequence is at most the limit, or else 0."""
    low, high = 0, 1
    while term(high) <= limit:
        need(high < 2**62)
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if term(middle) <= limit else (low, middle)
    return low


def linear(coefficients: "list[int]", first: "list[int]", n: int, modulus: int) -> int:
    """Term n of a linear recurrence: x^n modulo its polynomial weighs the first terms. Modulus 0 is none."""
    need(n >= 0)
    weights = [1]
    for bit in map(int, f"{n:b}"):
        need(max(map(abs, weights)).bit_length() <= 5 * 10**5)
        square = [0] * (2 * len(weights) - 1 + bit)
        for i, x in enumerate(weights):
            for j, y in enumerate(weights):
                square[i + j + bit] += x * y
        while len(square) > len(coefficients):
            top = square.pop() % modulus if modulus else square.pop()
            for back, coefficient in enumerate(coefficients, 1):
                square[-back] += top * coefficient
        weights = [weight % modulus for weight in square] if modulus else square
    return sum(weight * first[i] for i, weight in enumerate(weights))


def power_mod(base: int, n: int, modulus: int) -> int:
    need(n >= 0)
    return pow(base, n, modulus)


def falling(n: int, k: int, modulus: int) -> int:
    """n (n - 1) ... (n - k + 1)"""
    need(k >= 0 and min(k, modulus) <= 3 * 10**7)
    value = 1 if k < modulus else 0
    for factor in range(n - k + 1, n + 1) if value else ():
        value = value * factor % modulus
    return value


def inverse(n: int) -> int:
    need(n % MODULUS != 0)
    return pow(n, -1, MODULUS)


factorials = array("q", [1])


def kept_factorial(n: int) -> int:
    if not 0 <= n <= min(MODULUS, 2 * 10**7):
        return falling(n, n, MODULUS)
    for factor in range(len(factorials), n + 1):
        factorials.append(factorials[-1] * factor % MODULUS)
    return factorials[n]


def choose_mod(n: int, k: int) -> int:
    """By Lucas's theorem."""
    need(n >= 0)
    if not 0 <= k <= n:
        return 0
    if n >= MODULUS:
        return choose_mod(n // MODULUS, k // MODULUS) * choose_mod(n % MODULUS, k % MODULUS) % MODULUS
    k = min(k, n - k)
    return falling(n, k, MODULUS) * inverse(falling(k, k, MODULUS)) % MODULUS


def kept_choose(n: int, k: int) -> int:
    if not 0 <= k <= n < min(MODULUS, 2 * 10**7):
        return choose_mod(n, k)
    return kept_factorial(n) * inverse(kept_factorial(k) * kept_factorial(n - k)) % MODULUS


def cancelled(numbers: "list[tuple[int, int]]", factorials_of: "list[tuple[int, int]]") -> int:
    """Powers of numbers and of factorials, with the prime counted apart. By Wilson's theorem."""
    if any(n == 0 and count > 0 for n, count in numbers) or any(n < 0 and count < 0 for n, count in factorials_of):
        return 0
    value, primes = 1, 0
    for n, count in numbers:
        need(n != 0 or count == 0)
        while n != 0 and n % MODULUS == 0:
            n, primes = n // MODULUS, primes + count
        value = value * pow(n, count, MODULUS) % MODULUS
    for n, count in factorials_of:
        need(n >= 0)
        while n > 0:
            n, rest = divmod(n, MODULUS)
            value = value * pow(kept_factorial(rest) * (-1 if n % 2 else 1), count, MODULUS) % MODULUS
            primes += n * count
    return value if primes == 0 else 0


any_factor = prime_factor
