// Correct: a depth-first search that remembers the positions from which it failed.
import java.util.Arrays;
import java.util.HashSet;
import java.util.Scanner;
import java.util.Set;

public class Memoised {
    static final int H = 7, CELLS = 5 * H; // cell (x, y) is x * H + y
    static final Set<String> searched = new HashSet<>();

    static void settle(char[] board) {
        for (long doomed = 0; ; ) {
            for (int floor = 0; floor < CELLS; floor += H) {
                int top = floor;
                for (int i = floor; i < floor + H; i++)
                    if (board[i] != 0 && (doomed >> i & 1) == 0) board[top++] = board[i];
                Arrays.fill(board, top, floor + H, (char) 0);
            }
            doomed = 0;
            for (int i = 0; i < CELLS; i++) {
                if (i % H < H - 2) doomed |= run(board, i, 1);
                if (i < CELLS - 2 * H) doomed |= run(board, i, H);
            }
            if (doomed == 0) return;
        }
    }

    static long run(char[] board, int i, int step) {
        boolean same = board[i] != 0 && board[i] == board[i + step] && board[i] == board[i + 2 * step];
        return same ? (1L | 1L << step | 1L << 2 * step) << i : 0;
    }

    /** The least solution as text, or null. */
    static String solve(char[] board, int moves) {
        int[] count = new int[11];
        for (char colour : board) count[colour]++;
        if (moves == 0) return count[0] == CELLS ? "" : null;
        for (int colour = 1; colour <= 10; colour++) if (count[colour] == 1 || count[colour] == 2) return null;
        if (!searched.add(new String(board).concat(String.valueOf(moves)))) return null;
        for (int from = 0; from < CELLS; from++)
            for (int g = 1; g >= -1 && board[from] != 0; g -= 2) {
                int to = from + g * H;
                if (to < 0 || to >= CELLS || g < 0 && board[to] != 0) continue;
                char[] next = board.clone();
                next[to] = board[from];
                next[from] = board[to];
                settle(next);
                String rest = solve(next, moves - 1);
                if (rest != null) return from / H + " " + from % H + " " + g + "\n" + rest;
            }
        return null;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        char[] board = new char[CELLS];
        for (int floor = 0; floor < CELLS; floor += H)
            for (int i = floor, colour; (colour = in.nextInt()) != 0; i++) board[i] = (char) colour;
        String answer = solve(board, n);
        System.out.print(answer == null ? "-1\n" : answer);
    }
}
