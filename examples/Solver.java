import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Scanner;
import java.util.stream.Collectors;

/**
 * IDA* for the 8-puzzle. As a program it reads a solvable board a line, and prints the tiles to
 * slide. {@code Driver.java} uses it as a class.
 */
public class Solver {
    private final Board start;
    /** The tiles to slide. */
    private final Deque<Integer> moves = new ArrayDeque<>();

    Solver(Board start) {
        this.start = start;
        int bound = 0;
        while (isSolvable() && !search(start, bound, 0)) {
            bound++;
        }
    }

    final boolean isSolvable() {
        return start.isSolvable();
    }

    /** The start, and the board after each move. */
    Iterable<Board> solution() {
        List<Board> boards = new ArrayList<>();
        boards.add(start);
        for (int tile : moves) {
            boards.add(boards.get(boards.size() - 1).slide(tile));
        }
        return boards;
    }

    /** Notes the moves that reach the goal, if `left` are enough. `last` has just been slid. */
    private boolean search(Board board, int left, int last) {
        int estimate = board.manhattan();
        if (estimate == 0 || estimate > left) {
            return estimate == 0;
        }
        for (int tile : board.moves()) {
            if (tile != last && search(board.slide(tile), left - 1, tile)) {
                moves.addFirst(tile);
                return true;
            }
        }
        return false;
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            Deque<Integer> moves = new Solver(new Board(input.nextLine())).moves;
            System.out.println(moves.stream().map(String::valueOf).collect(Collectors.joining(" ")));
        }
    }
}
