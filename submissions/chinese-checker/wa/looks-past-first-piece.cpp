// Wrong: it takes any piece in a direction as a pivot, though only the nearest one can be.
#include <cstdio>
#include <set>
#include <vector>

const int len[] = {0, 1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1};
int key(int row, int index) { return 100 * row + 50 + 2 * index - len[row]; }

int main() {
    std::set<int> star;
    for (int row = 1; row <= 17; row++)
        for (int i = 1; i <= len[row]; i++) star.insert(key(row, i));
    int t, n, row, index;
    for (scanf("%d", &t); t--;) {
        std::set<int> pieces;
        for (scanf("%d", &n); n--; pieces.insert(key(row, index))) scanf("%d%d", &row, &index);
        int total = 0;
        for (int home : pieces) {
            auto taken = [&](int p) { return p != home && pieces.count(p); };
            std::set<int> seen{home};
            for (std::vector<int> todo{home}; !todo.empty();) {
                int p = todo.back();
                todo.pop_back();
                for (int d : {2, -2, 99, -99, 101, -101})
                    for (int k = 1; star.count(p + 2 * k * d); k++) {  // the mistake: it goes on after a piece
                        bool open = taken(p + k * d);
                        for (int i = k + 1; open && i <= 2 * k; i++) open = !taken(p + i * d);
                        if (open && seen.insert(p + 2 * k * d).second) todo.push_back(p + 2 * k * d), total++;
                    }
            }
        }
        printf("%d\n", total);
    }
}
