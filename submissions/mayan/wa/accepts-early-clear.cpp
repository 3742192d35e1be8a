// Wrong: it stops as soon as the board is empty, though exactly n moves are wanted.
#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>
using Grid = std::array<char, 40>;  // column x starts at 8 * x

std::vector<std::array<int, 3>> path;

Grid settled(Grid g) {
    for (auto column = g.begin(); column != g.end(); column += 8) std::fill(std::remove(column, column + 8, 0), column + 8, 0);
    Grid rest = g;
    for (int step : {1, 8})
        for (int i = 0; i + 2 * step < 40; i++)
            if (g[i] && g[i] == g[i + step] && g[i] == g[i + 2 * step]) rest[i] = rest[i + step] = rest[i + 2 * step] = 0;
    return rest == g ? g : settled(rest);
}

bool go(const Grid& g, int left) {
    if (g == Grid{}) return true;  // the mistake
    for (int i = 0; left > 0 && i < 40; i++)
        for (int j : {i + 8, i - 8}) {
            if (!g[i] || j < 0 || j >= 40 || (j < i && g[j])) continue;
            Grid h = g;
            std::swap(h[i], h[j]);
            path.push_back({i / 8, i % 8, (j - i) / 8});
            if (go(settled(h), left - 1)) return true;
            path.pop_back();
        }
    return false;
}

int main() {
    int n;
    Grid g{};
    scanf("%d", &n);
    for (int i = 0, colour; i < 40 && scanf("%d", &colour) == 1; i = colour ? i + 1 : (i | 7) + 1) g[i] = colour;
    if (!go(g, n)) puts("-1");
    for (auto [x, y, direction] : path) printf("%d %d %d\n", x, y, direction);
}
