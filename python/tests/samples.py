"""Puzzles and helpers that the tests share."""

import json
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
COMMAND = Path(sysconfig.get_path("scripts"), "certoku")

UNIQUE = "..34......5...912.7...2.....1.5.7..86...9...7.......34..2.............9.9...61.75"
MULTIPLE = UNIQUE.replace("3", ".", 1)
UNSOLVABLE = "3" + UNIQUE[1:]
EASTER_MONSTER = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"
SMALL = "3..44...24.3...2"
SMALL_SOLUTION = "3124423124131342"


def digits(puzzle: str) -> list[int]:
    return [int(symbol) for symbol in puzzle.replace(".", "0")]


def rows(cells: Any, side: int = 9) -> list[Any]:
    return [cells[start : start + side] for start in range(0, side * side, side)]


def run(*arguments: str | Path, given: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run([COMMAND, *arguments], input=given, capture_output=True, text=True, timeout=120)


def printed_json(*arguments: str | Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in run(*arguments, "--format", "json").stdout.splitlines()]
