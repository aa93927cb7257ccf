"""`refute`, `verify`, `verify_step`, `check`, `solve` and `rate`, and the keywords that they refuse."""

import json
import math

import pytest

import certoku
from samples import EASTER_MONSTER, FIXTURES, MULTIPLE, SMALL, SMALL_SOLUTION, UNIQUE, UNSOLVABLE, digits

GOOD_STEP = {"rule": "naked single", "support": ["r2c4"], "conclusions": ["r2c4=1"]}
BAD_STEP = {**GOOD_STEP, "support": ["r4c1"]}


def trace(*steps, **fields):
    return {"format": 1, "puzzle": SMALL, "steps": steps, **fields}


def test_refute():
    refuted = certoku.refute(EASTER_MONSTER, "r1c3=7", explain=True)
    assert refuted and len(refuted.support) == 16
    assert certoku.refute(EASTER_MONSTER, ["r1c3=7"], using=refuted.support)
    assert not certoku.refute(EASTER_MONSTER, "r1c3=7", using=refuted.support[1:])
    assert not certoku.refute(EASTER_MONSTER, "r1c3=7", using=[])
    survivor = certoku.refute(SMALL, "r1c2=1")
    assert (bool(survivor), survivor.solutions) == (False, [SMALL_SOLUTION])


def test_verify_gives_a_result_for_each_trace():
    results = certoku.verify(
        [trace(GOOD_STEP, id=7), trace(BAD_STEP), trace({"rule": "?", "conclusions": ["r2c4=1"]})]
    )
    assert [(it.verdict, bool(it)) for it in results] == [
        ("valid", True),
        ("invalid", False),
        ("incomplete", False),
    ]
    assert not results
    assert (results[0].id, results[0].fault) == (7, None)
    assert "r2c4=1" in results[1].fault


@pytest.mark.parametrize("given", ["", "no trace here", [], {}, b"\x89PNG\r\n\x1a\n\0\0", SMALL])
def test_input_with_no_trace_is_never_a_pass(given):
    with pytest.raises(certoku.ReadError):
        certoku.verify(given)


def test_an_unreadable_trace_can_be_kept_among_the_others():
    text = f"{json.dumps(trace(GOOD_STEP))}\n{{broken\n{json.dumps(trace(GOOD_STEP))}"
    with pytest.raises(certoku.ReadError, match="argument:2"):
        certoku.verify(text)
    assert [it.verdict for it in certoku.verify(text, errors="keep")] == ["valid", "unreadable", "valid"]


def test_the_keywords_of_verify():
    bare = trace({"rule": "?", "conclusions": ["r2c4=1"]})
    assert certoku.verify(bare, infer="singles")
    assert not certoku.verify(trace(GOOD_STEP), start=[0] * 16)
    assert certoku.verify(trace(GOOD_STEP), start=[0] * 16, remove="n2r2c4,n3r2c4,n4r2c4")
    assert certoku.verify(trace(outcome="solved"), after_basics=True)
    assert not certoku.verify(trace(outcome="solved"))
    assert certoku.verify(FIXTURES / "traces/plain/hints.txt", notation="plain")
    miscounted = trace(GOOD_STEP, outcome="open", missing=1)
    assert certoku.verify(miscounted) and not certoku.verify(miscounted, strict=True)
    with_prose = f'(solve "{UNIQUE}")\nnaked-single ==> r9c3=8\nI bet that r1c1=1\n'
    assert certoku.verify(with_prose)[0].unread
    assert not certoku.verify(with_prose, ignore_prose=True)[0].unread


