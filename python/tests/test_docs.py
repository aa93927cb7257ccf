"""The examples of the manual and the docstrings."""

import doctest
import inspect
import re

import certoku
from samples import ROOT

MANUAL = (ROOT / "docs/python.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)


def test_the_manuals_sessions_print_what_they_show(monkeypatch):
    monkeypatch.chdir(ROOT)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon")), {}, "python.md", None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session)
    assert outcome.attempted > 0
    assert outcome.failed == 0


def test_the_manuals_pytest_example_passes():
    (example,) = blocks("python")
    names = {}
    exec(example, names)
    (test,) = (value for name, value in names.items() if name.startswith("test_"))
    test()


def test_the_packages_docstring_prints_what_it_shows():
    assert tuple(doctest.testmod(certoku)) == (0, 2)


def test_each_public_name_has_a_docstring_and_each_function_is_in_the_manual():
    for name in certoku.__all__:
        assert getattr(certoku, name).__doc__, name
        assert not inspect.isfunction(getattr(certoku, name)) or f"`{name}(" in MANUAL, name
