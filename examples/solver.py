"""IDA* for the 8-puzzle, with a common slip. It reads a board a line, and prints tiles to slide."""

import sys

GOAL = [1, 2, 3, 4, 5, 6, 7, 8, 0]
STEPS = [[abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for b in range(9)] for a in range(9)]


def estimate(board: list[int]) -> int:
    # The blank is no tile, and should not be counted.
    return sum(STEPS[cell][tile - 1] for cell, tile in enumerate(board))


def search(board: list[int], path: list[int], bound: int) -> bool:
    """Extends `path` to the goal within `bound` moves, and counts its nodes."""
    global nodes
    nodes += 1
    if len(path) + estimate(board) > bound:
        return False
    if board == GOAL:
        return True
    blank = board.index(0)
    for cell, tile in enumerate(board):
        if STEPS[blank][cell] == 1 and path[-1:] != [tile]:
            board[blank], board[cell] = tile, 0
            path.append(tile)
            if search(board, path, bound):
                return True
            board[blank], board[cell] = 0, path.pop()
    return False


for line in sys.stdin:
    start, nodes = [int(word) for word in line.split()], 0
    moves: list[int] = []
    limit = estimate(start)
    while not search(start, moves, limit):
        limit += 1
    if "--nodes" in sys.argv:
        print("moves:", *moves, f"({nodes} nodes)")
    else:
        print(*moves)
