"""From answers as users have them to what the native part takes.

That is text, the bytes of the tiles that move, a length, or `Unreadable`.
"""

import contextlib
from collections.abc import Iterable
from typing import NamedTuple

from ._boards import as_text
from ._columns import plain
from ._values import Notation, is_whole


class Unreadable(NamedTuple):
    """A value that is no answer, with the start of its text for the verdict to quote."""

    quote: str


RawAnswer = str | bytes | int | Unreadable


def returned_answer(answer: object, notation: Notation = "tiles") -> RawAnswer:
    """What a solver has returned. A number is a length, and None or -1 says "unsolvable"."""
    value = plain(answer)
    if answer is None or (is_whole(value) and value == -1):
        return "unsolvable"
    return int(value) if is_whole(value) else _moves(value, notation)


def stored_answer(answer: object, notation: Notation, lengths: bool = False) -> RawAnswer | None:
    """A cell of a table, or None if it is empty.

    A number is read as the text that its file had, so that a column's type does not matter.
    """
    value = plain(answer)
    if value is None:
        return None
    if is_whole(value) or type(value) is int:
        value = str(int(value))
    if not isinstance(value, str):
        return _moves(value, notation)
    if value.strip().lower() in ("-1", "unsolvable"):
        return "unsolvable"
    return _length(value) if lengths and value.strip() else _moves(value, notation)


def _length(text: str) -> int | Unreadable:
    """The number that is the whole text. In a sentence, the first number may be anything."""
    with contextlib.suppress(ValueError):
        if is_whole(number := float(text)):
            return int(number)
    return _unreadable(text)


def _unreadable(value: object) -> Unreadable:
    return Unreadable(f"{value!a:.60}")


def _moves(answer: object, notation: Notation) -> str | bytes | Unreadable:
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
    return _unreadable(answer)
