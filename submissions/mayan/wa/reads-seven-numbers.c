// Wrong: it reads at most seven numbers a column. A full column has eight, and its 0 then ends the next one.
#include <stdio.h>

typedef struct { int v[5][7]; } State;

static int n;
static char lines[5][40];

static int in_run(const State *s, int x, int y, int dx, int dy) {
    int length = 1;
    for (int i = x + dx, j = y + dy; i < 5 && j < 7 && s->v[i][j] == s->v[x][y]; i += dx, j += dy) length++;
    for (int i = x - dx, j = y - dy; i >= 0 && j >= 0 && s->v[i][j] == s->v[x][y]; i -= dx, j -= dy) length++;
    return length >= 3;
}

// Lets the blocks fall, with or without those in runs, and counts them.
static int pack(State *s, int keep_runs) {
    State packed = {0};
    int blocks = 0;
    for (int x = 0; x < 5; x++)
        for (int y = 0, h = 0; y < 7; y++)
            if (s->v[x][y] && (keep_runs || !(in_run(s, x, y, 1, 0) || in_run(s, x, y, 0, 1)))) packed.v[x][h++] = s->v[x][y], blocks++;
    *s = packed;
    return blocks;
}

static int search(const State *s, int depth) {
    for (int m = 0; m < 70; m++) {
        int x = m / 14, y = m / 2 % 7, to = m % 2 ? x - 1 : x + 1;
        if (!s->v[x][y] || to < 0 || to > 4 || (to < x && s->v[to][y])) continue;
        State t = *s;
        t.v[x][y] = s->v[to][y], t.v[to][y] = s->v[x][y];
        int blocks = pack(&t, 1);
        for (int fewer; (fewer = pack(&t, 0)) < blocks;) blocks = fewer;
        if (depth + 1 == n ? blocks == 0 : search(&t, depth + 1)) return sprintf(lines[depth], "%d %d %d", x, y, to - x);
    }
    return 0;
}

int main(void) {
    State s = {0};
    scanf("%d", &n);
    for (int x = 0; x < 5; x++)
        for (int y = 0; y < 7 && scanf("%d", &s.v[x][y]) == 1 && s.v[x][y]; y++) {}  // the mistake
    if (!search(&s, 0)) puts("-1");
    for (int i = 0; i < n && lines[i][0]; i++) puts(lines[i]);
    return 0;
}
