import java.util.Scanner;

/** IDA* for the 8-puzzle. It reads a solvable board a line, and prints the tiles to slide. */
public class Solver {
    /** The tiles that reach the goal within `left` moves, or null. `last` has just been slid. */
    static String search(Board board, int left, int last) {
        int estimate = board.manhattan();
        if (estimate == 0) {
            return "";
        }
        if (estimate > left) {
            return null;
        }
        for (int tile : board.moves()) {
            if (tile != last) {
                board.slide(tile);
                String rest = search(board, left - 1, tile);
                board.slide(tile);
                if (rest != null) {
                    return tile + " " + rest;
                }
            }
        }
        return null;
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            Board board = new Board(input.nextLine());
            String answer = null;
            for (int bound = 0; answer == null; bound++) {
                answer = search(board, bound, 0);
            }
            System.out.println(answer.trim());
        }
    }
}
