// Wrong: it uses a cell's index as its column. That holds within the top triangle, but not between rows
// that start in different places.
#include <cstdio>

const int cellsIn[19] = {0, 1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1, 0};
int board[19][15], stamp[19][15], search;

int spread(int x, int y) {
    int reached = 0;
    stamp[x][y] = search;
    for (int dx = -1; dx <= 1; dx++)
        for (int dy = -1; dy <= 1; dy++) {
            int pieces = 0;
            for (int k = 1, u = x + dx, v = y + dy; dx + dy && v >= 1 && v <= cellsIn[u]; k++, u += dx, v += dy) {
                pieces += board[u][v];
                bool mirrored = k % 2 == 0 && pieces == 1 && board[(x + u) / 2][(y + v) / 2];
                if (mirrored && stamp[u][v] != search) reached += 1 + spread(u, v);
            }
        }
    return reached;
}

int main() {
    int t, n, x[121], y[121];
    scanf("%d", &t);
    while (t--) {
        int sum = 0;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%d%d", &x[i], &y[i]), board[x[i]][y[i]] = 1;  // the mistake
        for (int i = 0; i < n; i++) search++, board[x[i]][y[i]] = 0, sum += spread(x[i], y[i]), board[x[i]][y[i]] = 1;
        for (int i = 0; i < n; i++) board[x[i]][y[i]] = 0;
        printf("%d\n", sum);
    }
}
