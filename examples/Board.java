import java.util.ArrayList;
import java.util.List;

/** A board of the 8-puzzle, with 0 as the blank. {@link Solver} searches it. */
class Board {
    private final int[] tiles = new int[9];

    Board(String line) {
        String[] words = line.trim().split(" +");
        for (int cell = 0; cell < tiles.length; cell++) {
            tiles[cell] = Integer.parseInt(words[cell]);
        }
    }

    /** The sum of each tile's steps from its home, which is 0 only for the goal. */
    int manhattan() {
        int sum = 0;
        for (int tile = 1; tile < tiles.length; tile++) {
            sum += steps(cellOf(tile), tile - 1);
        }
        return sum;
    }

    /** The tiles that are next to the blank. */
    List<Integer> moves() {
        List<Integer> moves = new ArrayList<>();
        for (int tile = 1; tile < tiles.length; tile++) {
            if (steps(cellOf(tile), cellOf(0)) == 1) {
                moves.add(tile);
            }
        }
        return moves;
    }

    /** Sliding a tile twice takes the move back. */
    void slide(int tile) {
        int from = cellOf(tile);
        tiles[cellOf(0)] = tile;
        tiles[from] = 0;
    }

    private int cellOf(int tile) {
        int cell = 0;
        while (tiles[cell] != tile) {
            cell++;
        }
        return cell;
    }

    private static int steps(int from, int to) {
        return Math.abs(from / 3 - to / 3) + Math.abs(from % 3 - to % 3);
    }
}
