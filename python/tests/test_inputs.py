"""The forms in which one puzzle may be given, and those that are refused."""

import io
import math
import random
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import pytest

import certoku
from samples import FIXTURES, MULTIPLE, SMALL, SMALL_SOLUTION, UNIQUE, digits, rows

CELLS = digits(UNIQUE)
GRID = np.array(rows(CELLS))


def with_first(cell, cells=CELLS):
    return [cell, *cells[1:]]


def nested_in_itself():
    cells = []
    cells.append(cells)
    return cells


FORMS = {
    "zeros": UNIQUE.replace(".", "0"),
    "bytes": UNIQUE.encode(),
    "lines": "\r\n".join(rows(UNIQUE)),
    "utf-16": UNIQUE.encode("utf-16"),
    "flat": CELLS,
    "nested": rows(CELLS),
    "tuples": tuple(rows(tuple(CELLS))),
    "row strings": rows(UNIQUE),
    "cell strings": rows(list(UNIQUE)),
    "None": [cell or None for cell in CELLS],
    "-1": [cell or -1 for cell in CELLS],
    "dict": {"id": np.int64(7), "puzzle": GRID},
    "array": GRID,
    "flat array": GRID.ravel().astype("uint8"),
    "Fortran order": np.asfortranarray(GRID),
    "floats": GRID.astype("float32"),
    "NaN": np.where(GRID == 0, np.nan, GRID),
    "masked": np.ma.masked_equal(GRID, 0),
    "list of arrays": list(GRID),
    "NumPy string": np.str_(UNIQUE),
    "frame": pd.DataFrame(GRID),
    "nullable column": pd.Series([cell or None for cell in CELLS], dtype="Int64"),
    "sets": [{cell} if cell else set(range(1, 10)) for cell in CELLS],
    "rows of sets and digits": rows([cell or frozenset(np.arange(1, 10)) for cell in CELLS]),
}

UNREADABLE = {
    "empty": ("", "no puzzle"),
    "short": (UNIQUE[:-1], "found 80 characters"),
    "two": (f"{UNIQUE}\n{UNIQUE}", "a second starts here"),
    "stack": (np.stack([GRID, GRID]), "a second starts here"),
    "None": (None, "missing"),
    "NaN": (math.nan, "missing"),
    "NA": (pd.NA, "missing"),
    "all NaN": (np.full((9, 9), np.nan), "every cell is missing"),
    "number": (int(UNIQUE.replace(".", "0")), "leading zeros"),
    "float": (float(UNIQUE.replace(".", "0")), "leading zeros"),
    "number under a key": ({"puzzle": int(UNIQUE.replace(".", "0"))}, "expected a grid"),
    "fraction": (with_first(1.5), "1.5"),
    "infinity": (with_first(math.inf), "infinite"),
    "True": (with_first(True), "true"),
    "ten": (with_first(10), "10"),
    "huge": (with_first(10**5000), "too large"),
    "0 and NaN": (with_first(math.nan), "0 may be a digit"),
    "0 and -1": ([cell - 1 for cell in CELLS], "0 may be a digit"),
    "0 and -1 under a key": ({"puzzle": GRID - 1}, "0 may be a digit"),
    "ragged": ([CELLS[:8], CELLS[8:18], *rows(CELLS)[2:]], "row 1 has 8 cells"),
    "no candidate": (with_first(set()), "r1c1 holds set()"),
    "candidates from 0": (with_first({0, 1}), "from 1 to 9"),
    "too few sets": ([{1, 2}] * 80, "80 cells"),
    "one set": ([{1}], "fill no grid"),
    "endless": (nested_in_itself(), "too deep"),
    "surrogate": ("\ud800" + UNIQUE[1:], "80"),
}


@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_the_same_puzzle(name):
    result = certoku.certify(FORMS[name])
    assert (result.verdict, result.puzzle, result.removed) == ("unique", UNIQUE, [])


@pytest.mark.parametrize("name", UNREADABLE)
def test_unreadable_input_says_why(name):
    given, reason = UNREADABLE[name]
    with pytest.raises(certoku.ReadError) as caught:
        certoku.certify(given)
    assert isinstance(caught.value, ValueError)
    assert reason in caught.value.reason
    (result,) = certoku.certify_many([given])
    assert (result.verdict, result.error, bool(result)) == ("unreadable", caught.value.reason, False)


@pytest.mark.parametrize("given", [object(), {1, 2}, with_first(1j), iter(CELLS)], ids=type)
def test_another_type_is_a_type_error(given):
    with pytest.raises(TypeError, match="is not a puzzle"):
        certoku.certify(given)


def test_sets_are_the_only_candidates():
    result = certoku.certify([3, {2, 4}, *digits(SMALL)[2:]])
    assert (result.verdict, result.removed) == ("unsolvable", ["n1r1c2", "n3r1c2"])


