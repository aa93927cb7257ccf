"""What every result offers: its truth, its fields, its copies and its picture."""

import html
import pickle
from html.parser import HTMLParser

import pytest

import certoku
from samples import FIXTURES, MULTIPLE, SMALL, SMALL_SOLUTION, UNIQUE, UNSOLVABLE

MARKUP = '"></iframe></script></pre><img src=x onerror=alert(1)>'


def tags_of(text):
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(text)
    return tags


def page_of(result):
    ((tag, attributes),) = tags_of(result._repr_html_())
    assert (tag, attributes["sandbox"]) == ("iframe", "allow-scripts")
    return attributes["srcdoc"]


def test_only_a_unique_puzzle_is_true():
    results = [certoku.certify(puzzle) for puzzle in (UNIQUE, MULTIPLE, UNSOLVABLE)]
    results.append(certoku.certify(UNIQUE, timeout=0))
    assert [(bool(it), it.status) for it in results] == [
        (True, "holds"),
        (False, "does-not-hold"),
        (False, "does-not-hold"),
        (False, "undecided"),
    ]
    assert results[-1].certificate() is None
    assert "timeout=" in results[-1].error


def test_a_list_of_results_is_true_only_if_it_has_some_and_all_hold():
    good, bad = certoku.certify_many([UNIQUE, SMALL]), certoku.certify_many([UNIQUE, MULTIPLE])
    assert isinstance(good, list)
    assert good and good + good and bad[:1]
    assert not any([bad, bad[1:], bad.copy(), good + bad, list(good) + bad, certoku.certify_many([])])
    assert bad.failures() == [bad[1]]


def test_a_long_list_is_summed_up_with_its_first_failure():
    results = certoku.certify_many([SMALL] * 9 + ["oops"])
    assert results.counts() == {"unique": 9, "unreadable": 1}
    assert repr(results).startswith("<10 results: 9 unique, 1 unreadable; [9] is <CertifyResult unreadable")


def test_an_absent_field_is_empty_and_a_misspelt_one_raises():
    result = certoku.certify(SMALL)
    assert (result.unread, result.count, result.error) == ([], None, None)
    assert {"solutions", "count"} <= set(dir(result))
    with pytest.raises(AttributeError, match="solution"):
        _ = result.solution
    result.to_dict()["solutions"].clear()
    assert result.solutions == [SMALL_SOLUTION]


def test_results_and_errors_survive_pickling():
    results = [certoku.certify(MULTIPLE), certoku.solve(SMALL), certoku.verify_step(SMALL, "r2c4=1", "r2c4")]
    for result, copy in zip(results, pickle.loads(pickle.dumps(results)), strict=True):
        assert (copy, bool(copy), str(copy)) == (result, bool(result), str(result))
        assert copy.certificate() == result.certificate()
    assert not pickle.loads(pickle.dumps(certoku.certify_many([MULTIPLE])))
    assert str(pickle.loads(pickle.dumps(certoku.ReadError("why", "file", 3)))) == "file:3: why"


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: certoku.certify(UNIQUE), "unique"),
        (lambda: certoku.certify(UNSOLVABLE), "clash"),
        (lambda: certoku.certify_many([UNIQUE, MULTIPLE])[1], "multiple"),
        (lambda: certoku.certify_many([{"puzzle": SMALL, "solution": SMALL_SOLUTION[::-1]}]), "mismatch"),
        (lambda: certoku.refute(SMALL, "r1c2=2"), "refuted"),
        (lambda: certoku.solve(SMALL), "solved"),
        (lambda: certoku.verify(FIXTURES / "reports/two-slips.json"), "invalid"),
        (lambda: certoku.verify_step(SMALL, "r2c4=1", "r4c1"), "unjustified"),
    ],
)
def test_a_notebook_gets_a_page_with_the_grid(ask, words):
    page = page_of(ask())
    assert words in page
    assert "svg" in page


def test_past_the_ration_of_pictures_a_failure_is_still_shown_as_one():
    results = certoku.certify_many([{"puzzle": SMALL, "solution": SMALL_SOLUTION[::-1]}] * 101)
    assert results[99].to_html() and results[100].to_html() is None
    assert "mismatch" in results[100]._repr_html_()


def test_text_from_the_input_is_escaped_in_a_picture():
    step = {"rule": MARKUP, "support": ["r4c1"], "conclusions": ["r2c4=1"]}
    with pytest.warns(certoku.ReadWarning):
        with_unread = certoku.certify(f"{SMALL} r1c2=3 {MARKUP}")
    for result in (with_unread, certoku.verify({"format": 1, "puzzle": SMALL, "steps": [step]})):
        page = page_of(result)
        assert "onerror" in page
        assert "img" not in dict(tags_of(page))


def test_text_from_the_input_is_escaped_where_there_is_no_picture():
    (result,) = certoku.certify_many([certoku.ReadError(MARKUP, MARKUP)])
    assert tags_of(result._repr_html_()) == [("pre", {})]
    assert MARKUP in html.unescape(result._repr_html_())