@pytest.mark.parametrize(
    ("conclusions", "reason", "verdict"),
    [
        ("r2c4=1", {"support": "r2c4"}, "justified"),
        (["r1c2=1"], {"support": {"r1n1", "r2c4", "r1c3"}}, "justified"),
        ("r2c4=1", {"technique": "naked single"}, "reconstructed"),
        ("r2c4=1", {"support": "r4c1"}, "unjustified"),
        ("r2c4=2", {"support": "r2c4"}, "false"),
        ("r2c4=1,r2c2=3", {"support": "r2c4"}, "false"),
        ("r2c2=2", {"technique": "naked single"}, "unjustified"),
        ("r2c4=1", {"technique": "tridagon"}, "assumed"),
    ],
)
def test_a_step_is_true_only_if_its_reason_proves_it(conclusions, reason, verdict):
    step = certoku.verify_step(SMALL, conclusions, **reason)
    assert (step.verdict, bool(step)) == (verdict, verdict in ("justified", "reconstructed"))
    assert step.to_dict()["verdict"] == json.loads(step.to_json())["verdict"] == verdict


def test_a_step_with_an_empty_support_is_not_true():
    assert not certoku.verify_step(SMALL, "r2c4=1", [])


def test_a_step_sees_the_candidates_and_the_rules_of_its_state():
    assert certoku.verify_step([{1, 2}, {1, 2}, *[0] * 14], "r1c3<>1", "r1c1,r1c2")
    assert not certoku.verify_step([{1, 2}, {1, 2, 3}, *[0] * 14], "r1c3<>1", "r1c1,r1c2")
    diagonal_pair = [{1, 2}, *[0] * 14, {1, 2}]
    assert certoku.verify_step(diagonal_pair, "r2c2<>1", "r1c1,r4c4", variant="x")
    assert not certoku.verify_step(diagonal_pair, "r2c2<>1", "r1c1,r4c4")


@pytest.mark.parametrize(
    "step",
    [
        {"conclusions": "r2c4", "support": "r2c4"},
        {"conclusions": "r5c4=1", "support": "r2c4"},
        {"conclusions": "r2c4=1", "support": "r2c4,nonsense"},
        {"conclusions": "r2c4=1", "technique": "nonsense"},
    ],
)
def test_a_step_that_cannot_be_read_raises(step):
    with pytest.raises(certoku.ReadError, match=r"r2c4|r5c4|nonsense"):
        certoku.verify_step(SMALL, **step)


def test_check_holds_a_certificate_to_its_puzzle_and_its_claim():
    certificate = certoku.certify(UNIQUE).certificate()
    assert certoku.check(certificate, puzzle=digits(UNIQUE)).claim == "unique"
    assert certoku.check(json.loads(certificate), claim="unique")
    assert certoku.check(certificate, puzzle=MULTIPLE).verdict == "rejected"
    assert not certoku.check(certificate, variant="x")
    assert not certoku.check(certificate.replace(UNIQUE, MULTIPLE))
    of_many = certoku.certify(MULTIPLE).certificate()
    assert certoku.check(of_many).claim == "multiple"
    assert "multiple" in certoku.check(of_many, claim="unique").error
    assert [bool(it) for it in certoku.check_many(f"{certificate}\n{of_many}", claim="unique")] == [
        True,
        False,
    ]


def test_check_leaves_no_certificate_or_puzzle_out():
    certificate = certoku.certify(SMALL).certificate()
    for given in ("", "{}", f"{certificate}\n{certificate}"):
        with pytest.raises(certoku.ReadError):
            certoku.check(given)
    assert not certoku.check_many("")
    for certificates, puzzles in ((1, 2), (2, 1)):
        results = certoku.check_many(f"{certificate}\n" * certificates, puzzles=[SMALL] * puzzles)
        assert [it.verdict for it in results] == ["accepted", "rejected"]


def test_solve_is_true_only_if_it_solves():
    solved = certoku.solve(SMALL)
    assert solved and solved.solution == SMALL_SOLUTION
    assert certoku.verify(solved) and certoku.verify(str(solved)) and certoku.check(solved.certificate())
    failed = [
        certoku.solve(UNSOLVABLE),
        certoku.solve(UNIQUE, rules="singles"),
        certoku.solve(UNIQUE, timeout=0),
    ]
    assert [it.verdict for it in failed] == ["contradiction", "stuck", "undecided"]
    assert not any(failed)
    with pytest.raises(certoku.ReadError, match="no trace"):
        certoku.verify(certoku.solve(UNIQUE, timeout=0))


