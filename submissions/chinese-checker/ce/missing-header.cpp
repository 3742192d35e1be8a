// Does not compile: it uses std::vector without its header.
#include <cstdio>

int main() {
    int boards;
    scanf("%d", &boards);
    std::vector<int> answers(boards);
    for (int answer : answers) printf("%d\n", answer);
}
