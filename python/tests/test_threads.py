"""Long calls let other threads run, and stop on Ctrl-C."""

import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import certoku
from samples import EASTER_MONSTER, MULTIPLE, SMALL, UNIQUE

INTERRUPTED_SCRIPT = """
import signal, time, certoku
signal.signal(signal.SIGINT, signal.default_int_handler)
monster = {monster!r}
try:
    print("started", flush=True)
    {call}
except KeyboardInterrupt:
    print("interrupted", flush=True)
    for _ in range(100):
        before = time.process_time()
        time.sleep(0.2)
        if time.process_time() - before < 0.005:
            print("idle", certoku.certify(monster).verdict)
            break
"""

# Each would take minutes.
LONG_CALLS = [
    "certoku.certify('.' * 81, count=10**6, engine='varisat', timeout=None)",
    "certoku.certify_many([monster] * 50_000, engine='varisat')",
    "certoku.certify_many(['.' * 81] * 50_000, explain=True)",
    "certoku.solve('.' * 625, rules='braids', trial=3, timeout=None)",
    "certoku.verify([dict(format=1, puzzle=monster, steps=[dict(rule='?', conclusions=['r1c2=7'])])] * 9999,"
    " infer='chains', engine='all')",
]


@pytest.mark.parametrize("call", LONG_CALLS)
def test_ctrl_c_ends_the_call_and_its_work(call):
    script = INTERRUPTED_SCRIPT.format(monster=EASTER_MONSTER, call=call)
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "started\n"
            time.sleep(0.7)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=30)[0] == "interrupted\nidle unique\n"
        finally:
            process.kill()


def test_this_thread_runs_while_another_searches():
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(certoku.certify, "." * 81, count=10**6, engine="varisat", timeout=1)
        turns = 0
        while not search.done():
            time.sleep(0.005)
            turns += 1
    assert search.result().verdict == "undecided"
    assert turns > 20


def test_threads_get_their_own_answers():
    puzzles = [UNIQUE, MULTIPLE, SMALL] * 20
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda puzzle: certoku.certify(puzzle, explain=False), puzzles))
    assert [(it.puzzle, bool(it)) for it in results] == [(it, it != MULTIPLE) for it in puzzles]
