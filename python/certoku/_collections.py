"""Turns a collection into one item for each of its puzzles, so that no row is ever dropped."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeAlias

from . import _native
from ._errors import ReadError
from ._inputs import ARGUMENT, encoded, every_puzzle, is_file, puzzle_data
from ._native import Puzzle
from ._options import GridOptions, refuse_for_read_puzzle
from ._values import Marks, is_table, unwrapped

Item: TypeAlias = bytes | Marks | Puzzle | ReadError

_CELLS = 81
_USUAL_SHAPES = ((_CELLS,), (9, 9))
_ONE_GRID = "this is one puzzle, and not a collection; put it in a list, or use certify"


def items_of(puzzles: Any, reader: _native.Reader, options: GridOptions) -> list[Item]:
    """Give each puzzle as text or as a `Puzzle`, or in its place the reason that there is none."""
    if is_file(puzzles):
        return list(every_puzzle(reader, puzzles))
    _refuse_likely_mistakes(puzzles)
    if _is_array_of_usual_grids(puzzles):
        return _rows_of(puzzles)
    values = list(unwrapped(puzzles))
    if _is_one_grid(values):
        raise TypeError(_ONE_GRID)
    items = [encoded(value) if type(value) is str else _item(value, at) for at, value in enumerate(values)]
    if options and any(isinstance(item, Puzzle) for item in items):
        refuse_for_read_puzzle(options)
    return items


def _refuse_likely_mistakes(puzzles: object) -> None:
    """Refuse what can be iterated, but not by puzzle."""
    if isinstance(puzzles, (str, bytes, bytearray)):
        raise TypeError(
            "expected many puzzles, not one string; use certify for one puzzle, pathlib.Path for a file, "
            "or read_puzzles for a file's text"
        )
    if isinstance(puzzles, Puzzle):
        raise TypeError(_ONE_GRID)
    if is_table(puzzles):
        raise TypeError(
            "expected many puzzles, not a table; give one column, as in frame['puzzle'], "
            "or frame.to_numpy() if each cell has a column"
        )
    if isinstance(puzzles, Mapping):
        raise TypeError("expected many puzzles, not a mapping; give its values(), or put it in a list")


def _is_one_grid(values: list[Any]) -> bool:
    """Whether the values are the rows of a grid, each of which is too short to be a puzzle."""
    return len(values) in (4, 9) and all(
        isinstance(row, (list, tuple)) and len(row) == len(values) and isinstance(row[0], (int, float))
        for row in values
    )


def _is_array_of_usual_grids(puzzles: Any) -> bool:
    is_of_numbers = getattr(getattr(puzzles, "dtype", None), "kind", None) in ("i", "u", "f")
    # A masked array or a matrix gives the same methods other meanings.
    is_plain = type(puzzles).__module__ == "numpy" and type(puzzles).__name__ in ("ndarray", "memmap")
    return is_of_numbers and is_plain and tuple(puzzles.shape[1:]) in _USUAL_SHAPES


def _rows_of(array: Any) -> list[Item]:
    """Turn an array of numbers into lines, with no Python work for each cell."""
    if array.dtype.kind != "f" and (array.size == 0 or 0 <= array.min() <= array.max() <= 9):
        return _lines_of(array)
    # A cast would make digits of 257, 1.5 and NaN, so a row with such a cell goes the slow way.
    is_unusual = ~((array >= 0) & (array <= 9))
    digits = array.copy()
    digits[is_unusual] = 0
    is_unusual |= digits != digits.round()
    items = _lines_of(digits)
    for index in is_unusual.reshape(-1, _CELLS).any(axis=1).nonzero()[0].tolist():
        items[index] = _item(array[index], index)
    return items


def _lines_of(digits: Any) -> list[Item]:
    symbols = digits.astype("uint8", order="C")
    symbols += ord("0")
    lines: list[Item] = symbols.ravel().view(f"S{_CELLS}").tolist()
    return lines


def _item(value: object, index: int) -> Item:
    if isinstance(value, (Puzzle, ReadError)):
        return value
    try:
        return puzzle_data(value)[0]
    except ReadError as error:
        return ReadError(error.reason, ARGUMENT, index + 1)
    except (TypeError, ValueError, OSError) as error:
        return ReadError(str(error), ARGUMENT, index + 1)
