// Too much output: it draws the grid after each number while debugging, and takes EOF, which is -1, for a
// successful read.
#include <cstdio>
#include <string>

int main() {
    std::string picture;
    for (int row = 1; row <= 17; row++) picture += std::string(100, '.') + '\n';
    int number;
    while (scanf("%d", &number))  // the mistake
        fputs(picture.c_str(), stdout);
}
