#include <vector>

int main(int count, char **) { return std::vector<char>(1ull << 50, 1)[count]; }
