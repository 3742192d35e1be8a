// Wrong: it walks over the gaps between columns, so it tries a move to the left in the turn of the cell that
// the block enters. Moves are ordered by the cell that the block leaves.
#include <cstdio>
#define FOR(i, n) for (int i = 0; i < (n); i++)

int n, f[6][5][8], px[5], py[5], pg[5];

void resolve(int (*s)[8]) {
    int mark[5] = {}, found;
    do {
        FOR(x, 5) {
            int top = 0;
            FOR(y, 7) if (s[x][y] && !(mark[x] >> y & 1)) s[x][top++] = s[x][y];
            for (mark[x] = 0; top < 7;) s[x][top++] = 0;
        }
        found = 0;
        FOR(x, 5) FOR(y, 5) if (s[x][y] && s[x][y] == s[x][y + 1] && s[x][y] == s[x][y + 2]) found = mark[x] |= 7 << y;
        FOR(x, 3) FOR(y, 7) if (s[x][y] && s[x][y] == s[x + 1][y] && s[x][y] == s[x + 2][y])
            FOR(i, 3) found = mark[x + i] |= 1 << y;
    } while (found);
}

bool dfs(int d) {
    if (d == n) {
        FOR(x, 5) if (f[d][x][0]) return false;
        return true;
    }
    FOR(x, 4) FOR(y, 7) {  // the mistake
        int left = f[d][x][y], right = f[d][x + 1][y];
        if (!left && !right) break;
        px[d] = left ? x : x + 1, py[d] = y, pg[d] = left ? 1 : -1;
        FOR(i, 5) FOR(j, 7) f[d + 1][i][j] = f[d][i][j];
        f[d + 1][x][y] = right, f[d + 1][x + 1][y] = left;
        resolve(f[d + 1]);
        if (dfs(d + 1)) return true;
    }
    return false;
}

int main() {
    scanf("%d", &n);
    FOR(x, 5) FOR(y, 8) if (scanf("%d", &f[0][x][y]) < 1 || !f[0][x][y]) break;
    if (dfs(0)) FOR(i, n) printf("%d %d %d\n", px[i], py[i], pg[i]);
    else puts("-1");
}
