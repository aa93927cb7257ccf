"""The exceptions and the warning. The native module raises them too."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterable
from types import FrameType

_MOST_WARNINGS = 10


class ReadError(ValueError):
    """Input that cannot be read: the `reason`, the name of its `source`, and its `line` if it has one."""

    __module__ = "certoku"

    def __init__(self, reason: str, source: str = "argument", line: int | None = None) -> None:
        super().__init__(reason, source, line)
        self.reason = reason
        self.source = source
        self.line = line

    def __str__(self) -> str:
        return f"{place(self.source, self.line)}: {self.reason}"


class InternalError(RuntimeError):
    """certoku has a bug: engines disagree, one panics, or the kernel rejects certoku's own evidence."""

    __module__ = "certoku"


class ReadWarning(UserWarning):
    """The input was read in one of several possible ways, or part of it was not read."""

    __module__ = "certoku"


def place(source: str, line: int | None) -> str:
    """Say where something stands in the input, as `file:line`."""
    return source if line is None else f"{source}:{line}"


def warn_of(notes: Iterable[str]) -> None:
    """Give each different note as a warning about the line that called certoku."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    said = list(dict.fromkeys(notes))
    if len(said) > _MOST_WARNINGS:
        rest = len(said) - _MOST_WARNINGS
        said[_MOST_WARNINGS:] = [f"and {rest} more, which are in the `notes` of each puzzle or result"]
    for note in said:
        warnings.warn(note, ReadWarning, stacklevel=level)
