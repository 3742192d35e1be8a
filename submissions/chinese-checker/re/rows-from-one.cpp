// Crashes: the input counts from 1 and the vectors from 0, so reading the last cell of a row throws.
#include <iostream>
#include <vector>

int main() {
    int boards, n;
    for (std::cin >> boards; boards-- && std::cin >> n;) {
        std::vector<std::vector<bool>> star;
        for (int length : {1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1}) star.emplace_back(length);
        for (int row, index; n-- && std::cin >> row >> index;) star.at(row - 1).at(index) = true;  // the mistake
    }
}