def test_solve_gives_a_hint_and_takes_patterns():
    hint = certoku.solve(UNIQUE, steps=1)
    assert (bool(hint), hint.verdict, certoku.verify(hint)[0].step_count) == (True, "stopped", 1)
    loop = certoku.solve(EASTER_MONSTER, with_="sk-loop", steps=1).steps[0]
    assert len(loop["conclusions"]) == 13


def test_rate_has_every_rating_as_an_attribute():
    rated = certoku.rate(UNIQUE, rating="technique,gB,BxBB")
    assert (rated.technique, rated.gB, rated.BxBB, rated.gW) == ("chains", 5, 0, None)


def test_rate_is_true_only_if_every_rating_is_known():
    rated = certoku.rate(UNIQUE, rating=["class", "B"])
    assert rated and (rated.B, rated.W, rated.class_) == (5, None, rated.to_dict()["class"])
    cut_short = certoku.rate(UNIQUE, rating="B", max_length=2)
    assert (bool(cut_short), cut_short.B, cut_short.limit) == (False, None, "max-length")
    assert not certoku.rate(MULTIPLE)


@pytest.mark.parametrize(
    ("function", "keywords", "error", "words"),
    [
        (certoku.certify, {"varaint": "x"}, TypeError, "varaint"),
        (certoku.certify, {"variant": "y"}, ValueError, "not a built-in variant"),
        (certoku.certify, {"variant": 3}, TypeError, "variant="),
        (certoku.certify, {"box": "wide"}, ValueError, "box="),
        (certoku.certify, {"box": 3}, TypeError, "box="),
        (certoku.certify, {"remove": "n9r9c9"}, certoku.ReadError, "remove="),
        (certoku.certify, {"count": 0}, ValueError, "count="),
        (certoku.certify, {"count": True}, ValueError, "count="),
        (certoku.certify, {"count": 10**30}, ValueError, "count="),
        (certoku.certify, {"timeout": -1}, ValueError, "timeout="),
        (certoku.certify, {"timeout": math.nan}, ValueError, "timeout="),
        (certoku.refute, {"assume": []}, ValueError, "nothing to refute"),
        (certoku.refute, {"assume": "r1c2"}, ValueError, "assume="),
        (certoku.refute, {"assume": [(1, 2, 3)]}, TypeError, "expected a string"),
        (certoku.refute, {"assume": "r9c9=1"}, certoku.ReadError, "r9c9"),
        (certoku.refute, {"assume": "r1c2=2", "using": "cage1"}, certoku.ReadError, "cage1"),
        (certoku.solve, {"rules": "magic"}, ValueError, "rules=.*whips"),
        (certoku.solve, {"rules": "singles", "max_length": 3}, ValueError, "no effect"),
        (certoku.solve, {"rules": "pick", "trial": 1}, ValueError, "no effect"),
        (certoku.solve, {"with_": "exocet"}, ValueError, "with_=.*tridagon"),
        (certoku.solve, {"steps": -1}, ValueError, "steps="),
        (certoku.solve, {"trial": 256}, ValueError, "trial="),
        (certoku.rate, {"rating": "Z"}, ValueError, "rating=.*BxB"),
        (certoku.rate, {"rating": []}, ValueError, "rating="),
        (certoku.rate, {"max_length": -1}, ValueError, "max_length="),
        (certoku.verify_step, {"conclusions": "r2c4=1"}, TypeError, "needs a reason"),
        (certoku.verify_step, {"conclusions": [], "support": "r2c4"}, ValueError, "no conclusion"),
        (certoku.read_puzzles, {"errors": "ignore"}, ValueError, "errors="),
        (certoku.check, {"remove": "n1r1c2"}, ValueError, "remove="),
    ],
)
def test_a_bad_keyword_is_named(function, keywords, error, words):
    with pytest.raises(error, match=words):
        function(SMALL, **keywords)
