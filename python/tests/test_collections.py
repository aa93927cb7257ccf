"""`certify_many` gives one result for each row, in order."""

import gc
import io

import numpy as np
import pandas as pd
import pytest

import certoku
from samples import MULTIPLE, SMALL, UNIQUE, UNSOLVABLE, digits, rows

PUZZLES = [UNIQUE, MULTIPLE, UNSOLVABLE]
VERDICTS = ["unique", "multiple", "unsolvable"]
ARRAY = np.array([digits(puzzle) for puzzle in PUZZLES])

COLLECTIONS = {
    "list": lambda: PUZZLES,
    "generator": lambda: iter(PUZZLES),
    "open file": lambda: io.StringIO("\n".join(PUZZLES)),
    "nested lists": lambda: ARRAY.reshape(-1, 9, 9).tolist(),
    "(n, 81)": lambda: ARRAY,
    "(n, 9, 9)": lambda: ARRAY.reshape(-1, 9, 9).astype("int8"),
    "big-endian": lambda: ARRAY.astype(">u4"),
    "Fortran order": lambda: np.asfortranarray(ARRAY),
    "strided": lambda: ARRAY.repeat(2, axis=0)[::2],
    "floats": lambda: ARRAY.astype("float16"),
    "NaN": lambda: np.where(ARRAY == 0, np.nan, ARRAY),
    "-1": lambda: np.where(ARRAY == 0, -1, ARRAY),
    "masked": lambda: np.ma.array(np.where(ARRAY == 0, 5, ARRAY), mask=ARRAY == 0),
    "objects": lambda: ARRAY.astype(object),
    "strings": lambda: np.array(PUZZLES),
    "bytes": lambda: np.array(PUZZLES, dtype="S81"),
    "column": lambda: pd.Series(PUZZLES, index=[9, 3, 3]),
    "categories": lambda: pd.Series(PUZZLES, dtype="category"),
    "column of arrays": lambda: pd.Series(list(ARRAY)),
    "records": lambda: pd.DataFrame({"id": [1, 2, 3], "puzzle": PUZZLES}).to_dict("records"),
}


def verdicts(puzzles, **keywords):
    return [result.verdict for result in certoku.certify_many(puzzles, **keywords)]


@pytest.mark.parametrize("name", COLLECTIONS)
def test_each_kind_of_collection(name):
    results = certoku.certify_many(COLLECTIONS[name]())
    assert [(it.line, it.puzzle, it.verdict) for it in results] == list(
        zip([1, 2, 3], PUZZLES, VERDICTS, strict=True)
    )


@pytest.mark.parametrize("cell", [10, 49, 256, 257, -256, -1, 0.5, 1e-9, np.nan, np.inf])
def test_no_cast_turns_a_bad_cell_into_a_good_one(cell):
    array = ARRAY.astype(type(cell))
    array[0, 0] = cell
    untouched = array.copy()
    assert verdicts(array) == ["unreadable", *VERDICTS[1:]]
    assert np.array_equal(array, untouched, equal_nan=True)


def test_arrays_of_other_shapes_and_types():
    assert verdicts(np.array([digits(SMALL)] * 2)) == ["unique"] * 2
    assert verdicts(np.array([rows(digits(SMALL), 4)] * 4)) == ["unique"] * 4
    assert verdicts(ARRAY[:, :80]) == verdicts(ARRAY > 0) == ["unreadable"] * 3
    assert verdicts(ARRAY[:0]) == []


def test_a_column_that_was_read_as_numbers_is_refused():
    column = pd.Series([int(UNIQUE.replace(".", "0")), 1e80])
    assert all("dtype=str" in result.error for result in certoku.certify_many(column))
    assert verdicts(column.astype(str)) == ["unreadable"] * 2


def test_no_row_is_dropped_or_split():
    odd = ["", "# a comment", None, pd.NA, "oops", f"{UNIQUE}\n{UNIQUE}", object()]
    puzzles = [*PUZZLES, SMALL, *odd] * 200
    results = certoku.certify_many(puzzles)
    assert [it.verdict for it in results] == [*VERDICTS, "unique", *["unreadable"] * len(odd)] * 200
    assert [it.line for it in results] == list(range(1, len(puzzles) + 1))
    assert verdicts(["oops"] * 4) == ["unreadable"] * 4


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        (UNIQUE, "not one string"),
        (pd.DataFrame({"puzzle": PUZZLES, "read": 0}), "give one column"),
        ({"puzzle": UNIQUE}, "not a mapping"),
        (ARRAY[0].reshape(9, 9), "this is one puzzle"),
        (certoku.read_puzzles(UNIQUE)[0], "this is one puzzle"),
    ],
    ids=["string", "frame", "dict", "grid", "Puzzle"],
)
def test_what_is_no_collection_of_puzzles_is_refused(given, advice):
    with pytest.raises(TypeError, match=advice):
        certoku.certify_many(given)


def test_the_keywords_apply_to_each_puzzle():
    assert verdicts(ARRAY[:1], variant="x") == ["unsolvable"]
    assert verdicts(ARRAY, timeout=0, engine="varisat")[0] == "undecided"
    unique, multiple, unsolvable = certoku.certify_many(ARRAY, count=2, explain=True)
    assert (unique.count, unique.count_exact, multiple.count_exact) == (1, True, False)
    assert unsolvable.diagnosis["clashing_givens"] == ["r1c1=3", "r1c3=3"]


def test_each_result_has_its_own_certificate():
    certificates = "\n".join(result.certificate(compact=True) for result in certoku.certify_many(ARRAY))
    assert [result.claim for result in certoku.check_many(certificates, puzzles=ARRAY)] == VERDICTS


def test_many_notes_give_few_warnings():
    with pytest.warns(certoku.ReadWarning) as caught:
        results = certoku.certify_many([f"{SMALL} move {at}: r1c2=3" for at in range(30)], strict=True)
    assert len(caught) == 11
    assert "20 more" in str(caught[-1].message)
    assert all(result.notes and not result for result in results)


def test_the_cycle_collector_is_left_as_it_was():
    certoku.certify_many([SMALL])
    assert gc.isenabled()
    gc.disable()
    try:
        certoku.certify_many([SMALL])
        assert not gc.isenabled()
    finally:
        gc.enable()
