"""The keywords that say how to read a puzzle, and those that hold lists of names."""

from __future__ import annotations

import operator
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, TypeAlias, TypedDict

from . import _native

Names: TypeAlias = str | Iterable[str]
"""Names or literals: one string with commas between them, or any iterable of strings."""

Engine: TypeAlias = Literal["auto", "all", "native", "varisat", "splr"]
Variant: TypeAlias = str | os.PathLike[str]

DEFAULT_TIMEOUT = 60.0


class GridOptions(TypedDict, total=False):
    """The keywords that every function takes, to say how a puzzle is read.

    variant: a built-in variant such as "x", the `Path` of a TOML file, or several of these.
    box: the shape of a box, as "2x3" or (2, 3).
    remove: candidates to take out of the start state, such as "n7r1c3,n3r2c5".
    layout: the order of the cells, where the input leaves it open.
    alphabet: the symbols for the digits, in rising order.
    field: the column, or the dotted path of keys, that holds the puzzle.
    with_entries: in a saved game, count the player's entries and notes as well as the givens.
    """

    variant: Variant | Iterable[Variant] | None
    box: str | tuple[int, int] | None
    remove: Names | None
    layout: Literal["rows", "boxes"] | None
    alphabet: str | None
    field: str | None
    with_entries: bool


def names(given: Names | None) -> list[str]:
    """Split names at their commas."""
    if given is None:
        return []
    texts = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for text in texts:
        if not isinstance(text, str):
            raise TypeError(f"expected a string such as 'r6c2' or 'r6c2=1', not {text!r}")
    return [name.strip() for text in texts for name in text.split(",") if name.strip()]


def within(keyword: str, number: int | None, least: int, most: int = sys.maxsize) -> int | None:
    """Refuse a limit that is no whole number in this range."""
    if number is not None and (isinstance(number, bool) or not least <= operator.index(number) <= most):
        raise ValueError(f"{keyword}=: expected a number from {least} to {most}, not {number}")
    return number


def _variants(given: Variant | Iterable[Variant] | None) -> list[tuple[str, bytes | None]]:
    if given is None:
        return []
    if isinstance(given, os.PathLike):
        return [(printable(os.fsdecode(given)), Path(given).read_bytes())]
    if isinstance(given, str):
        return [(name, None) for name in names(given)]
    if not isinstance(given, Iterable):
        raise TypeError(f"variant=: expected a name or a pathlib.Path, not {given!r}")
    return [variant for each in given for variant in _variants(each)]


def _box_shape(given: str | tuple[int, int] | None) -> str | None:
    if given is None or isinstance(given, str):
        return given
    if not isinstance(given, Iterable):
        raise TypeError(f"box=: expected rows and columns, as in '2x3' or (2, 3), not {given!r}")
    return "x".join(map(str, given))


def printable(name: str) -> str:
    """Spell out whatever is not Unicode in a file's name."""
    return name.encode("utf-8", "backslashreplace").decode()


def _new_reader(options: GridOptions) -> _native.Reader:
    if unknown := sorted(options.keys() - GridOptions.__optional_keys__):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
    return _native.Reader(
        {
            "variants": _variants(options.get("variant")),
            "boxes": _box_shape(options.get("box")),
            "remove": names(options.get("remove")),
            "layout": options.get("layout"),
            "alphabet": options.get("alphabet"),
            "field": options.get("field"),
            "with_entries": options.get("with_entries", False),
        }
    )


_USUAL_READER = _new_reader({})


def reader_for(options: GridOptions) -> _native.Reader:
    """Check the keywords, and give a reader that follows them."""
    return _new_reader(options) if options else _USUAL_READER


def refuse_for_read_puzzle(options: GridOptions) -> None:
    """Refuse keywords that would be ignored, since the puzzle has been read already."""
    if given := [keyword for keyword, value in options.items() if value not in (None, False)]:
        raise ValueError(f"{given[0]}=: this Puzzle has been read already, so give it to read_puzzles")
