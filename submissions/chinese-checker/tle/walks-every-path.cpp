// Too slow: it unmarks a cell when it backs out of it, so it walks every path instead of every cell.
#include <bitset>
#include <cstdio>

enum Kind { OUTSIDE, HOLE, MARBLE } kind[19 * 32];
std::bitset<19 * 32> onPath, everReached;

int holes(int row) { return row > 9 ? holes(18 - row) : row < 5 ? row : 18 - row; }
Kind& hole(int row, int index) { return kind[32 * row + 14 + 2 * index - holes(row)]; }

void walk(int from) {
    onPath[from] = everReached[from] = true;
    for (int d : {-33, -31, -2, 2, 31, 33}) {
        int before = 1, after = 1;
        while (kind[from + before * d] == HOLE) before++;
        if (kind[from + before * d] == OUTSIDE) continue;
        while (after <= before && kind[from + (before + after) * d] == HOLE) after++;
        if (after > before && !onPath[from + 2 * before * d]) walk(from + 2 * before * d);
    }
    onPath[from] = false;  // the mistake
}

int main() {
    int n, row, index;
    scanf("%*d");
    while (scanf("%d", &n) == 1) {
        for (row = 17; row; row--)
            for (index = holes(row); index; index--) hole(row, index) = HOLE;
        while (n-- && scanf("%d%d", &row, &index) == 2) hole(row, index) = MARBLE;
        int moves = 0;
        for (Kind& here : kind) {
            if (here != MARBLE) continue;
            everReached.reset();
            here = HOLE, walk(&here - kind), here = MARBLE;
            moves += everReached.count() - 1;
        }
        printf("%d\n", moves);
    }
}
