// Wrong: it never swaps two blocks of one colour. Such a swap changes nothing, but it uses up a spare move.
#include <cstdio>
#include <cstring>
#include <utility>

int n, a[5][8], answer[5][3];

void settle() {
    for (bool again = true; again;) {
        for (auto& column : a)
            for (int y = 1; y < 7; y++)
                for (int k = y; k > 0 && !column[k - 1]; k--) std::swap(column[k], column[k - 1]);
        bool gone[5][8] = {};
        for (int x = 0; x < 5; x++)
            for (int y = 0; a[x][y]; y++) {
                if (x > 1 && a[x - 1][y] == a[x][y] && a[x - 2][y] == a[x][y]) gone[x][y] = gone[x - 1][y] = gone[x - 2][y] = true;
                if (y > 1 && a[x][y - 1] == a[x][y] && a[x][y - 2] == a[x][y]) gone[x][y] = gone[x][y - 1] = gone[x][y - 2] = true;
            }
        again = false;
        for (int i = 0; i < 40; i++)
            if (gone[i / 8][i % 8]) a[i / 8][i % 8] = 0, again = true;
    }
}

bool dfs(int step) {
    if (step == n) return !(a[0][0] | a[1][0] | a[2][0] | a[3][0] | a[4][0]);
    int saved[5][8];
    memcpy(saved, a, sizeof a);
    for (int x = 0; x < 5; x++)
        for (int y = 0; a[x][y]; y++)
            for (int g : {1, -1}) {
                if (g == 1 ? x == 4 : x == 0 || a[x - 1][y]) continue;
                if (a[x][y] == a[x + g][y]) continue;  // the mistake
                std::swap(a[x][y], a[x + g][y]);
                settle();
                answer[step][0] = x, answer[step][1] = y, answer[step][2] = g;
                if (dfs(step + 1)) return true;
                memcpy(a, saved, sizeof a);
            }
    return false;
}

int main() {
    scanf("%d", &n);
    for (auto& column : a)
        for (int* cell = column; scanf("%d", cell) == 1 && *cell;) cell++;
    if (!dfs(0)) return puts("-1"), 0;
    for (int i = 0; i < n; i++) printf("%d %d %d\n", answer[i][0], answer[i][1], answer[i][2]);
}
