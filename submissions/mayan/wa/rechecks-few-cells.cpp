// Wrong: after a fall it looks for runs only through the cells that were emptied. The blocks above them have
// moved too.
#include <cstdint>
#include <cstdio>
#include <initializer_list>

struct Field {
    char cell[56];  // column x starts at 8 * x + 8, with an empty column on either side
    uint64_t runsThrough(uint64_t watched) const {
        uint64_t all = 0;
        for (int p = 8; p < 48; p++)
            for (int d : {1, 8})
                if (cell[p] && cell[p - d] == cell[p] && cell[p + d] == cell[p]) {
                    uint64_t run = 1ULL << (p - d) | 1ULL << p | 1ULL << (p + d);
                    if (run & watched) all |= run;
                }
        return all;
    }
    void erase(uint64_t cells) {
        for (int p = 47; cells && p >= 8; p--)
            for (int q = p; (cells >> p & 1) && q % 8 < 7; q++) cell[q] = cell[q + 1];
    }
};

int n, from[5], way[5];

bool win(const Field& now, int used) {
    int blocks = 0;
    for (int p = 8; p < 48; p++) {
        blocks += now.cell[p] != 0;
        for (int g : {1, -1}) {
            int q = p + 8 * g;
            if (used == n || !now.cell[p] || q < 8 || q >= 48 || (g < 0 && now.cell[q])) continue;
            Field f = now;
            while (q % 8 && !f.cell[q - 1]) q--;
            f.cell[p] = now.cell[q], f.cell[q] = now.cell[p];
            if (!f.cell[p]) f.erase(1ULL << p);
            for (uint64_t gone = f.runsThrough(~0ULL); gone; gone = f.runsThrough(gone)) f.erase(gone);  // the mistake
            from[used] = p - 8, way[used] = g;
            if (win(f, used + 1)) return true;
        }
    }
    return used == n && blocks == 0;
}

int main() {
    Field start = {};
    scanf("%d", &n);
    for (int base = 8; base < 48; base += 8)
        for (int p = base, k; scanf("%d", &k) == 1 && k;) start.cell[p++] = k;
    bool won = win(start, 0);
    for (int i = 0; won && i < n; i++) printf("%d %d %d\n", from[i] / 8, from[i] % 8, way[i]);
    if (!won) printf("-1\n");
}
