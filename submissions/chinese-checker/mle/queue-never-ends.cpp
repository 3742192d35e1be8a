// Too much memory: its search marks no cell as seen, so a piece hops to and fro and the queue grows for ever.
#include <algorithm>
#include <cstdio>
#include <vector>

struct Position {
    char cell[19 * 32];  // 0 off the board, 1 empty, 2 a piece
    int mover;
};

int main() {
    const int count[] = {0, 1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1};
    int boards, n;
    for (scanf("%d", &boards); boards-- && scanf("%d", &n) == 1;) {
        Position first = {};
        for (int r = 1; r < 18; r++)
            for (int c = 16 - count[r]; c < 16 + count[r]; c += 2) first.cell[32 * r + c] = 1;
        std::vector<int> movers(n);
        for (int& p : movers) {
            int r, i;
            scanf("%d %d", &r, &i);
            first.cell[p = 32 * r + 14 - count[r] + 2 * i] = 2;
        }
        std::vector<Position> queue;
        for (int p : movers) first.mover = p, queue.push_back(first);
        for (size_t head = 0; head < queue.size(); head++)
            for (int d : {2, 31, 33, -2, -31, -33}) {
                Position s = queue[head];
                int pivot = s.mover + d, to;
                while (s.cell[pivot] == 1) pivot += d;
                if (!s.cell[pivot]) continue;
                for (to = pivot + d; s.cell[to] == 1 && to - pivot != pivot - s.mover;) to += d;
                if (s.cell[to] != 1) continue;
                std::swap(s.cell[s.mover], s.cell[to]);
                s.mover = to;
                queue.push_back(s);  // the mistake
            }
        printf("%zu\n", queue.size() - n);
    }
}
