"""The installed command, and that the functions answer as it does."""

import re
import signal
import subprocess
import sys
import typing
import warnings

import pytest

import certoku
from certoku import _questions
from samples import COMMAND, FIXTURES, MULTIPLE, SMALL, UNIQUE, UNSOLVABLE, printed_json, run

EXIT_CODES = {"holds": 0, "does-not-hold": 1, "bad-input": 2, "undecided": 3}


def assert_same(results, *arguments):
    expected = printed_json(*arguments)
    assert expected
    assert [result.to_dict() for result in results] == expected
    for result, fields in zip(results, expected, strict=True):
        assert {name: getattr(result, name) for name in fields} == fields
        # A field without an annotation would be unknown to type checkers.
        annotated = {*result._declared(), *dir(type(result))}
        assert {"class_" if name == "class" else name for name in fields} <= annotated


def test_the_command_and_the_package_have_one_version():
    assert run("--version").stdout.split() == ["certoku", certoku.__version__]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [([UNIQUE], 0), ([MULTIPLE], 1), (["--no-such-flag"], 2), ([UNIQUE, "--timeout", "0"], 3)],
)
def test_the_command_gives_its_exit_code(arguments, code):
    assert run("certify", *arguments).returncode == code


def test_it_runs_as_a_module_and_reads_standard_input():
    command = [sys.executable, "-m", "certoku", "certify", "-"]
    assert "exactly one solution" in subprocess.check_output(command, input=SMALL, text=True)


def test_ctrl_c_ends_the_command_without_a_traceback():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([COMMAND, "certify", "--stream"], text=True, **pipes) as process:
        print(SMALL, file=process.stdin, flush=True)
        assert "unique" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
        assert process.stderr.read() == ""


@pytest.mark.parametrize("puzzle", [UNIQUE, MULTIPLE, UNSOLVABLE])
def test_certify(puzzle, tmp_path):
    path = tmp_path / "puzzle.txt"
    path.write_text(puzzle)
    result = certoku.certify(path, count=5, engine="varisat")
    assert_same([result], "certify", path, "--count", "5", "--engine", "varisat")
    assert EXIT_CODES[result.status] == run("certify", path).returncode


def test_certify_many():
    bank = FIXTURES / "puzzles/bank.csv"
    assert_same(certoku.certify_many(bank), "certify", bank)


@pytest.mark.parametrize("folder", ["puzzles/forms", "puzzles/setters", "bad/puzzles"])
def test_every_form_is_read_alike(folder):
    def summary(fields):
        return [fields.get(name) for name in ("source", "line", "puzzle", "removed", "conditions", "unread")]

    paths = sorted(path for path in (FIXTURES / folder).iterdir() if path.is_file())
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", certoku.ReadWarning)
        results = [result for path in paths for result in certoku.certify_many(path, timeout=0)]
    assert len(results) >= len(paths) > 0
    expected = printed_json("certify", *paths, "--timeout", "0")
    assert [summary(result.to_dict()) for result in results] == list(map(summary, expected))


def test_refute():
    path = FIXTURES / "puzzles/easter-monster.txt"
    result = certoku.refute(path, "r1c3=7", using=["r1c2", "r3c2"], engine="varisat")
    assert_same([result], "refute", path, "--assume", "r1c3=7", "--using", "r1c2,r3c2", "--engine", "varisat")


@pytest.mark.parametrize(
    "name", ["traces/json/example.json", "reports/two-slips.json", "reports/one-slip.txt"]
)
def test_verify(name):
    assert_same(certoku.verify(FIXTURES / name), "verify", FIXTURES / name)


@pytest.mark.parametrize("name", ["format-1.jsonl", "format-2.jsonl", "compact.jsonl", "forged.jsonl"])
def test_check_many(name):
    path = FIXTURES / "certificates" / name
    assert_same(certoku.check_many(path), "check", path)


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({"rules": "singles"}, ["--rules", "singles"]),
        ({"trial": 1}, ["--trial", "1"]),
        ({"rules": "whips", "max_length": 2}, ["--rules", "whips", "--max-length", "2"]),
        ({"assume": "r1c1=3"}, ["--assume", "r1c1=3"]),
        ({"steps": 1}, ["--steps", "1"]),
    ],
)
def test_solve(keywords, flags):
    assert_same([certoku.solve(UNIQUE, **keywords)], "solve", UNIQUE, *flags)


def test_rate(tmp_path):
    path = tmp_path / "puzzle.txt"
    path.write_text(UNIQUE)
    assert_same([certoku.rate(path)], "rate", path)
    assert_same([certoku.rate(path, rating="B", max_length=2)], "rate", path, "--rating=B", "--max-length=2")


@pytest.mark.parametrize("keyword", ["notation", "infer", "layout", "engine"])
def test_a_keyword_has_the_choices_of_its_flag(keyword):
    flag_error = run("verify", "-", f"--{keyword}", "nonsense").stderr
    choices = re.search(r"possible values: ([^]]*)", flag_error)[1].split(", ")
    with pytest.raises(ValueError, match=f"is not one of {', '.join(choices)}$"):
        certoku.verify("", **{keyword: "nonsense"})
    if alias := getattr(_questions, keyword.title(), None):
        assert list(typing.get_args(alias)) == choices
