#include <algorithm>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

// Whole numbers of any size, in base 10^9 from the lowest limb.
struct Int {
    static constexpr long long BASE = 1000000000;
    std::vector<long long> limbs;  // all of one sign, with no leading zero

    Int(long long value = 0) {
        for (; value != 0; value /= BASE) limbs.push_back(value % BASE);
    }
    explicit Int(const std::string& text) {
        for (char digit : text)
            if (digit != '-') *this = *this * 10 + (digit - '0');
        if (text[0] == '-') *this = -*this;
    }
    explicit operator long long() const { return limb(0) + BASE * (limb(1) + BASE * limb(2)); }

    long long limb(size_t i) const { return i < limbs.size() ? limbs[i] : 0; }
    int sign() const { return limbs.empty() ? 0 : limbs.back() > 0 ? 1 : -1; }

    Int& tidy() {
        while (!limbs.empty() && limbs.back() == 0) limbs.pop_back();
        const int side = sign();
        long long carry = 0;
        for (size_t i = 0; i < limbs.size() || carry != 0; i++) {
            if (i == limbs.size()) limbs.push_back(0);
            const long long total = limbs[i] * side + carry;
            carry = total / BASE - (total % BASE < 0);
            limbs[i] = (total - carry * BASE) * side;
        }
        while (!limbs.empty() && limbs.back() == 0) limbs.pop_back();
        return *this;
    }

    friend Int operator-(Int a) {
        for (long long& limb : a.limbs) limb = -limb;
        return a;
    }
    friend Int operator+(Int a, const Int& b) {
        a.limbs.resize(std::max(a.limbs.size(), b.limbs.size()));
        for (size_t i = 0; i < b.limbs.size(); i++) a.limbs[i] += b.limbs[i];
        return a.tidy();
    }
    friend Int operator-(const Int& a, const Int& b) { return a + -b; }
    friend Int operator*(const Int& a, const Int& b) {
        Int product;
        product.limbs.resize(a.limbs.size() + b.limbs.size());
        for (size_t i = 0; i < a.limbs.size(); i++)
            for (size_t j = 0; j < b.limbs.size(); j++) {
                product.limbs[i + j] += a.limbs[i] * b.limbs[j];
                product.limbs[i + j + 1] += product.limbs[i + j] / BASE;
                product.limbs[i + j] %= BASE;
            }
        return product.tidy();
    }
    // Rounds toward zero. Each limb is estimated from the leading ones, then corrected.
    friend Int operator/(const Int& a, const Int& b) {
        const Int divisor = b * b.sign();
        const size_t size = divisor.limbs.size();
        const auto lead = [size](const Int& x) {
            return (static_cast<__int128>(x.limb(size)) * BASE + x.limb(size - 1)) * BASE + x.limb(size - 2);
        };
        const __int128 top = lead(divisor);
        if (top == 0) throw std::domain_error("division by zero");
        Int quotient = a, rest;
        for (size_t i = a.limbs.size(); i-- > 0;) {
            rest.limbs.insert(rest.limbs.begin(), a.limbs[i] * a.sign());
            long long times = static_cast<long long>(lead(rest.tidy()) / top);
            for (rest = rest - divisor * times; rest.sign() < 0; times--) rest = rest + divisor;
            quotient.limbs[i] = times * a.sign() * b.sign();
        }
        return quotient.tidy();
    }
    friend Int operator%(const Int& a, const Int& b) { return a - a / b * b; }
    // In two's complement, bit by bit.
    friend Int operator&(const Int& a, const Int& b) {
        if (a == 0 || b == -1) return a;
        if (b == 0 || a == -1) return b;
        const long long low_a = a.limb(0) & 1, low_b = b.limb(0) & 1;
        return ((a - low_a) / 2 & (b - low_b) / 2) * 2 + (low_a & low_b);
    }
    friend Int operator^(const Int& a, const Int& b) { return a + b - (a & b) * 2; }
    friend bool operator<(const Int& a, const Int& b) { return (a - b).sign() < 0; }
    friend bool operator<=(const Int& a, const Int& b) { return !(b < a); }
    friend bool operator>=(const Int& a, const Int& b) { return !(a < b); }
    friend bool operator==(const Int& a, const Int& b) { return a.limbs == b.limbs; }
    friend bool operator!=(const Int& a, const Int& b) { return a.limbs != b.limbs; }

    friend std::ostream& operator<<(std::ostream& out, const Int& a) {
        out << a.limb(a.limbs.size() - 1);
        for (size_t i = a.limbs.size(); i-- > 1;)
            out << std::to_string(BASE + a.limbs[i - 1] * a.sign()).substr(1);
        return out;
    }
};
