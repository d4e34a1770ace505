#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <map>
#include <utility>
#include <vector>
using Int = __int128;
const Int MODULUS = 1000000007;
long long any_factor(long long n);

void need(bool holds) {
    if (holds) return;
    std::cerr << "the formula has no value here, or one that is too large to work out\n";
    std::exit(1);
}

Int absolute(Int n) { return n < 0 ? -n : n; }

Int floor_div(Int a, Int b) {
    need(b != 0);
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

Int ceil_div(Int a, Int b) { return -floor_div(-a, b); }

Int floor_mod(Int a, Int b) {
    need(b != 0);
    const Int rest = a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

Int pick(const std::vector<Int>& cycle, Int n) {
    return cycle[static_cast<long long>(floor_mod(n, static_cast<long long>(cycle.size())))];
}

Int floor_log(Int n, Int base) {
    need(n >= 1 && base >= 2);
    Int count = 0;
    for (; n >= base; n = n / base) count = count + 1;
    return count;
}

Int power(Int base, Int n) {
    need(n >= 0 && (absolute(base) < 2 || n <= 300000 / (floor_log(absolute(base), 2) + 1)));
    if (n == 0) return 1;
    const Int half = power(base, n / 2);
    return n % 2 == 0 ? half * half : half * half * base;
}

Int exact_factorial(Int n) {
    need(n >= 0 && n <= 20000);
    Int value = 1;
    for (Int i = 1; i <= n; i = i + 1) value = value * i;
    return value;
}

Int choose(Int n, Int k) {
    need(n >= 0);
    if (k < 0 || n < k) return 0;
    k = std::min<Int>(k, n - k);
    need(k <= 20000);
    Int value = 1;
    for (Int i = 0; i < k; i = i + 1) value = value * (n - i) / (i + 1);
    return value;
}

Int gcd(Int a, Int b) { return b == 0 ? absolute(a) : gcd(b, a % b); }

Int lcm(Int a, Int b) { return a == 0 ? a : absolute(a / gcd(a, b) * b); }

// By Newton's method, from above.
Int isqrt(Int n) {
    need(n >= 0);
    Int root = n;
    for (Int next = n - n / 2; next < root; next = (root + n / root) / 2) root = next;
    return root;
}

Int popcount(Int n) {
    need(n >= 0);
    Int count = 0;
    for (; n != 0; n = n / 2) count = count + n % 2;
    return count;
}

Int lowbit(Int n) { return n & -n; }

// Miller-Rabin, whose bases make it exact below 2^64. n has no factor below 40.
bool is_prime(long long n) {
    const int twos = __builtin_ctzll(n - 1);
    for (__int128 base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        __int128 x = 1;
        for (long long odd = (n - 1) >> twos; odd != 0; odd /= 2, base = base * base % n)
            if (odd % 2 == 1) x = x * base % n;
        bool passes = x == 1;
        for (int i = 0; i < twos; i++, x = x * x % n) passes = passes || x == n - 1;
        if (!passes) return false;
    }
    return true;
}

// Any one: by trial if it is small, and otherwise by Pollard's rho.
long long prime_factor(long long n) {
    for (int small = 2; small < 1000; small++)
        if (n % small == 0) return small;
    for (int step = 1; !is_prime(n); step++) {
        const auto next = [n, step](__int128 x) { return static_cast<long long>((x * x + step) % n); };
        long long slow = 2, fast = next(2);
        while (gcd(slow - fast, n) == 1) slow = next(slow), fast = next(next(fast));
        n = static_cast<long long>(gcd(slow - fast, n));
    }
    return n;
}

long long sieved_factor(long long n) {
    static std::vector<short> factors;
    if (n > 20000000) return prime_factor(n);
    if (n >= static_cast<long long>(factors.size())) {
        factors.assign(std::min(4 * n, 20000001LL), 0);
        for (size_t prime = 2; prime * prime < factors.size(); prime++)
            if (factors[prime] == 0)
                for (size_t i = prime * prime; i < factors.size(); i += prime) factors[i] = static_cast<short>(prime);
    }
    return factors[n] == 0 ? n : factors[n];
}

std::map<long long, int> prime_powers(Int number) {
    need(number >= 1 && number <= 9223372036854775807);
    std::map<long long, int> powers;
    for (auto n = static_cast<long long>(number); n > 1;)
        for (const long long prime = any_factor(n); n % prime == 0; n /= prime) powers[prime]++;
    return powers;
}

Int divisors(Int n) {
    Int value = 1;
    for (const auto& each : prime_powers(n)) value = value * (each.second + 1);
    return value;
}

Int sigma(Int n) {
    Int value = 1;
    for (const auto& each : prime_powers(n)) {
        const Int before = value;
        for (int i = 0; i < each.second; i++) value = value * each.first + before;
    }
    return value;
}

Int phi(Int n) {
    for (const auto& each : prime_powers(n)) n = n - n / each.first;
    return n;
}

// Of a divisor and its cofactor, one is at most the root of n.
Int divisors_up_to(Int n) {
    need(n >= 0 && n <= 10000000000000000);
    const auto last = static_cast<long long>(n), root = static_cast<long long>(isqrt(n));
    long long sum = 0;
    for (long long small = 1; small <= root; small++) sum += 2 * (last / small) - root;
    return sum;
}

// Of a divisor and its cofactor, one is at most the root of n.
Int sigmas_up_to(Int n) {
    need(n >= 0 && n <= 10000000000000000);
    const auto last = static_cast<long long>(n), root = static_cast<long long>(isqrt(n));
    Int twice = 0;
    for (long long small = 1; small <= root; small++) twice = twice + Int(last / small) * (2 * small + last / small + 1);
    return (twice - Int(root) * root * (root + 1)) / 2;
}

// The last index from 1 at which a rising sequence is at most the limit, or else 0.
Int last_within(Int (*term)(Int), Int limit) {
    long long low = 0, high = 1;
    for (; term(high) <= limit; high *= 2) {
        need(high < 1LL << 62);
        low = high;
    }
    while (high - low > 1) {
        const long long middle = low + (high - low) / 2;
        (term(middle) <= limit ? low : high) = middle;
    }
    return low;
}

Int times(Int a, Int b, Int modulus) { return a % modulus * (b % modulus) % modulus; }

// Term n of a linear recurrence: x^n modulo its polynomial weighs the first terms. Modulus 0 is none.
Int linear(const std::vector<Int>& coefficients, const std::vector<Int>& first, Int n, Int modulus) {
    need(n >= 0 && n <= 9223372036854775807 && (modulus != 0 || n <= 200000));
    const auto plus_times = [&modulus](Int sum, Int a, Int b) {
        return modulus == 0 ? sum + a * b : (sum + times(a, b, modulus)) % modulus;
    };
    std::vector<Int> weights{1};
    for (int place = 62; place >= 0; place--) {
        const size_t bit = static_cast<long long>(n) >> place & 1;
        std::vector<Int> square(2 * weights.size() - 1 + bit);
        for (size_t i = 0; i < weights.size(); i++)
            for (size_t j = 0; j < weights.size(); j++)
                square[i + j + bit] = plus_times(square[i + j + bit], weights[i], weights[j]);
        for (; square.size() > coefficients.size(); square.pop_back())
            for (size_t i = 0, top = square.size() - 1; i < coefficients.size(); i++)
                square[top - 1 - i] = plus_times(square[top - 1 - i], square[top], coefficients[i]);
        weights = square;
    }
    Int sum = 0;
    for (size_t i = 0; i < weights.size(); i++) sum = plus_times(sum, weights[i], first[i]);
    return sum;
}

Int power_mod(Int base, Int n, Int modulus) {
    need(n >= 0);
    Int value = 1;
    for (; n != 0; n = n / 2, base = times(base, base, modulus))
        if (n % 2 == 1) value = times(value, base, modulus);
    return value;
}

// n (n - 1) ... (n - k + 1)
Int falling(Int n, Int k, Int modulus) {
    if (k >= modulus) return 0;
    need(k >= 0 && k <= 200000000);
    Int value = 1;
    for (Int i = 0; i < k; i = i + 1) value = value * ((n - i) % modulus) % modulus;
    return value;
}

// By Euclid's algorithm, in which each remainder is its factor times n.
Int inverse(Int n) {
    auto rest = static_cast<long long>(floor_mod(n, MODULUS)), before = static_cast<long long>(MODULUS);
    need(rest != 0);
    long long factor = 1, earlier = 0;
    while (rest > 1) {
        earlier = std::exchange(factor, earlier - before / rest * factor);
        before = std::exchange(rest, before % rest);
    }
    return factor;
}

Int kept_factorial(Int n) {
    static std::vector<long long> factorials{1};
    if (n < 0 || MODULUS < n || 20000000 < n) return falling(n, n, MODULUS);
    for (auto factor = static_cast<long long>(factorials.size()); factor <= n; factor++)
        factorials.push_back(static_cast<long long>(times(factorials.back(), factor, MODULUS)));
    return factorials[static_cast<long long>(n)];
}

// By Lucas's theorem.
Int choose_mod(Int n, Int k) {
    need(n >= 0);
    if (k < 0 || n < k) return 0;
    if (n >= MODULUS) return times(choose_mod(n / MODULUS, k / MODULUS), choose_mod(n % MODULUS, k % MODULUS), MODULUS);
    k = std::min<Int>(k, n - k);
    return times(falling(n, k, MODULUS), inverse(falling(k, k, MODULUS)), MODULUS);
}

Int kept_choose(Int n, Int k) {
    if (k < 0 || n < k || n >= MODULUS || n >= 20000000) return choose_mod(n, k);
    return times(kept_factorial(n), inverse(times(kept_factorial(k), kept_factorial(n - k), MODULUS)), MODULUS);
}

// Powers of numbers and of factorials, with the prime counted apart. By Wilson's theorem.
Int cancelled(const std::vector<std::pair<Int, Int>>& numbers, const std::vector<std::pair<Int, Int>>& factorials) {
    for (const auto& [n, count] : numbers)
        if (n == 0 && 0 < count) return 0;
    for (const auto& [n, count] : factorials)
        if (n < 0 && count < 0) return 0;
    Int value = 1, primes = 0;
    const auto multiply = [&value](Int n, Int count) {
        value = times(value, power_mod(count < 0 ? inverse(n) : n, absolute(count), MODULUS), MODULUS);
    };
    for (auto [n, count] : numbers) {
        for (; n != 0 && n % MODULUS == 0; n = n / MODULUS) primes = primes + count;
        multiply(n, count);
    }
    for (auto [n, count] : factorials)
        for (need(n >= 0); n != 0; primes = primes + n * count) {
            const Int rest = kept_factorial(n % MODULUS);
            n = n / MODULUS;
            multiply(n % 2 == 0 ? rest : -rest, count);
        }
    return primes == 0 ? value : Int(0);
}
