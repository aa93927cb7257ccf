"""Turns lists, arrays and dicts into what certoku's readers take.

Apart from sets of candidates they become JSON, so they mean what they would in a file. NumPy and pandas
are never imported: their values are known by their methods.
"""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from ._errors import ReadError

Marks: TypeAlias = list[list[int]]
"""The candidates of each cell, in reading order."""

_SYMBOLS: dict[int | None, str] = {None: ".", **{digit: str(digit) for digit in range(10)}}
_SMALLEST_SIDE = 4
_USUAL_SIDE = 9
_LARGEST_SIDE = 64
_ITEM_METHODS = ("tolist", "to_list", "to_pylist")


def is_table(value: object) -> bool:
    """Whether the value is a data frame or the like."""
    return hasattr(value, "columns")


def unwrapped(value: Any) -> Any:
    """Give the Python values that an array, a column or a scalar of some library holds."""
    for method in _ITEM_METHODS:
        if hasattr(value, method):
            return getattr(value, method)()
    return value


def _is_missing(value: object) -> bool:
    is_nan = isinstance(value, float) and math.isnan(value)
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def _plain(value: Any) -> Any:
    """Give the same value in JSON's types and sets, with None for whatever is missing."""
    if type(value) in (int, str, bool):
        return value
    value = unwrapped(value.to_numpy() if is_table(value) and hasattr(value, "to_numpy") else value)
    if _is_missing(value):
        return None
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, (str, int)):
        return value
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, (set, frozenset)):
        return {unwrapped(each) for each in value}
    if isinstance(value, Sequence):
        return [each if type(each) is int else _plain(each) for each in value]
    raise TypeError(f"a {type(value).__name__} is not a puzzle, a trace or a part of one")


def _checked_plain(value: object) -> Any:
    try:
        return _plain(value)
    except RecursionError:
        raise ReadError("the lists are nested too deep") from None


def _dumped(plain: object) -> str:
    try:
        return json.dumps(plain, ensure_ascii=False, allow_nan=False, default=sorted)
    except (ValueError, RecursionError):
        raise ReadError(
            "it holds a number that is infinite or far too large, or is nested too deep"
        ) from None


def json_text(value: object) -> str:
    """Write a dict or a list as JSON."""
    return _dumped(_checked_plain(value))


def _cells_of(grid: list[Any]) -> list[Any]:
    is_square = all(isinstance(row, list) and len(row) == len(grid) for row in grid)
    return [cell for row in grid for cell in row] if is_square else grid


def _refuse_doubtful_zeros(cells: list[Any]) -> None:
    """Refuse zeros beside another blank. The reader would drop them, but they may be digits."""
    if 0 in cells and (None in cells or -1 in cells):
        other = "missing values" if None in cells else "-1"
        raise ReadError(f"it has both 0 and {other}, so 0 may be a digit; use one blank, and digits from 1")


def _marks_of(cells: list[Any]) -> Marks:
    """Take cells among which are sets of candidates. In JSON, those could be taken for rows."""
    side = math.isqrt(len(cells))
    if side**2 != len(cells) or not _SMALLEST_SIDE <= side <= _LARGEST_SIDE:
        raise ReadError(f"found {len(cells)} cells, which fill no grid; a 9x9 puzzle has 81")
    digits, marks = range(1, side + 1), []
    for index, cell in enumerate(cells):
        is_empty = cell is None or (type(cell) is int and cell in (0, -1))
        candidates = list(digits if is_empty else cell if isinstance(cell, set) else [cell])
        if not candidates or not all(type(mark) is int and mark in digits for mark in candidates):
            name = f"r{index // side + 1}c{index % side + 1}"
            raise ReadError(f"{name} holds {cell!r}, but expected one or more candidates from 1 to {side}")
        marks.append(candidates)
    return marks


def _grid_data(grid: list[Any]) -> str | Marks:
    cells = _cells_of(grid)
    _refuse_doubtful_zeros(cells)
    kinds = set(map(type, cells))
    if kinds == {type(None)}:
        raise ReadError("every cell is missing; write an empty grid with zeros")
    if set in kinds:
        return _marks_of(cells)
    if len(cells) == _USUAL_SIDE**2 and kinds <= {int, type(None)} and set(cells) <= _SYMBOLS.keys():
        return "".join(map(_SYMBOLS.__getitem__, cells))
    return _dumped(grid)


def value_data(value: object) -> str | Marks:
    """Give the text or the candidates of a puzzle that is given as lists, an array or a dict."""
    plain = _checked_plain(value)
    if plain is None:
        raise ReadError("the puzzle is missing")
    if isinstance(plain, (int, float)):
        raise ReadError("a number is not a puzzle, as it loses leading zeros; read the column with dtype=str")
    if isinstance(plain, set):
        raise TypeError("a set is not a puzzle, as it has no order")
    if isinstance(plain, list):
        return _grid_data(plain)
    if isinstance(plain, str):
        return plain
    for cells in (_cells_of(each) for each in plain.values() if isinstance(each, list)):
        if math.isqrt(len(cells)) ** 2 == len(cells) >= _SMALLEST_SIDE**2:
            _refuse_doubtful_zeros(cells)
    return _dumped(plain)
