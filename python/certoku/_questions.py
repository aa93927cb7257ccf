"""The functions of the package. Each puts one of the library's questions."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import IO, TYPE_CHECKING, Any, Literal, TypeAlias, overload

from . import _native
from ._collections import items_of
from ._errors import InternalError, ReadError, warn_of
from ._inputs import (
    ARGUMENT,
    Array,
    Document,
    PuzzleLike,
    encoded,
    every_puzzle,
    one_puzzle,
    read_document,
    read_json_document,
    read_with,
    with_hint,
)
from ._native import Puzzle, Search
from ._options import DEFAULT_TIMEOUT, Engine, GridOptions, Names, names, reader_for, within
from ._result_list import Results
from ._results import (
    CertifyResult,
    CheckResult,
    R,
    RateResult,
    RefuteResult,
    SolveResult,
    StepResult,
    VerifyResult,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

Errors: TypeAlias = Literal["raise", "keep"]
Notation: TypeAlias = Literal["sudorules", "hodoku", "explainer", "qqwing", "eureka", "json", "plain"]
Collection: TypeAlias = (
    Iterable[PuzzleLike | ReadError | None] | Array | os.PathLike[str] | IO[str] | IO[bytes]
)

_DEEPEST_TRIAL = 255


def _answered(result: R, given: object = None) -> R:
    """Raise if the question could not be put. A time-out is a result."""
    if result.status in ("bad-input", "bug") and result.error is not None:
        if result.status == "bug":
            raise InternalError(result.error)
        fields = result.to_dict()
        raise with_hint(ReadError(result.error, fields["source"], fields["line"]), given)
    return result


def _raises(errors: Errors) -> bool:
    if errors not in ("raise", "keep"):
        raise ValueError(f"errors=: {errors!r} is not one of raise, keep")
    return errors == "raise"


@overload
def read_puzzles(
    document: Document, *, errors: Literal["raise"] = "raise", **options: Unpack[GridOptions]
) -> list[Puzzle]: ...
@overload
def read_puzzles(
    document: Document, *, errors: Literal["keep"], **options: Unpack[GridOptions]
) -> list[Puzzle | ReadError]: ...
def read_puzzles(
    document: Document, *, errors: Errors = "raise", **options: Unpack[GridOptions]
) -> list[Puzzle] | list[Puzzle | ReadError]:
    """Read every puzzle of a `Path`, an open file or a file's text, in any form that certoku knows.

    The first unreadable one raises `ReadError`. With errors="keep" the error stands in the list instead.
    For the other keywords, see `GridOptions`.
    """
    raises, items = _raises(errors), every_puzzle(reader_for(options), document)
    for item in items:
        if raises and isinstance(item, ReadError):
            raise with_hint(item, document)
    return items


def certify(
    puzzle: PuzzleLike,
    *,
    count: int | None = None,
    explain: bool = True,
    strict: bool = False,
    engine: Engine = "auto",
    timeout: float | None = DEFAULT_TIMEOUT,
    **options: Unpack[GridOptions],
) -> CertifyResult:
    """Prove that a puzzle has no solution, one, or several.

    The puzzle is a string, nested lists, an array, a dict, a `Path` or a `Puzzle`. If it cannot be read,
    `ReadError` is raised. `count` counts the solutions up to that many. `explain` diagnoses a broken
    puzzle, in five seconds at most. With `strict`, input that was not read makes the result false.
    After `timeout` seconds the verdict is "undecided". For the other keywords, see `GridOptions`.
    """
    read, search = one_puzzle(puzzle, options), Search(engine, timeout)
    return _answered(CertifyResult(_native.certify(read, search, within("count", count, 1), explain, strict)))


def certify_many(
    puzzles: Collection,
    *,
    count: int | None = None,
    explain: bool = False,
    strict: bool = False,
    engine: Engine = "auto",
    timeout: float | None = DEFAULT_TIMEOUT,
    **options: Unpack[GridOptions],
) -> Results[CertifyResult]:
    """Certify each puzzle of an iterable, a column, an array such as (n, 81) or (n, 9, 9), or a `Path`.

    There is one result for each, in order. A missing or unreadable one gets the verdict "unreadable".
    The keywords are those of `certify`, and `timeout` is for each puzzle.
    """
    reader, search, count = reader_for(options), Search(engine, timeout), within("count", count, 1)
    items = items_of(puzzles, reader, options)
    results, notes = _native.certify_many(items, reader, search, count, explain, strict, CertifyResult)
    warn_of(notes)
    return Results(results)


def refute(
    puzzle: PuzzleLike,
    assume: Names,
    *,
    using: Names | None = None,
    explain: bool = False,
    engine: Engine = "auto",
    timeout: float | None = DEFAULT_TIMEOUT,
    **options: Unpack[GridOptions],
) -> RefuteResult:
    """Prove that assumptions such as "r6c2=1,r1c3<>7" lead to a contradiction, or show how they can hold.

    `using` confines the proof to the constraints named, such as "r6c2,b4n6". `explain` finds a support
    from which no constraint can be dropped. The other keywords are those of `certify`.
    """
    read, search = one_puzzle(puzzle, options), Search(engine, timeout)
    support = None if using is None else names(using)
    return _answered(RefuteResult(_native.refute(read, search, names(assume), support, explain)))


def verify(
    traces: Document | Mapping[str, Any] | Sequence[Mapping[str, Any]] | SolveResult,
    *,
    start: PuzzleLike | None = None,
    notation: Notation | None = None,
    infer: Literal["singles", "basics", "chains"] | None = None,
    after_basics: bool = False,
    ignore_prose: bool = False,
    strict: bool = False,
    errors: Errors = "raise",
    engine: Engine = "auto",
    timeout: float | None = DEFAULT_TIMEOUT,
    **options: Unpack[GridOptions],
) -> Results[VerifyResult]:
    """Check every step of the traces in a text, a `Path` or dicts, and give one result for each trace.

    `start` replaces the trace's start state, and `after_basics` first applies singles, intersections and
    subsets. `notation` is detected by default. `infer` seeks a support for each conclusion that offers
    none. `ignore_prose` makes a literal outside the steps only a note, and with `strict` a note makes
    the result false. A trace that cannot be read at all raises `ReadError`, or with errors="keep" is a
    result. The other keywords are those of `certify`.
    """
    reader, search, raises = reader_for(options), Search(engine, timeout), _raises(errors)
    # `remove` is applied to each trace's start, wherever that comes from.
    start_reader = reader_for({**options, "remove": None})
    keywords = _trace_keywords(
        start=None if start is None else read_with(start_reader, start),
        notation=notation,
        infer=infer,
        after_basics=after_basics,
        ignore_prose=ignore_prose,
        strict=strict,
    )
    if isinstance(traces, SolveResult) and traces.error is not None:
        raise ReadError(f"solve gave no trace: {traces.error}")
    text, source = read_json_document(traces.to_json() if isinstance(traces, SolveResult) else traces)
    results = map(VerifyResult, _native.verify(text, source, reader, search, keywords))
    return Results(_answered(result, traces) if raises else result for result in results)


def _trace_keywords(**given: object) -> dict[str, object]:
    unset = {"start": None, "notation": None, "infer": None, "after_basics": False, "ignore_prose": False}
    return {**unset, **given}


def verify_step(
    state: PuzzleLike,
    conclusions: Names,
    support: Names | None = None,
    *,
    technique: str | None = None,
    strict: bool = False,
    engine: Engine = "auto",
    timeout: float | None = DEFAULT_TIMEOUT,
    **options: Unpack[GridOptions],
) -> StepResult:
    """Check that conclusions such as "r1c3<>7" follow, in a state, from their reason alone.

    The reason is a `support`, which lists constraints such as "r6c2,b4n6", or a `technique` such as
    "x-wing", within whose bound the rest of a support is sought. A true conclusion with the wrong
    reason is "unjustified". In the state, a cell may be a set of candidates. The other keywords are
    those of `verify`.
    """
    if support is None and technique is None:
        raise TypeError("a step needs a reason: give support= or technique=")
    step: dict[str, object] = {"rule": technique or "step", "conclusions": names(conclusions)}
    if not step["conclusions"]:
        raise ValueError("conclusions=: the step has no conclusion")
    if support is not None:
        step["support"] = names(support)
    if technique is not None:
        step["technique"] = technique
    trace = json.dumps({**json.loads(one_puzzle(state, options)._empty_trace()), "steps": [step]})
    keywords, search = _trace_keywords(notation="json", strict=strict), Search(engine, timeout)
    (answer,) = _native.verify(encoded(trace), ARGUMENT, reader_for({}), search, keywords)
    whole = _answered(VerifyResult(answer))
    if whole.status == "bad-input":
        raise ReadError(whole.fault or "the step cannot be read")
    return StepResult(answer)


def check(
    certificate: Document | Mapping[str, Any],
    *,
    puzzle: PuzzleLike | None = None,
    claim: str | None = None,
    **options: Unpack[GridOptions],
) -> CheckResult:
    """Check one certificate with the kernel alone, and give its whole claim.

    It is rejected unless it is about `puzzle`, if that is given, or has exactly the houses that `variant`
    and `box` name. A sound certificate may claim that there are several solutions, so give
    claim="unique" to reject any other claim.
    """
    expected = None if puzzle is None else [one_puzzle(puzzle, options)]
    first, *others = map(
        CheckResult, _native.check(*read_json_document(certificate), reader_for(options), expected, claim)
    )
    _answered(first, certificate)
    if others:
        reason = "one certificate is expected, but more follows; check_many checks them all"
        raise ReadError(reason, others[0].source, others[0].line)
    return first


def check_many(
    certificates: Document,
    *,
    puzzles: Collection | None = None,
    claim: str | None = None,
    **options: Unpack[GridOptions],
) -> Results[CheckResult]:
    """Check each certificate of a file or a text, and give one result for each, even if it is unreadable.

    Any `puzzles` are matched with them in order, and whatever is left without a partner is rejected.
    The other keywords are those of `check`.
    """
    reader = reader_for(options)
    expected = (
        None if puzzles is None else [read_with(reader, it) for it in items_of(puzzles, reader, options)]
    )
    return Results(map(CheckResult, _native.check(*read_document(certificates), reader, expected, claim)))


def solve(
    puzzle: PuzzleLike,
    *,
    rules: str | None = None,
    with_: Names | None = None,
    max_length: int | None = None,
    trial: int = 0,
    assume: Names | None = None,
    steps: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    **options: Unpack[GridOptions],
) -> SolveResult:
    """Solve by rules, and give the trace once it is verified.

    `rules` names a rule set of the command line, such as "singles" or "braids". The default is "nrczt",
    or "totem" with `trial` and no `max_length`. `max_length` bounds whips and braids, `trial` allows
    hypotheses nested that deep, and `assume` gives literals to take as true at the start. `with_` adds
    "sk-loop" or "tridagon" to the rules. `steps` stops after that many, so `steps=1` is a hint.
    """
    read, search = one_puzzle(puzzle, options), Search("auto", timeout)
    keywords = {
        "rules": rules,
        "exotics": names(with_),
        "max_length": within("max_length", max_length, 0),
        "trial": within("trial", trial, 0, _DEEPEST_TRIAL) or 0,
        "assume": names(assume),
        "steps": within("steps", steps, 0),
    }
    return _answered(SolveResult(_native.solve(read, search, keywords)))


def rate(
    puzzle: PuzzleLike,
    *,
    rating: Names | None = None,
    max_length: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    **options: Unpack[GridOptions],
) -> RateResult:
    """Measure the difficulty of a puzzle that has one solution.

    `rating` names ratings of the command line, and the default is "class,W,B,depth,BxB". A rating that
    needs a chain longer than `max_length`, or more time, is None, and `limit` says why.
    """
    read, search = one_puzzle(puzzle, options), Search("auto", timeout)
    ratings = None if rating is None else names(rating)
    if ratings == []:
        raise ValueError("rating=: name at least one, such as 'B'")
    return _answered(RateResult(_native.rate(read, search, ratings, within("max_length", max_length, 0))))
