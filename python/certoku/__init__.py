"""Proves things about Sudoku. Every verdict rests on evidence that a small kernel has checked.

>>> import certoku
>>> certoku.certify("1..4.4..2..3.3.1").verdict
'unique'

A result is true only if what was asked holds, and has the command line's JSON fields as attributes.
"""

from . import _native
from ._errors import InternalError, ReadError, ReadWarning
from ._native import Puzzle
from ._options import GridOptions
from ._questions import (
    certify,
    certify_many,
    check,
    check_many,
    rate,
    read_puzzles,
    refute,
    solve,
    verify,
    verify_step,
)
from ._result_list import Results
from ._results import (
    CertifyResult,
    CheckResult,
    RateResult,
    RefuteResult,
    Result,
    SolveResult,
    StepResult,
    VerifyResult,
)

__version__: str = _native.VERSION

__all__ = [
    "CertifyResult",
    "CheckResult",
    "GridOptions",
    "InternalError",
    "Puzzle",
    "RateResult",
    "ReadError",
    "ReadWarning",
    "RefuteResult",
    "Result",
    "Results",
    "SolveResult",
    "StepResult",
    "VerifyResult",
    "certify",
    "certify_many",
    "check",
    "check_many",
    "rate",
    "read_puzzles",
    "refute",
    "solve",
    "verify",
    "verify_step",
]
