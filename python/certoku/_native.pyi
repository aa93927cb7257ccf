from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias, TypeVar, final

from typing_extensions import Self

from ._errors import ReadError
from ._values import Marks

__all__ = [
    "VERSION",
    "Answer",
    "Puzzle",
    "Reader",
    "Search",
    "certify",
    "certify_many",
    "check",
    "rate",
    "refute",
    "run_command",
    "solve",
    "verify",
]

_Result = TypeVar("_Result")
_State: TypeAlias = tuple[str, str, str, str | None, str | None, str | None, list[str]]

VERSION: str

@final
class Puzzle:
    @property
    def source(self) -> str: ...
    @property
    def line(self) -> int: ...
    @property
    def sheet(self) -> str | None: ...
    @property
    def side(self) -> int: ...
    @property
    def puzzle(self) -> str: ...
    @property
    def offered_solution(self) -> str | None: ...
    @property
    def notes(self) -> list[str]: ...
    def _empty_trace(self) -> str: ...

@final
class Reader:
    def __new__(cls, keywords: Mapping[str, object]) -> Self: ...
    def one(self, given: bytes | Marks, source: str) -> Puzzle: ...
    def every(self, text: bytes, source: str) -> list[Puzzle | ReadError]: ...

@final
class Search:
    def __new__(cls, engine: str, timeout: float | None) -> Self: ...

@final
class Answer:
    def __new__(cls, state: _State) -> Self: ...
    @property
    def json(self) -> str: ...
    @property
    def verdict(self) -> str: ...
    @property
    def status(self) -> str: ...
    @property
    def text(self) -> str | None: ...
    @property
    def complaint(self) -> str | None: ...
    @property
    def notes(self) -> list[str]: ...
    def state(self) -> _State: ...
    def certificate(self, compact: bool) -> str | None: ...
    def page(self) -> str | None: ...
    def certificate_page(self, name: str) -> str | None: ...

def certify(puzzle: Puzzle, search: Search, count: int | None, explain: bool, strict: bool) -> Answer: ...
def certify_many(
    items: list[bytes | Marks | Puzzle | ReadError],
    reader: Reader,
    search: Search,
    count: int | None,
    explain: bool,
    strict: bool,
    wrap: Callable[[Answer], _Result],
) -> tuple[list[_Result], list[str]]: ...
def refute(
    puzzle: Puzzle, search: Search, assume: Sequence[str], using: Sequence[str] | None, explain: bool
) -> Answer: ...
def solve(
    puzzle: Puzzle,
    search: Search,
    rules: str | None,
    max_length: int | None,
    trial: int,
    assume: Sequence[str],
) -> Answer: ...
def rate(puzzle: Puzzle, search: Search, rating: Sequence[str] | None, max_length: int | None) -> Answer: ...
def verify(
    text: bytes, source: str, reader: Reader, search: Search, keywords: Mapping[str, object]
) -> list[Answer]: ...
def check(
    text: bytes, source: str, reader: Reader, puzzles: Sequence[Puzzle] | None, claim: str | None
) -> list[Answer]: ...
def run_command(arguments: Sequence[str]) -> int: ...
