// <bits/stdc++.h> for libc++, which has none, and for libstdc++ 16, whose own leaves out `assert`.

/** Header names, by the least value of `__cplusplus` that means their standard or a draft of it. */
const HEADERS: Readonly<Record<number, string>> = {
  199711: `algorithm bitset cassert cctype cerrno cfloat climits clocale cmath complex csetjmp csignal cstdarg cstddef
    cstdio cstdlib cstring ctime cwchar cwctype deque exception fstream functional iomanip ios iosfwd iostream istream
    iterator limits list locale map memory new numeric ostream queue set sstream stack stdexcept streambuf string
    typeinfo utility valarray vector`,
  201103: `array atomic cfenv chrono cinttypes codecvt condition_variable cstdint forward_list future initializer_list
    mutex random ratio regex scoped_allocator system_error thread tuple type_traits typeindex unordered_map
    unordered_set`,
  201402: "shared_mutex",
  201703: "any charconv filesystem memory_resource optional string_view variant",
  201704: `barrier bit compare concepts coroutine format latch numbers ranges semaphore source_location span stop_token
    syncstream version`,
  202003: "expected flat_map flat_set generator mdspan print spanstream stdfloat",
};

const includes = Object.entries(HEADERS).flatMap(([since, names]) =>
  names
    .split(/\s+/)
    .map((name) => `#if __cplusplus >= ${since}L && __has_include(<${name}>)\n#include <${name}>\n#endif\n`),
);

/** Contest programs use these two of libstdc++'s own. libc++ has no `__lg`, and its `__gcd` refuses signed numbers. */
const EXTRAS = `#ifdef _LIBCPP_VERSION
namespace std {
template <class T> _LIBCPP_CONSTEXPR T __lg(T n) { return T(63 - __builtin_clzll(n)); }
template <class T> _LIBCPP_CONSTEXPR T __euclid(T a, T b) { return b == T(0) ? a : __euclid<T>(b, a % b); }
}
#define __gcd __euclid
#endif
`;

export const STANDARD_LIBRARY_HEADER: string = `#pragma once
#if __has_include_next(<bits/stdc++.h>)
#include_next <bits/stdc++.h>
#include <cassert>
#else
${includes.join("")}${EXTRAS}#endif
`;
