import java.util.Scanner;

/**
 * A teacher's driver. It calls a student's {@link Board} and {@link Solver}, so that their own
 * {@code main}, which may only be a test, never runs.
 *
 * <p>It reads a board's side and then its rows, and prints each board on the way to the goal.
 */
public class Driver {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int side = input.nextInt();
        int[][] rows = new int[side][side];
        for (int[] row : rows) {
            for (int column = 0; column < side; column++) {
                row[column] = input.nextInt();
            }
        }
        Solver solver = new Solver(new Board(rows));
        if (!solver.isSolvable()) {
            System.out.println("unsolvable");
            return;
        }
        for (Board board : solver.solution()) {
            System.out.println(board);
        }
    }
}
