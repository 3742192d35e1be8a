// Wrong: it counts a cell when it enters the queue but marks it only when it leaves, so a cell that two
// chains reach counts twice.
#include <stdio.h>

static const char *const SHAPE = "1234=<;:9:;<=4321";  // each row's length, plus '0'
static int at(int row, int index) { return row * 40 + 20 - (SHAPE[row - 1] - '0') + 2 * index; }

static int moves_from(const char *grid, int home) {
    static const int step[6] = {2, 41, 39, -2, -41, -39};
    char done[800] = {0};
    int queue[800] = {home}, tail = 1;
    for (int head = 0; head < tail; head++) {
        int from = queue[head];
        if (done[from]++) continue;  // the mistake
        for (int d = 0; d < 6; d++)
            for (int to = from + step[d], pivot = 0; grid[to]; to += step[d]) {
                if (grid[to] == '#' && to != home) {
                    if (pivot) break;
                    pivot = to;
                } else if (to == 2 * pivot - from && !done[to]) queue[tail++] = to;
            }
    }
    return tail - 1;
}

int main(void) {
    int t;
    scanf("%d", &t);
    for (int n, row, index, sum; t-- && scanf("%d", &n) == 1; printf("%d\n", sum)) {
        char grid[800] = {0};
        for (row = 1; row < 18; row++)
            for (index = 1; index <= SHAPE[row - 1] - '0'; index++) grid[at(row, index)] = '.';
        while (n-- && scanf("%d %d", &row, &index) == 2) grid[at(row, index)] = '#';
        for (int p = sum = 0; p < 800; p++) sum += grid[p] == '#' ? moves_from(grid, p) : 0;
    }
    return 0;
}
