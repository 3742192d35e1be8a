#include <bit>
#include <cstdio>

int main() { std::printf("%d\n", std::popcount(7u)); }
