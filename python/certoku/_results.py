"""The results, whose attributes are the command line's JSON fields."""

from __future__ import annotations

import html
import json
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar, cast

from . import _native
from ._errors import place

Status = Literal["holds", "undecided", "does-not-hold", "bad-input", "bug"]
Json = dict[str, Any]

# At this width the page puts its parts one below another, and the whole grid is in view.
_FRAME_STYLE = "width: 100%; max-width: 520px; height: 920px; border: 1px solid #d0d7de"
_LONGEST_VALUE_SHOWN = 400


class Result:
    """The answer for one input. It is true only if what was asked holds.

    Each JSON field is an attribute. One that the JSON leaves out is an empty list, or else None.
    """

    __slots__ = ("_answer", "_parsed")

    _parsed: Json
    _SHOWN: ClassVar[tuple[str, ...]] = ()

    error: str | None
    """Why there is no answer, if the verdict is "unreadable", "undecided" or "rejected"."""

    def __init__(self, answer: _native.Answer) -> None:
        self._answer = answer

    @property
    def verdict(self) -> str:
        """The word for the result, such as "unique"."""
        return self._answer.verdict

    @property
    def status(self) -> Status:
        """What the result means. The command line's exit code follows from the same."""
        return cast(Status, self._answer.status)

    @property
    def complaint(self) -> str | None:
        """What the command line would print beside the result, such as why an offered solution is wrong."""
        return self._answer.complaint

    @property
    def notes(self) -> list[str]:
        """What the reader, or the verifier of a trace, has to say beside the verdict."""
        return self._answer.notes

    def to_dict(self) -> Json:
        """Give a fresh copy of exactly what the command line prints with `--format json`."""
        return cast(Json, json.loads(self._answer.json))

    def to_json(self) -> str:
        """Give the same as one line of JSON."""
        return self._answer.json

    def certificate(self, *, compact: bool = False) -> str | None:
        """Give the checked evidence as a line of JSON for `check`, or None if there is none.

        A compact certificate makes the same claim, in about 300 bytes for a typical puzzle.
        """
        return self._answer.certificate(compact)

    def to_html(self) -> str | None:
        """Give a self-contained page that draws the result, or None if it has no picture."""
        return self._answer.page()

    def __bool__(self) -> bool:
        return self._answer.status == "holds"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        return (self.to_json(), self.status) == (other.to_json(), other.status)

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __repr__(self) -> str:
        values = ((name, getattr(self, name)) for name in (*self._SHOWN, "complaint"))
        shown = (f" {name}={_shortened(value)}" for name, value in values if value not in (None, []))
        return f"<{type(self).__name__} {self.verdict}{''.join(shown)}>"

    def __str__(self) -> str:
        parts = (self._answer.text, self.complaint)
        return "\n".join(part.rstrip() for part in parts if part) or repr(self)

    def _repr_html_(self) -> str:
        page = self.to_html()
        if page is None:
            return f"<pre>{html.escape(str(self))}</pre>"
        # Without allow-same-origin, the page can reach neither the notebook nor its server.
        attributes = f'sandbox="allow-scripts" title="certoku" style="{_FRAME_STYLE}"'
        return f'<iframe {attributes} srcdoc="{html.escape(page)}"></iframe>'

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (type(self), self._answer.state())

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._declared(), *self._fields()})

    def _fields(self) -> Json:
        try:
            return self._parsed
        except AttributeError:
            self._parsed = self.to_dict()
            return self._parsed

    @classmethod
    def _declared(cls) -> dict[str, str]:
        """Give the type of each field, as text."""
        levels = (getattr(level, "__annotations__", {}) for level in reversed(cls.__mro__))
        return {name: kind for level in levels for name, kind in level.items() if not name.startswith("_")}

    # Type checkers go by the annotations, and so catch a misspelt field.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if not name.startswith("_"):
                if name in (fields := self._fields()):
                    return fields[name]
                if kind := self._declared().get(name):
                    return [] if kind.startswith("list[") and not kind.endswith("| None") else None
            raise AttributeError(f"{type(self).__name__} has no field {name!r}", name=name, obj=self)


R = TypeVar("R", bound=Result)


def _restored(kind: type[R], state: _native._State) -> R:
    return kind(_native.Answer(state))


def _shortened(value: object) -> str:
    text = repr(value)
    return text if len(text) <= _LONGEST_VALUE_SHOWN else text[:_LONGEST_VALUE_SHOWN] + "..."


class _PlacedResult(Result):
    __slots__ = ()

    source: str
    line: int | None
    puzzle: str | None
    removed: list[str]


