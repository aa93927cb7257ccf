"""Reads one puzzle or one document, in whichever form it is given."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Any, Protocol, TypeAlias

from . import _native
from ._errors import ReadError, warn_of
from ._native import Puzzle
from ._options import GridOptions, printable, reader_for, refuse_for_read_puzzle
from ._values import Marks, json_text, value_data

ARGUMENT = "argument"
"""The `source` of input that comes from no file."""


class Array(Protocol):
    """A NumPy array, a pandas column, a tensor or the like."""

    def tolist(self) -> Any: ...


Document: TypeAlias = str | bytes | os.PathLike[str] | IO[str] | IO[bytes]
"""The content of a file as `str` or `bytes`, its `Path`, or an open file. A `str` is never a file's name."""

PuzzleLike: TypeAlias = Document | Puzzle | Sequence[Any] | Mapping[str, Any] | Array


def encoded(text: str) -> bytes:
    """Encode text so that a lone surrogate becomes a bad byte, and never a symbol for a blank."""
    return text.encode("utf-8", "surrogatepass")


def is_file(value: object) -> bool:
    """Whether the value is a path or an open file."""
    # A data frame's column may be named "read" too.
    return isinstance(value, os.PathLike) or callable(getattr(value, "read", None))


def read_document(document: Any) -> tuple[bytes, str]:
    """Give the content of a document, and the name under which it is reported."""
    if isinstance(document, str):
        return encoded(document), ARGUMENT
    if isinstance(document, (bytes, bytearray)):
        return bytes(document), ARGUMENT
    if isinstance(document, os.PathLike):
        return Path(document).read_bytes(), printable(os.fsdecode(document))
    if is_file(document):
        name = getattr(document, "name", None)
        return read_document(document.read())[0], printable(name) if isinstance(name, str) else ARGUMENT
    raise TypeError(f"expected text, bytes, a pathlib.Path or an open file, not {type(document).__name__}")


def with_hint(error: ReadError, given: object) -> ReadError:
    """Say so if a string that could not be read was probably meant as a file's name."""
    if isinstance(given, str) and os.path.isfile(given):
        return ReadError(f"{given!r} is taken as text; to read that file, give pathlib.Path({given!r})")
    return error


def read_json_document(document: object) -> tuple[bytes, str]:
    """Do as `read_document`, but also take JSON that has been parsed: a dict, or a list of dicts."""
    items = document if isinstance(document, (list, tuple)) else [document]
    return read_document(json_text(document) if all(isinstance(it, Mapping) for it in items) else document)


def puzzle_data(value: object) -> tuple[bytes | Marks, str]:
    """Give what a reader takes of a puzzle in any form but a `Puzzle`, and the name of its source."""
    if isinstance(value, (str, bytes, bytearray)) or is_file(value):
        return read_document(value)
    data = value_data(value)
    return encoded(data) if isinstance(data, str) else data, ARGUMENT


def read_with(reader: _native.Reader, value: object) -> Puzzle:
    """Read exactly one puzzle, and warn of the reader's notes."""
    if isinstance(value, Puzzle):
        return value
    if isinstance(value, ReadError):
        raise value
    try:
        puzzle = reader.one(*puzzle_data(value))
    except ReadError as error:
        raise with_hint(error, value) from None
    if notes := puzzle.notes:
        warn_of(notes)
    return puzzle


def one_puzzle(value: object, options: GridOptions) -> Puzzle:
    """Read exactly one puzzle as the keywords say."""
    reader = reader_for(options)
    if isinstance(value, Puzzle):
        refuse_for_read_puzzle(options)
    return read_with(reader, value)


def every_puzzle(reader: _native.Reader, document: object) -> list[Puzzle | ReadError]:
    """Read each puzzle of a document, and warn of the reader's notes."""
    items = reader.every(*read_document(document))
    warn_of(note for item in items if isinstance(item, Puzzle) for note in item.notes)
    return items
