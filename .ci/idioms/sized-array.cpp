#include <cstdio>
int main() {
  int a, b;
  scanf("%d %d", &a, &b);
  int zeros[b] = {0};
  printf("%d\n", a + b + zeros[a]);
}
