// Wrong: it tries -1 before 1, as the smaller number. The statement puts right before left.
#include <cstdio>
#include <string>

struct Game {
    char c[7][9] = {};  // columns 1 to 5, between two empty ones

    void drop(int x) {
        for (int from = 0, to = 0; from < 7; from++)
            if (char colour = c[x][from]) c[x][from] = 0, c[x][to++] = colour;
    }
    bool clear() {
        Game was = *this;
        int runs = 0;
        for (int x = 1; x <= 5; x++)
            for (int y = 0; char k = was.c[x][y]; y++) {
                if (was.c[x - 1][y] == k && was.c[x + 1][y] == k) c[x - 1][y] = c[x][y] = c[x + 1][y] = 0, runs++;
                if (was.c[x][y + 1] == k && was.c[x][y + 2] == k) c[x][y] = c[x][y + 1] = c[x][y + 2] = 0, runs++;
            }
        for (int x = 1; runs && x <= 5; x++) drop(x);
        return runs > 0;
    }
    bool solve(int moves, std::string& out) const {
        if (!moves) return !(c[1][0] || c[2][0] || c[3][0] || c[4][0] || c[5][0]);
        for (int x = 1; x <= 5; x++)
            for (int y = 0; c[x][y]; y++)
                for (int d = -1; d <= 1; d += 2) {  // the mistake
                    if (d < 0 ? x == 1 || c[x - 1][y] : x == 5) continue;
                    Game next = *this;
                    std::swap(next.c[x][y], next.c[x + d][y]);
                    next.drop(x), next.drop(x + d);
                    while (next.clear()) {}
                    if (!next.solve(moves - 1, out)) continue;
                    out = std::to_string(x - 1) + " " + std::to_string(y) + " " + std::to_string(d) + "\n" + out;
                    return true;
                }
        return false;
    }
};

int main() {
    Game game;
    int n, colour;
    scanf("%d", &n);
    for (int x = 1, y = 0; x <= 5 && scanf("%d", &colour) == 1;) colour ? game.c[x][y++] = colour : (x++, y = 0);
    std::string out;
    fputs(game.solve(n, out) ? out.c_str() : "-1\n", stdout);
}
