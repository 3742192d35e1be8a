#include <vector>

int main() {
  std::vector<int> list(1);
  return list.data()[1 << 28];
}
