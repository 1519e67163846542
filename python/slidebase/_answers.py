"""From answers as users have them to what the native part takes.

That is text, the bytes of the tiles that move, or a length. A value that is none of those becomes
its repr in angle brackets, which is judged unreadable.
"""

import contextlib
from collections.abc import Iterable

from ._boards import as_text
from ._columns import plain
from ._values import Notation, is_whole


def returned_answer(answer: object, notation: Notation = "tiles") -> str | bytes | int:
    """What a solver has returned. A number is a length, and None or -1 says "unsolvable"."""
    value = plain(answer)
    if answer is None or (is_whole(value) and value == -1):
        return "unsolvable"
    return int(value) if is_whole(value) else _moves(value, notation)


def stored_answer(answer: object, notation: Notation) -> str | bytes | None:
    """A cell of a table, or None if it is empty. A number is the text that the file had."""
    value = plain(answer)
    if value is None:
        return None
    if is_whole(value) or type(value) is int:
        return "unsolvable" if value == -1 else str(int(value))
    return _moves(value, notation)


def _moves(answer: object, notation: Notation) -> str | bytes:
    if isinstance(answer, str):
        return answer.encode(errors="replace").decode()
    if isinstance(answer, Iterable) and not isinstance(answer, dict | set | bytes):
        answer = items = plain(list(answer))
        between = "\n" if notation == "boards" else " "
        if all(is_whole(move) and 0 <= move < 256 for move in items):
            return bytes(map(int, items))
        if all(isinstance(move, str) for move in items):
            return _moves(between.join(items), notation)
        # Evaluations store a reply as [["text"]].
        inner = items[0] if len(items) == 1 and isinstance(items[0], list) else []
        if inner and all(isinstance(text, str) for text in inner):
            return _moves(inner, notation)
        if notation == "boards":
            with contextlib.suppress(ValueError):
                return between.join(map(as_text, items))
    return f"<{answer!a}>"
