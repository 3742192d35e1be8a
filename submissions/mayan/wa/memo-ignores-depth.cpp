// Wrong: it remembers a position without the number of moves left. One that failed with a single move left
// may succeed with two.
#include <array>
#include <cstdio>
#include <set>
using Columns = std::array<unsigned, 5>;  // four bits a block, the bottom one lowest

std::set<Columns> failed;
int chosen[5][3];

unsigned get(unsigned column, int y) { return column >> 4 * y & 15; }

Columns collapse(Columns c) {
    for (auto& column : c)
        for (int y = 6; y >= 0; y--)
            if (!get(column, y)) column = (column >> 4 >> 4 * y << 4 * y) | (column & ((1u << 4 * y) - 1));
    Columns kept = c;
    for (int x = 0; x < 5; x++)
        for (int y = 0; unsigned k = get(c[x], y); y++) {
            if ((c[x] >> 4 * y & 0xfff) == k * 0x111) kept[x] &= ~(0xfffu << 4 * y);
            if (x > 2 || get(c[x + 1], y) != k || get(c[x + 2], y) != k) continue;
            for (int i = x; i < x + 3; i++) kept[i] &= ~(15u << 4 * y);
        }
    return kept == c ? c : collapse(kept);
}

bool clearable(const Columns& c, int left) {
    if (left == 0) return c == Columns{};
    if (failed.count(c)) return false;  // the mistake
    for (int x = 0; x < 5; x++)
        for (int y = 0; get(c[x], y); y++)
            for (int to : {x + 1, x - 1}) {
                if (to == 5 || to == -1 || (to < x && get(c[to], y))) continue;
                Columns moved = c;
                for (int i : {x, to}) moved[i] ^= (get(c[x], y) ^ get(c[to], y)) << 4 * y;
                int* entry = chosen[left - 1];
                entry[0] = x, entry[1] = y, entry[2] = to - x;
                if (clearable(collapse(moved), left - 1)) return true;
            }
    failed.insert(c);
    return false;
}

int main() {
    Columns c{};
    int n;
    scanf("%d", &n);
    for (auto& column : c)
        for (unsigned shift = 0, k; scanf("%u", &k) == 1 && k; shift += 4) column |= k << shift;
    if (!clearable(c, n)) n = 0, puts("-1");
    while (n--) printf("%d %d %d\n", chosen[n][0], chosen[n][1], chosen[n][2]);
}
