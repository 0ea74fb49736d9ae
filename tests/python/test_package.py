import doctest
import itertools
import math
import pickle
import signal
import subprocess
import sys
import threading
from xml.etree import ElementTree

import numpy as np
import pytest

import backtrail
from backtrail import cover, pack, queens, sudoku

CLASH = "11" + "." * 79


def digits(lines):
    return np.array([[int(mark) for mark in line.replace(".", "0")] for line in lines])


def test_sudoku_agrees_with_the_command(puzzles, command):
    batch = [*puzzles * 15, CLASH, "." * 81]
    text = "\n".join(batch)
    solved = sudoku.solve_batch(iter(batch))
    assert [line or "none" for line in solved] == command("sudoku", "solve", text=text).split()
    assert sudoku.check_batch(batch, threads=1) == command("sudoku", "check", text=text).split()
    assert sudoku.count_batch(batch[-3:], limit=5) == [1, 0, 5]
    rated = command("sudoku", "rate", text="\n".join(puzzles[:30])).split()[1::2]
    assert sudoku.rate_batch([*puzzles[:30], CLASH]) == [*map(float, rated), None]
    assert sudoku.generate(200, seed=1) == puzzles
    assert 2.9 <= sudoku.rate(sudoku.generate(level="hard", symmetry="mirror")[0]) <= 4.4
    assert sudoku.rate(sudoku.generate(rating=(7, math.inf), seed=1)[0]) >= 7
    assert sudoku.count("." * 16) == 288
    assert sudoku.solve_batch([]) == []


