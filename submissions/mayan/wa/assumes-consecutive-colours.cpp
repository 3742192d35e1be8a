// Wrong: it keeps a bit mask for each of the colours 1 to k, where k is the number of different colours. The
// colours on a board need not be the first k, and those above k then never vanish.
#include <cstdio>
typedef unsigned long long Mask;  // bit 8 * x + y

struct Layers {
    Mask all, of[11];
};
int n, kinds, cells[5], sides[5];

void takeOut(Layers& s, Mask gone) {
    while (gone) {
        int bit = 63 - __builtin_clzll(gone);
        Mask above = Mask(0x7f >> bit % 8) << bit;
        gone ^= 1ULL << bit;
        s.all = (s.all & ~above) | (s.all >> 1 & above);
        for (Mask& m : s.of) m = (m & ~above) | (m >> 1 & above);
    }
}

Mask matches(const Layers& s) {
    Mask found = 0;
    for (int k = 1; k <= kinds; k++) {  // the mistake
        Mask m = s.of[k], up = m & m >> 1 & m >> 2, across = m & m >> 8 & m >> 16;
        found |= up | up << 1 | up << 2 | across | across << 8 | across << 16;
    }
    return found;
}

bool finish(const Layers& s, int i) {
    if (i == n) return !s.all;
    for (Mask todo = s.all; todo; todo &= todo - 1)
        for (cells[i] = __builtin_ctzll(todo), sides[i] = 1; sides[i] > -2; sides[i] -= 2) {
            int a = cells[i], b = a + 8 * sides[i];
            if (b < 0 || b > 39 || (b < a && s.all >> b & 1)) continue;
            while (b % 8 && !(s.all >> (b - 1) & 1)) b--;
            Layers t = s;
            for (Mask& m : t.of) m ^= ((m >> a ^ m >> b) & 1) * (1ULL << a | 1ULL << b);
            if (!(s.all >> b & 1)) t.all |= 1ULL << b, takeOut(t, 1ULL << a);
            while (Mask gone = matches(t)) takeOut(t, gone);
            if (finish(t, i + 1)) return true;
        }
    return false;
}

int main() {
    Layers s = {};
    scanf("%d", &n);
    for (int x = 0, bit = 0, k; x < 5 && scanf("%d", &k) == 1; bit = k ? bit + 1 : 8 * ++x)
        if (k) kinds += !s.of[k], s.of[k] |= 1ULL << bit, s.all |= 1ULL << bit;
    if (!finish(s, 0)) return puts("-1"), 0;
    for (int i = 0; i < n; i++) printf("%d %d %d\n", cells[i] >> 3, cells[i] & 7, sides[i]);
}
