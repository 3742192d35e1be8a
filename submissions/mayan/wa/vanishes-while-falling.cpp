// Wrong: it lowers blocks one row at a time and looks for runs after each. Nothing may vanish in mid-air.
#include <cstdio>
#include <cstdlib>

struct Rows {
    signed char r[9][7];  // r[y][x]; a block about to vanish is negative
} start;
int n, trail[5];

bool tick(Rows& s) {
    bool busy = false;
    for (int y = 0; y < 7; y++)
        for (int x = 0; x < 5; x++)
            if (!s.r[y][x] && s.r[y + 1][x]) s.r[y][x] = s.r[y + 1][x], s.r[y + 1][x] = 0, busy = true;
    // The mistake: blocks may still be falling here.
    for (int y = 0; y < 7; y++)
        for (int x = 0; x < 5; x++) {
            int k = abs(s.r[y][x]);
            for (int up = 0, side = 1; k && up < 2; up++, side--)
                if (abs(s.r[y + up][x + side]) == k && abs(s.r[y + 2 * up][x + 2 * side]) == k)
                    s.r[y][x] = s.r[y + up][x + side] = s.r[y + 2 * up][x + 2 * side] = -k;
            if (s.r[y][x] < 0) s.r[y][x] = 0, busy = true;
        }
    return busy;
}

void attempt(Rows s, int done, int x, int y, int g);

void explore(const Rows& s, int done) {
    bool empty = true;
    for (int x = 0; x < 5; x++)
        for (int y = 0; s.r[y][x]; y++) {
            if (done == n) return;
            empty = false;
            if (x < 4) attempt(s, done, x, y, 1);
            if (x > 0 && !s.r[y][x - 1]) attempt(s, done, x, y, -1);
        }
    if (!empty || done < n) return;
    for (int i = 0; i < n; i++) printf("%d %d %d\n", trail[i] / 100, trail[i] / 10 % 10, trail[i] % 10 - 1);
    exit(0);
}

void attempt(Rows s, int done, int x, int y, int g) {
    int held = s.r[y][x];
    s.r[y][x] = s.r[y][x + g], s.r[y][x + g] = held;
    while (tick(s)) {}
    trail[done] = 100 * x + 10 * y + g + 1;
    explore(s, done + 1);
}

int main() {
    scanf("%d", &n);
    for (int x = 0; x < 5; x++)
        for (int y = 0; scanf("%hhd", &start.r[y][x]) == 1 && start.r[y][x];) y++;
    explore(start, 0);
    puts("-1");
}
