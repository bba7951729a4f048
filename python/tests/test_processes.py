"""Signals, threads, forks and the command."""

import multiprocessing
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import gardner as g
import pytest

ENDLESS = "g.pattern('2o$3bo$bobo!', rule='B2/S').evolve(10**12)"


def interrupt(command):
    """Presses Ctrl-C soon after the first line of output, and gives the status and the rest of the output."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as child:
        try:
            child.stdout.readline()
            time.sleep(0.3)
            child.send_signal(signal.SIGINT)
            return child.wait(30), child.stdout.read()
        finally:
            child.kill()


@pytest.mark.parametrize(
    "work",
    [
        ENDLESS,
        f"[g.solved(2) for _ in range(999)]; {ENDLESS}",
        f"g.shrink(9, lambda n: n == 9 or {ENDLESS})",
        "g.shrink(9, lambda n: n == 9 or time.sleep(99))",
        "session.run('while true { try 1 }')",
        "session.run('while true { try sleep(99) }')",
    ],
)
def test_ctrl_c_raises_keyboard_interrupt(work):
    program = f"""
import gardner as g, signal, time
signal.signal(signal.SIGINT, signal.default_int_handler)
session = g.Session()
session["sleep"] = time.sleep
try:
    print(flush=True)
    {work}
except KeyboardInterrupt:
    print(session.run("sum(0..9999)"), g.pattern("acorn").evolve(5206).population())
"""
    assert interrupt([sys.executable, "-c", program]) == (0, "49985001 633\n")


def test_long_work_lets_other_threads_run():
    def work():
        with pytest.raises(g.Error, match="timeout"):
            eval(ENDLESS)

    g.set_limits(timeout=1, threads=1)
    try:
        worker, turns = threading.Thread(target=work), 0
        worker.start()
        while worker.is_alive():
            turns += 1
            time.sleep(0.001)
    finally:
        g.set_limits()
    assert turns > 10


def test_threads_share_values_and_draw_their_own():
    glider, barrier = g.pattern("glider"), threading.Barrier(4)

    def work(_):
        barrier.wait()
        return glider.evolve(400), g.scramble(5)

    with ThreadPoolExecutor(4) as pool:
        gliders, boards = zip(*pool.map(work, range(4)))
    assert set(gliders) == {glider.shift(100, 100)} and len(set(boards)) == 4


def test_a_deep_value_fits_a_small_stack():
    deep = {"n": 1}
    for _ in range(190):
        deep = [deep]
    usual = threading.stack_size(1 << 17)
    with ThreadPoolExecutor(1) as pool:
        session = g.Session()
        pool.submit(session.__setitem__, "x", deep).result()
        threading.stack_size(usual)
        assert pool.submit(session.run, "x").result() == deep


def search(_):
    return g.soup_search("k_test", range(200)), g.scramble(5)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_has_its_own_threads_and_random_values():
    found, _ = search(None)
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        (first, one), (second, another) = pool.map_async(search, range(2), chunksize=1).get(60)
    assert first == second == found and one != another


def test_the_command():
    def command(*words):
        done = subprocess.run(words, capture_output=True, text=True, input="typed")
        return done.returncode, done.stdout

    assert command("gardner", "-e", "[input(), args()]", "-x") == (0, '["typed", ["-x"]]\n')
    assert command(sys.executable, "-m", "gardner", "-e", "exit(3)") == (3, "")
    assert command("gardner", "--version") == (0, f"gardner {g.__version__}\n")


def test_the_command_dies_of_ctrl_c():
    status, output = interrupt(["gardner", "-e", "eprint(1); while true {}"])
    assert status == -signal.SIGINT and "interrupted" in output and "Traceback" not in output
