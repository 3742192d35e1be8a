// Wrong: it lets a piece step back to where it began and counts that as a move.
#include <cstdio>
#include <map>
#include <set>
using Point = std::pair<int, int>;  // row, and twice the distance from the row's middle

std::map<Point, bool> holdsPiece;
std::set<Point> landed;

void hop(Point p) {
    for (auto [dr, dc] : {Point{0, 2}, {0, -2}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
        int met = 0, mirror = 0;
        for (int k = 1; met < 2; k++) {
            auto cell = holdsPiece.find({p.first + k * dr, p.second + k * dc});
            if (cell == holdsPiece.end()) break;
            if (cell->second) met++, mirror = 2 * k;
            else if (k == mirror && landed.insert(cell->first).second) hop(cell->first);
        }
    }
}

int main() {
    int size[18], t, n;
    for (int r = 1; r <= 9; r++) size[r] = size[18 - r] = r <= 4 ? r : 18 - r;
    for (scanf("%d", &t); t-- && scanf("%d", &n) == 1;) {
        for (int r = 1; r <= 17; r++)
            for (int c = 1 - size[r]; c < size[r]; c += 2) holdsPiece[{r, c}] = false;
        for (int r, i; n-- && scanf("%d %d", &r, &i) == 2;) holdsPiece[{r, 2 * i - 1 - size[r]}] = true;
        size_t count = 0;
        for (auto& [p, piece] : holdsPiece)
            if (piece) {
                landed.clear();  // the mistake: p itself is not ruled out
                piece = false, hop(p), piece = true;
                count += landed.size();
            }
        printf("%zu\n", count);
    }
}
