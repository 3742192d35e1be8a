// Wrong: it checks that the landing cell is empty, but not the cells between the pivot and it.
#include <cstdio>
#include <cstring>

// The star is two triangles, in coordinates that start at its centre.
bool star(int a, int b) { return (a >= -4 && b >= -4 && a + b <= 4) || (a <= 4 && b <= 4 && a + b >= -4); }

const int da[] = {0, 0, 1, -1, 1, -1}, db[] = {1, -1, 0, 0, -1, 1};
bool piece[17][17], visited[17][17];

int visit(int a, int b) {
    if (!star(a, b) || piece[a + 8][b + 8] || visited[a + 8][b + 8]) return 0;
    int cells = visited[a + 8][b + 8] = true;
    for (int d = 0; d < 6; d++) {
        int p = a + da[d], q = b + db[d];
        while (star(p, q) && !piece[p + 8][q + 8]) p += da[d], q += db[d];
        if (star(p, q)) cells += visit(2 * p - a, 2 * q - b);  // the mistake
    }
    return cells;
}

int main() {
    int n, a[121], b[121];
    for (scanf("%*d"); scanf("%d", &n) == 1;) {
        memset(piece, 0, sizeof piece);
        for (int i = 0, first; i < n; i++) {
            scanf("%d%d", a + i, b + i);
            for (a[i] -= 9, first = -8; !star(a[i], first);) first++;
            b[i] += first - 1;
            piece[a[i] + 8][b[i] + 8] = true;
        }
        int answer = -n;
        while (n--) {
            memset(visited, 0, sizeof visited);
            piece[a[n] + 8][b[n] + 8] = false;
            answer += visit(a[n], b[n]);
            piece[a[n] + 8][b[n] + 8] = true;
        }
        printf("%d\n", answer);
    }
}
