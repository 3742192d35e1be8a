// Wrong: it erases a run by flood fill, which also takes the blocks of that colour that merely touch it.
#include <cstdio>
#include <cstring>

const int LAST_X = 6, LAST_Y = 8;  // the board starts at (2, 2), inside a margin of empty cells
char map[9][11], report[6][40];
int n;

void flood(int x, int y, char colour) {
    if (map[x][y] != colour) return;
    map[x][y] = 0;
    flood(x - 1, y, colour), flood(x + 1, y, colour), flood(x, y - 1, colour), flood(x, y + 1, colour);
}

int update() {
    int blocks = 0, hits = 0;
    for (int x = 2; x <= LAST_X; x++)
        for (int y = LAST_Y; y >= 2; y--) map[x][y] ? (void)blocks++ : (void)memmove(&map[x][y], &map[x][y + 1], 10 - y);
    for (int x = 2; x <= LAST_X; x++)
        for (int y = 2; y <= LAST_Y; y++) {
            char c = map[x][y];
            if (c && ((map[x + 1][y] == c && map[x + 2][y] == c) || (map[x][y + 1] == c && map[x][y + 2] == c)))
                flood(x, y, c), hits++;  // the mistake
        }
    return hits ? update() : blocks;
}

bool turn(int number) {
    char backup[sizeof map];
    memcpy(backup, map, sizeof map);
    for (int x = 2; x <= LAST_X; x++)
        for (int y = 2; char c = map[x][y]; y++)
            for (int nx = x + 1; nx >= 2 && nx >= x - 1; nx -= 2) {
                if (nx > LAST_X || (nx < x && map[nx][y])) continue;
                map[x][y] = map[nx][y], map[nx][y] = c;
                bool cleared = update() == 0;
                if (number == n ? cleared : turn(number + 1)) return sprintf(report[number], "%d %d %d\n", x - 2, y - 2, nx - x);
                memcpy(map, backup, sizeof map);
            }
    return false;
}

int main() {
    scanf("%d", &n);
    for (int x = 2, y = 2, c; scanf("%d", &c) == 1; c ? y++ : (x++, y = 2)) map[x][y] = c;
    if (!turn(1)) strcpy(report[0], "-1\n");
    for (char* line : report) fputs(line, stdout);
}