class CertifyResult(_PlacedResult):
    """The verdict is "unique", "multiple" or "unsolvable".

    It is true if the puzzle is unique and any solution offered with it is right.
    """

    __slots__ = ()
    _SHOWN = ("puzzle", "count", "unread")

    sheet: str | None
    conditions: list[Json]
    givens: int | None
    solutions: list[str]
    engines: list[str]
    count: int | None
    count_exact: bool | None
    claimed_solution: Literal["match", "mismatch"] | None
    diagnosis: Json | None
    unread: list[Json]

    def to_html(self) -> str | None:
        """Give a self-contained page that draws the result, or None if it has no picture."""
        page = self._answer.page()
        # The certificate alone would show a good puzzle, and hide what is wrong beside it.
        if page is not None or self.complaint or self.unread:
            return page
        return self._answer.certificate_page(place(self.source, self.line))


class RefuteResult(_PlacedResult):
    """The verdict is "refuted", which is true, or "not-refuted"."""

    __slots__ = ()
    _SHOWN = ("assumptions", "solutions", "counter_example")

    conditions: list[Json]
    assumptions: list[str]
    support: list[str]
    solutions: list[str]
    counter_example: list[str] | None
    engines: list[str]


class VerifyResult(_PlacedResult):
    """The verdict is "valid", which is true, or "invalid", "incomplete", "unreadable" or "undecided"."""

    __slots__ = ()
    _SHOWN = ("outcome", "step_count", "first_fault", "fault")

    id: Any
    variant: str | None
    conditions: list[Json]
    assumptions: list[str]
    outcome: str | None
    step_count: int
    first_fault: int | None
    longest_chain: int | None
    unread: list[Json]
    steps: list[Json]

    @property
    def notes(self) -> list[str]:
        """The notes on printed grids and claims. Each step has its own."""
        return cast("list[str]", self._fields()["notes"])

    @property
    def fault(self) -> str | None:
        """What is wrong with the first faulty step, if there is one."""
        return next((step["fault"]["message"] for step in self.steps if "fault" in step), None)


class StepResult(Result):
    """One step of a trace. It is true only if the step is proved from the reason that was given."""

    __slots__ = ()
    _SHOWN = ("message", "notes")

    line: int | None
    rule: str | None
    depth: int | None
    conclusions: list[str]
    lemmas: list[list[str]]
    support: list[str]
    fault: Json | None

    @property
    def verdict(self) -> str:
        """The word for the step, such as "justified", "unjustified" or "false"."""
        return cast(str, self._fields()["verdict"])

    @property
    def message(self) -> str | None:
        """What is wrong with the step, if it has a `fault`."""
        return None if self.fault is None else cast(str, self.fault["message"])

    @property
    def notes(self) -> list[str]:
        """The verifier's notes on the step."""
        return cast("list[str]", self._fields().get("notes", []))

    def to_dict(self) -> Json:
        """Give the step as it stands among the `steps` of `verify`."""
        trace = super().to_dict()
        return cast(Json, trace["steps"][0] if trace["steps"] else trace)

    def to_json(self) -> str:
        """Give the same as one line of JSON."""
        return json.dumps(self.to_dict())


class CheckResult(_PlacedResult):
    """The verdict is "accepted", which is true, or "rejected". What was accepted is the `claim`."""

    __slots__ = ()
    _SHOWN = ("claim", "puzzle")

    claim: str | None
    variant: str | None
    conditions: list[Json]
    assumptions: list[str]
    solutions: list[str]
    count: int | None
    count_exact: bool | None
    support: list[str] | None
    conclusions: list[str]


class SolveResult(Result):
    """A verified trace. The verdict is "solved", "stopped", "contradiction", "stuck" or "undecided".

    The first two are true. Its fields are those of a JSON trace, and `str` gives it in SudoRules notation.
    """

    __slots__ = ()
    _SHOWN = ("puzzle", "solution", "missing")

    format: int | None
    side: int | None
    box: str | None
    variants: list[str]
    houses: list[Json]
    conditions: list[Json]
    puzzle: Any
    assumptions: list[str]
    steps: list[Json]
    outcome: str | None
    solution: str | None
    empty: str | None
    missing: int | None
    meta: Json | None

    def __bool__(self) -> bool:
        # The command exits with 0 on a contradiction, but `assert solve(...)` must not pass on one.
        return super().__bool__() and self.verdict != "contradiction"


class RateResult(_PlacedResult):
    """The ratings, each a number, "infinite" or None. It is true if the puzzle is unique and fully rated."""

    __slots__ = ()
    _SHOWN = ("class_", "technique", "W", "B", "gW", "gB", "depth", "BxB", "BxBB", "limit")

    sheet: str | None
    conditions: list[Json]
    unread: list[Json]
    W: int | Literal["infinite"] | None
    B: int | Literal["infinite"] | None
    depth: int | Literal["infinite"] | None
    BxB: int | Literal["infinite"] | None
    gW: int | Literal["infinite"] | None
    gB: int | Literal["infinite"] | None
    BxBB: int | Literal["infinite"] | None
    technique: str | None
    limit: str | None

    @property
    def class_(self) -> str | None:
        """The field `class`, whose name Python reserves."""
        return cast("str | None", self._fields().get("class"))
