// Wrong: it builds one graph of steps for the whole board, so the moving piece also stays on its first cell,
// where it serves as a pivot and blocks the way.
#include <bitset>
#include <iostream>
#include <string>
using namespace std;

int main() {
    const int width[] = {1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1};
    auto place = [&](int row, int index) { return 30 * row + 13 - width[row - 1] + 2 * index; };
    string blank(600, ' ');
    for (int row = 1; row <= 17; row++)
        for (int index = width[row - 1]; index; index--) blank[place(row, index)] = '.';
    int tests, n;
    for (cin >> tests; cin >> n;) {
        string s = blank;
        for (int row, index; n-- && cin >> row >> index;) s[place(row, index)] = 'o';
        bitset<600> reach[600];
        for (int p = 0; p < 600; p++)  // the mistake
            for (int d : {2, 29, 31, -2, -29, -31}) {
                string ray;
                for (int q = p + d; s[p] != ' ' && s[q] != ' '; q += d) ray += s[q];
                size_t k = ray.find('o');
                if (k < ray.size() && ray.substr(k + 1, k + 1) == string(k + 1, '.')) reach[p].set(p + 2 * (k + 1) * d);
            }
        size_t moves = 0;
        for (int via = 0; via < 600; via++)
            for (int p = 0; s[via] == '.' && p < 600; p++)
                if (reach[p][via]) reach[p] |= reach[via];
        for (int p = 0; p < 600; p++) moves += s[p] == 'o' ? reach[p].count() : 0;
        cout << moves << '\n';
    }
}