def test_a_string_is_never_the_name_of_a_file():
    path = FIXTURES / "puzzles/easter-monster.txt"
    with pytest.raises(certoku.ReadError, match=r"give pathlib\.Path"):
        certoku.certify(str(path))
    with path.open() as text, path.open("rb") as binary:
        assert {certoku.certify(each).source for each in (path, text, binary)} == {str(path)}
    assert certoku.certify(io.StringIO(SMALL)).source == "argument"
    with pytest.raises(FileNotFoundError):
        certoku.certify(path.with_name("absent"))


@pytest.mark.parametrize("options", [{}, {"variant": "x"}, {"variant": "anti-knight"}, {"box": "2x3"}])
def test_the_short_cut_for_a_plain_line_agrees_with_the_general_reader(options):
    generator = random.Random(1)
    lines = ["." * 81, "0" * 81, UNIQUE.replace("9", "0"), UNIQUE.replace("9", "."), "1" * 81]
    for _ in range(100):
        symbols = list(UNIQUE.replace(".", generator.choice(".0")))
        symbols[generator.randrange(81)] = generator.choice("0123456789.x_A ")
        lines.append("".join(symbols))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", certoku.ReadWarning)
        quick, general = (
            certoku.certify_many([line + end for line in lines], timeout=0, **options) for end in ("", "\n")
        )
    assert [(it.puzzle, it.error, it.notes) for it in quick] == [
        (it.puzzle, it.error, it.notes) for it in general
    ]


def test_unread_text_is_a_warning_at_the_callers_line_and_fails_under_strict():
    with pytest.warns(certoku.ReadWarning, match="unread: then r1c2=3") as caught:
        usual, strict = (certoku.certify(f"{SMALL} then r1c2=3", strict=it) for it in (False, True))
    assert caught[0].filename == __file__
    assert usual and not strict
    assert strict.unread == [{"line": 1, "text": "then r1c2=3"}]


def test_an_offered_solution_is_checked():
    assert certoku.certify({"puzzle": SMALL, "solution": SMALL_SOLUTION}).claimed_solution == "match"
    wrong = certoku.certify({"puzzle": SMALL, "solution": SMALL_SOLUTION[::-1]})
    assert (wrong.verdict, wrong.claimed_solution, bool(wrong)) == ("unique", "mismatch", False)
    assert "mismatch" in repr(wrong)


def test_a_rule_that_is_not_in_force_is_refused_with_the_keyword_to_add():
    with pytest.raises(certoku.ReadError, match='variant="x"'):
        certoku.certify({"puzzle": UNIQUE, "variant": "Sudoku X"})


def test_the_keywords_change_the_puzzle():
    assert certoku.certify(UNIQUE, variant="x").verdict == "unsolvable"
    assert certoku.certify(SMALL, remove=["n1r1c2"]).verdict == "unsolvable"
    assert certoku.certify("C..DD...BD.C...B", alphabet="ABCD").puzzle == SMALL
    assert certoku.certify({"a": {"b": MULTIPLE}}, field="a.b").puzzle == MULTIPLE
    tall, wide = (certoku.certify("." * 36, box=box, explain=False).certificate() for box in ((3, 2), "2x3"))
    assert certoku.check(tall, box="3x2") and certoku.check(wide, box=(2, 3))
    assert not certoku.check(tall, box="2x3")


def test_a_variant_may_be_a_file(tmp_path):
    path = tmp_path / "cage.toml"
    path.write_text('[[conditions]]\nkind = "cage"\ncells = ["r1c1", "r1c2"]\nvalue = 5\n')
    result = certoku.certify(SMALL, variant=path)
    assert (result.verdict, result.conditions[0]["name"]) == ("unsolvable", "cage1")
    path.write_text("[[[")
    with pytest.raises(certoku.ReadError, match=r"cage\.toml"):
        certoku.certify(SMALL, variant=path)


def test_read_puzzles_raises_or_keeps_each_error():
    bank = FIXTURES / "puzzles/bank.csv"
    with pytest.raises(certoku.ReadError) as caught:
        certoku.read_puzzles(bank)
    assert (caught.value.source, caught.value.line) == (str(bank), 5)
    items = certoku.read_puzzles(bank, errors="keep")
    assert [item.line for item in items] == [2, 3, 4, 5, 6]
    assert (items[0].puzzle, items[0].side, items[0].offered_solution) == (UNIQUE, 9, None)
    assert certoku.certify_many(items) == certoku.certify_many(bank)


def test_a_keyword_that_comes_too_late_is_refused():
    (puzzle,) = certoku.read_puzzles(UNIQUE)
    with pytest.raises(ValueError, match="variant=: this Puzzle has been read"):
        certoku.certify(puzzle, variant="x")
    with pytest.raises(ValueError, match="variant=: this Puzzle has been read"):
        certoku.certify_many([puzzle], variant="x")


def test_neither_numpy_nor_pandas_is_imported():
    script = "import certoku, sys; certoku.certify_many([[0] * 81]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "certoku" in modules
    assert not {"numpy", "pandas", "typing_extensions"} & set(modules)
