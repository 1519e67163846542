import java.util.ArrayList;
import java.util.List;

/** A board of the 8-puzzle, with 0 as the blank. {@link Solver} searches it. */
class Board {
    private final int[] tiles = new int[9];

    Board(int[][] rows) {
        for (int cell = 0; cell < tiles.length; cell++) {
            tiles[cell] = rows[cell / 3][cell % 3];
        }
    }

    Board(String line) {
        String[] words = line.trim().split(" +");
        for (int cell = 0; cell < tiles.length; cell++) {
            tiles[cell] = Integer.parseInt(words[cell]);
        }
    }

    /** The board after a tile has slid into the blank. */
    private Board(Board before, int tile) {
        System.arraycopy(before.tiles, 0, tiles, 0, tiles.length);
        tiles[before.cellOf(0)] = tile;
        tiles[before.cellOf(tile)] = 0;
    }

    /** The sum of each tile's steps from its home, which is 0 only for the goal. */
    int manhattan() {
        int sum = 0;
        for (int tile = 1; tile < tiles.length; tile++) {
            sum += steps(cellOf(tile), tile - 1);
        }
        return sum;
    }

    /** Whether an even number of pairs of tiles are out of order, which no move changes. */
    boolean isSolvable() {
        int pairs = 0;
        for (int tile = 1; tile < tiles.length; tile++) {
            for (int higher = tile + 1; higher < tiles.length; higher++) {
                pairs += cellOf(higher) < cellOf(tile) ? 1 : 0;
            }
        }
        return pairs % 2 == 0;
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

    Board slide(int tile) {
        return new Board(this, tile);
    }

    /** The side, and then the rows. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("3\n");
        for (int cell = 0; cell < tiles.length; cell++) {
            text.append(tiles[cell]).append(cell % 3 == 2 ? '\n' : ' ');
        }
        return text.toString();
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