def test_digits_in_every_shape(puzzles):
    solution = sudoku.solve(puzzles[0])
    rows = sudoku.Grid(puzzles[0]).rows()
    assert sudoku.solve(rows) == sudoku.solve(list(itertools.chain(*rows))) == solution
    assert sudoku.solve(np.array(rows)).tolist() == solution.rows()
    assert sudoku.solve(np.array(rows).T).T.tolist() == solution.rows()
    batch = digits([puzzles[0], CLASH])
    for shape in [(2, 81), (2, 9, 9)]:
        solved = sudoku.solve_batch(batch.reshape(shape))
        assert solved.shape == shape and not solved[1].any()
        assert (solved[0].ravel() == digits([solution])[0]).all()
    assert sudoku.check_batch(batch) == sudoku.check_batch(np.array([puzzles[0], CLASH]))
    assert sudoku.solve(batch[1]) is None
    assert sudoku.check(np.zeros((16, 16), int)) == "multiple"
    assert sudoku.solve_batch(np.zeros((0, 81), int)).shape == (0, 81)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: sudoku.solve("1" * 80), ValueError, "80"),
        (lambda: sudoku.check_batch(["." * 81, "x"]), ValueError, "puzzle 1"),
        (lambda: sudoku.check_batch("." * 81), TypeError, "not one string"),
        (lambda: sudoku.solve([[0] * 9] * 8), ValueError, "each row"),
        (lambda: sudoku.solve([-1] * 81), ValueError, "from 0 to 9"),
        (lambda: sudoku.solve(np.full(81, 257)), ValueError, "from 0"),
        (lambda: sudoku.solve(np.full(81, 10)), ValueError, "too large"),
        (lambda: sudoku.solve(np.zeros(81)), TypeError, "integers"),
        (lambda: sudoku.solve(None), TypeError, "NoneType"),
        (lambda: sudoku.generate(size=7), ValueError, "size"),
        (lambda: list(sudoku.read("no such file")), FileNotFoundError, "no such file"),
        (lambda: sudoku.count("." * 81, time_limit=0.1), TimeoutError, "time limit"),
        (lambda: queens.count(-1), ValueError, "1 to 32"),
        (lambda: queens.count(8, threads=0), ValueError, "threads"),
        (lambda: queens.complete(4, [(0, 4)]), ValueError, "off the board"),
        (lambda: cover.Problem(["aa"]), ValueError, "option 'aa', item 'a'.*twice"),
        (lambda: cover.Problem(["ab"], primary="a"), ValueError, "item 'b'.*neither"),
        (lambda: cover.Problem([[cover.Coloured(1, 2)]]), ValueError, "cannot have a colour"),
        (lambda: cover.Problem([{"key": "red"}]), TypeError, "Coloured"),
        (lambda: cover.Problem([["key"]], secondary="key"), TypeError, "one string"),
        (lambda: cover.Problem([], primary={1: (2, 1)}), ValueError, "least, most"),
        (lambda: backtrail.merge([queens.count_shard(8, 1, 2)]), ValueError, "missing 1 of 2"),
    ],
)
def test_errors_are_ordinary(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_queens(tmp_path, command):
    assert (queens.count(10), queens.count(10, unique=True)) == (724, 92)
    listed = list(queens.solutions(8))
    assert listed == sorted(listed) and len(listed) == 92 and all(map(queens.verify, listed))
    assert queens.first(8) == listed[0] and queens.first(3) is None
    assert queens.verify(queens.place(5000, seed=1)) and not queens.verify([0, 1])
    assert queens.complete(4, blocked=[(0, 2)]) == (1, 3, 0, 2)
    assert queens.count_completions(8, [(3, 1), (4, 3)]) == 2
    records = [queens.count_shard(9, 1, 2), command("queens", "count", 9, "--shard", "2/2")]
    assert backtrail.merge(records) == 352
    path = tmp_path / "checkpoint"
    assert queens.count(9, checkpoint=path) == 352
    with pytest.raises(ValueError, match="another problem"):
        queens.count(10, checkpoint=path)


def test_cover(examples):
    red, blue = cover.Coloured("wall", (255, 0, 0)), cover.Coloured("wall", None)
    options = {"a": [(0, 0), red], "b": [(0, 0), blue], "c": [frozenset(), blue]}
    assert list(cover.Problem(options, secondary=["wall"]).solutions()) == [["b", "c"]]
    assert cover.Problem([[1, 2], [2], [1]]).first() == [[1, 2]]
    assert cover.Problem([[1]], primary=[1, 2]).first() is None
    endless = cover.Problem([["x"]] * 200, primary={"x": (1, None)})
    assert len(list(itertools.islice(endless.solutions(), 5))) == 5
    assert pickle.loads(pickle.dumps(endless)).count() == 2**200 - 1
    assert cover.read(examples / "cover/langford.dlx").first()[0].startswith("1 p")
    with pytest.warns(UserWarning, match="dropped"):
        assert cover.Problem(["a", "s"], secondary="s").count() == 1


def test_cover_solves_and_keeps_a_scheme():
    cells = list(itertools.product(range(6), range(14)))
    pairs = [[a, b] for a, b in itertools.combinations(cells, 2) if math.dist(a, b) == 1]
    strip = cover.Problem(pairs, primary=cells)
    tilings = [strip.solve(seed=seed) for seed in (0, 1, 1)]
    assert all(sorted(itertools.chain(*tiling)) == cells for tiling in tilings)
    assert tilings[0] != tilings[1] == tilings[2]
    assert cover.Problem([[1]], primary=[1, 2]).solve() is None
    assert "cover-sweep-1" in strip.count_shard(1, 2)
    records = [strip.count_shard(i, 2, scheme="cover-fewest-1") for i in (1, 2)]
    assert "cover-fewest-1" in records[0]
    assert backtrail.merge(records) == strip.count()
    with pytest.raises(ValueError, match="a scheme is one of"):
        strip.count_shard(1, 2, scheme="best")


def test_packing(examples, command):
    soma = pickle.loads(pickle.dumps(pack.read(examples / "pack/soma.pack")))
    assert (soma.count(), soma.count(unique=True)) == (11520, 240)
    assert len(set(soma.solutions(unique=True))) == 240
    assert command("cover", "count", text=soma.to_cover()).split() == ["11520"]
    calendar = examples / "pack/calendar.pack"
    day = pack.read(calendar, leave=["Oct", 6])
    assert day.solve(seed=3) in list(day.solutions())
    texts = ElementTree.fromstring(day.solve()._repr_svg_()).findall(".//{*}text")
    assert {"Oct", "6"} < {text.text for text in texts}
    with pytest.raises(ValueError, match=r"calendar\.pack:11: the areas do not match"):
        pack.read(calendar)
    with pytest.raises(TimeoutError):
        soma.count(unique=True, time_limit=0)
    with pytest.warns(UserWarning, match="piece I fits nowhere"):
        assert pack.Puzzle("pack 1\npiece I\n####\nboard 2x2").solve() is None


def test_notebooks_draw_boards():
    for board, marks in [(sudoku.solve("." * 36), 36), (queens.first(8), 8)]:
        assert len(ElementTree.fromstring(board._repr_svg_()).findall("{*}text")) == marks


def test_other_threads_run_meanwhile():
    def count():
        with pytest.raises(TimeoutError):
            queens.count(25, threads=1, time_limit=0.5)

    worker, turns = threading.Thread(target=count), 0
    worker.start()
    while worker.is_alive():
        worker.join(0.005)
        turns += 1
    assert turns > 5


@pytest.mark.parametrize(
    "call",
    [
        "queens.count(25)",
        "sudoku.count_batch(['.' * 81] * 40)",
        "sudoku.generate(10**9)",
        "pack.Puzzle('pack 1\\npiece D copies any\\n##\\nboard 8x8x8').count(unique=True)",
        "next(cover.Problem([[p, (h,)] for p in range(21) for h in range(20)]).solutions())",
    ],
)
def test_ctrl_c(call):
    program = (
        "import os, signal, threading; from backtrail import *; "
        "signal.signal(signal.SIGINT, signal.default_int_handler); "
        f"threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start(); {call}"
    )
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, timeout=60, check=False
    )
    assert run.returncode == -signal.SIGINT and b"KeyboardInterrupt" in run.stderr


def test_the_manual(examples):
    results = doctest.testfile(str(examples.parent / "docs/python.md"), module_relative=False)
    assert results.attempted > 10 and not results.failed


def test_reading_takes_boxes_and_warns(tmp_path):
    # The two 1s, at r1c1 and r2c3, share a box only if it is wide.
    line = "1.......1".ljust(36, ".")
    file = tmp_path / "tall.txt"
    file.write_text(f"{line}\n")
    assert sudoku.check_batch(sudoku.read(file)) == ["none"]
    assert sudoku.check_batch(sudoku.read(file, boxes=(3, 2))) == ["multiple"]
    caged = f'{{"puzzle": "{line}", "cages": [[0, 1]]}}'
    file.write_text(caged)
    with pytest.warns(UserWarning, match="tall.txt:1: passed over `cages`"):
        assert list(sudoku.read(file)) == [line]
    with pytest.warns(UserWarning, match="cages"):
        sudoku.check(caged)
