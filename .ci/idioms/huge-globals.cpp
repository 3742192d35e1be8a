#include <iostream>
#include <sstream>

char first[3ul << 30], second[3ul << 30], third[3ul << 30];

int main() {
  int a, b;
  std::cin >> a >> b;
  first[a] = a, second[b] = b, third[a] = 0;
  std::ostringstream text;
  text << first[b - 1] + second[a + 1] + third[b];
  std::cout << text.str();
}
