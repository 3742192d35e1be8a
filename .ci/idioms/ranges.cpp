#include <cstdio>
#include <ranges>

int main() {
  int sum = 0;
  for (int n : std::views::iota(1, 3)) sum += n;
  std::printf("%d\n", sum);
}
