// Stands in for GCC's <bits/stdc++.h> where the standard library has none, as under Apple's compiler.

#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cfloat>
#include <chrono>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <deque>
#include <forward_list>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <regex>
#include <set>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <valarray>
#include <variant>
#include <vector>

#if __cplusplus >= 202002L
#include <bit>
#include <compare>
#include <concepts>
#include <numbers>
#include <ranges>
#include <span>
#endif

// libstdc++ has these two, and contest code counts on them.
#ifdef _LIBCPP_VERSION
namespace std {
inline int __gcd(int one, int other) { return other == 0 ? one : __gcd(other, one % other); }
inline long __gcd(long one, long other) { return other == 0 ? one : __gcd(other, one % other); }
inline long long __gcd(long long one, long long other) { return other == 0 ? one : __gcd(other, one % other); }
template <typename T>
constexpr T __lg(T number) { return 63 - __builtin_clzll(number); }
}  // namespace std
#endif
