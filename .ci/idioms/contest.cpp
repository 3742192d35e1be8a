// Habits that GCC allows, and the standard does not.
#include <bits/stdc++.h>
using namespace std;

int depth(int n) {
  volatile int here = n;
  return n ? depth(n - 1) + (here > 0) : 0;
}

int main() {
  long long a, b;
  scanf("%lld %lld", &a, &b);
  register int count = __gcd(-2, 4) * __gcd(-2, 4) / __lg(4);
  int narrowed[] = {a, b}, sized[count];
  assert(depth(1000000) == 1000000);
  auto [x, y] = pair{narrowed[0], narrowed[1]};
  sized[1] = x + y;
  printf("%"PRId64"\n", int64_t(sized[1]));
}
