"""Compares the Python package with the command line. It needs a release build, NumPy and the corpus.

Usage: python python/benchmark.py [BINARY]

BINARY is the native `certoku`, by default target/release/certoku. The corpus is in $CERTOKU_SHARED, or
else in ../shared. Runs of the two alternate, and each figure is a median of CPU time.
"""

from __future__ import annotations

import itertools
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

# The source beside this script has no native module, and would hide the installed package.
sys.path[:] = [folder for folder in sys.path if Path(folder) != Path(__file__).resolve().parent]

import certoku  # noqa: E402

ROOT = Path(__file__).resolve().parent.parent
PUZZLES_IN_BATCH = 100_000
PUZZLES_ALONE = 100
ROUNDS = 9


def cpu_seconds() -> float:
    """The CPU time of this process with all its threads, and of its finished children."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def costs(puzzles: int, *works: Callable[[], object]) -> list[float]:
    """The CPU time that each work takes for a puzzle, with the freeing of its result."""
    rounds: list[list[float]] = [[] for _ in works]
    for _ in range(ROUNDS):
        for work, seconds in zip(works, rounds, strict=True):
            start = cpu_seconds()
            work()
            seconds.append(cpu_seconds() - start)
    return [statistics.median(seconds) / puzzles for seconds in rounds]


def run(*command: str | Path) -> None:
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def report(title: str, ours: float, theirs: dict[str, float], most: float) -> bool:
    """Print the times, and tell whether Python is within its target against each command."""
    print(f"{title}: {ours * 1e6:.1f} µs a puzzle, and the target is a ratio of at most {most}")
    for command, seconds in theirs.items():
        print(f"  {command:40} {seconds * 1e6:8.1f} µs   ratio {ours / seconds:.3g}")
    return ours <= most * min(theirs.values())


def compare_batch(binary: Path, corpus: list[str]) -> bool:
    puzzles = list(itertools.islice(itertools.cycle(corpus), PUZZLES_IN_BATCH))
    digits = np.frombuffer("".join(puzzles).replace(".", "0").encode(), dtype=np.uint8) - ord("0")
    array = digits.astype(np.int64).reshape(-1, 81)
    if certoku.certify_many(array).counts() != {"unique": PUZZLES_IN_BATCH}:
        sys.exit("some puzzle was not certified as unique")
    commands = ["certify --jobs 1", "certify --jobs 1 --format json"]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "puzzles.txt")
        file.write_text("\n".join(puzzles) + "\n")
        runs = (partial(run, binary, *command.split(), file) for command in commands)
        ours, *theirs = costs(PUZZLES_IN_BATCH, partial(certoku.certify_many, array), *runs)
    title = f"certify_many on {PUZZLES_IN_BATCH:,} puzzles"
    return report(title, ours, dict(zip(commands, theirs, strict=True)), 2)


def compare_single(binary: Path, corpus: list[str]) -> bool:
    puzzles = corpus[:PUZZLES_ALONE]
    # By default the command has two more engines confirm a lone puzzle, and the package does not.
    commands = ["certify --format json", "certify --format json --engine native"]

    def on_each(work: Callable[[str], object]) -> Callable[[], object]:
        return lambda: [work(puzzle) for puzzle in puzzles]

    runs = (on_each(partial(run, binary, *command.split())) for command in commands)
    ours, *theirs = costs(PUZZLES_ALONE, on_each(certoku.certify), *runs)
    return report("certify on one puzzle", ours, dict(zip(commands, theirs, strict=True)), 1 / 50)


def main() -> int:
    binary = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "target/release/certoku"
    shared = Path(os.environ.get("CERTOKU_SHARED", ROOT.parent / "shared"))
    corpus = [line[:81] for line in (shared / "corpus/puzzles/cbg-000.txt").read_text().splitlines()]
    return 0 if all([compare_batch(binary, corpus), compare_single(binary, corpus)]) else 1


if __name__ == "__main__":
    sys.exit(main())
