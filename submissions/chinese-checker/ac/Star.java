// Correct: a breadth-first search for each piece, on a grid in which neighbours in a row are two apart.
import java.io.InputStreamReader;
import java.io.IOException;
import java.io.StreamTokenizer;

public class Star {
    static final int[] LENGTHS = {1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1};
    static final int W = 32, EMPTY = 1, PIECE = 2; // 0 is off the board
    static final int[] STEPS = {2, -2, W + 1, W - 1, -W + 1, -W - 1};
    static final StreamTokenizer in = new StreamTokenizer(new InputStreamReader(System.in));

    static int next() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    static int cell(int row, int index) {
        return row * W + 14 - LENGTHS[row - 1] + 2 * index;
    }

    static int reach(int[] grid, int start) {
        boolean[] seen = new boolean[grid.length];
        int[] queue = new int[121];
        int size = 0;
        seen[queue[size++] = start] = true;
        for (int head = 0; head < size; head++)
            for (int step : STEPS) {
                int pivot = queue[head] + step;
                while (grid[pivot] == EMPTY) pivot += step;
                if (grid[pivot] != PIECE) continue;
                int landing = 2 * pivot - queue[head], at = pivot + step;
                while (at != landing && grid[at] == EMPTY) at += step;
                if (grid[at] == EMPTY && !seen[at]) seen[queue[size++] = at] = true;
            }
        return size - 1;
    }

    public static void main(String[] args) throws IOException {
        StringBuilder out = new StringBuilder();
        for (int boards = next(); boards > 0; boards--) {
            int[] grid = new int[19 * W], pieces = new int[next()];
            for (int row = 1; row <= 17; row++)
                for (int index = 1; index <= LENGTHS[row - 1]; index++) grid[cell(row, index)] = EMPTY;
            for (int i = 0; i < pieces.length; i++) grid[pieces[i] = cell(next(), next())] = PIECE;
            int moves = 0;
            for (int piece : pieces) {
                grid[piece] = EMPTY;
                moves += reach(grid, piece);
                grid[piece] = PIECE;
            }
            out.append(moves).append('\n');
        }
        System.out.print(out);
    }
}
