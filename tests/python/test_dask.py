import os
import shutil
import signal
import threading
import time

import pytest
from distributed import Client

import backtrail.dask
from backtrail import cover


@pytest.fixture(scope="module")
def client():
    """Worker processes on loopback."""
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(host="127.0.0.1", processes=True, **options) as client:
        yield client


def test_a_worker_is_killed_midway(client, tmp_path):
    before = set(client.run(os.getpid).values())

    def progress(done, _total):
        if done == 10:
            os.kill(min(before), signal.SIGKILL)

    assert backtrail.dask.count_queens(client, 17, tmp_path, progress=progress) == 95_815_104
    client.wait_for_workers(2, timeout=60)
    assert min(before) not in client.run(os.getpid).values()


def test_a_job_goes_on_in_the_scheme_that_it_was_begun_in(client, tmp_path, examples):
    cells = range(6 * 14)
    across = [(cell, cell + 1) for cell in cells if (cell + 1) % 14]
    strip = cover.Problem(across + [(cell - 14, cell) for cell in cells[14:]], primary=cells)
    shutil.copytree(examples.parent / "tests/fixtures/job-1-count", tmp_path, dirs_exist_ok=True)
    seen = []
    count = backtrail.dask.count_cover(client, strip, tmp_path, progress=lambda *a: seen.append(a))
    assert count == strip.count() and seen[0] == (1, 3)
    assert backtrail.dask.count_cover(client, strip, tmp_path / "new", shards=3) == count
    assert "cover-sweep-1" in (tmp_path / "new/shard-1.json").read_text()


def test_a_restarted_driver_does_what_is_left(client, tmp_path, examples, command):
    def crash(done, _total):
        if done == 7:
            raise KeyboardInterrupt

    path, seen = examples / "cover/pentominoes.dlx", []
    with pytest.raises(KeyboardInterrupt):
        backtrail.dask.count_cover(client, path, tmp_path, shards=20, progress=crash)
    next(tmp_path.glob("shard-*")).write_text("damaged")
    count = backtrail.dask.count_cover(client, path, tmp_path, progress=lambda *at: seen.append(at))
    assert count == 8 and seen == [(done, 20) for done in range(6, 21)]
    assert command("merge", *tmp_path.glob("*.json")) == "8\n"
    with pytest.raises(ValueError, match="another job"):
        backtrail.dask.count_cover(client, cover.Problem(["a"]), tmp_path)
    with pytest.raises(ValueError, match="divided by 20"):
        backtrail.dask.count_cover(client, path, tmp_path, shards=5)


def test_an_interrupt_stops_the_shards_that_are_running(client, tmp_path):
    def interrupt_once_busy():
        while not all(client.run(lambda dask_worker: dask_worker.state.executing_count).values()):
            time.sleep(0.05)
        time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt_once_busy, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        backtrail.dask.count_queens(client, 27, tmp_path, shards=8, progress=False)
    # Each worker has one thread, which such a shard would hold for years.
    for worker in client.nthreads():
        assert client.submit(abs, -1, workers=[worker], pure=False).result(timeout=60) == 1


def test_an_output_that_cannot_be_written_is_refused_first(client, tmp_path, examples):
    source, folder = examples / "sudoku/puzzles.txt", tmp_path / "job"
    with pytest.raises(FileNotFoundError, match=r"out\.txt"):
        backtrail.dask.sudoku_file(client, "rate", source, tmp_path / "no/out.txt", folder)
    assert not list(folder.glob("part-*"))


def test_items_need_not_pickle(client, tmp_path):
    problem = cover.Problem([[lock] for lock in [(i for i in ())] * 3])
    assert backtrail.dask.count_cover(client, problem, tmp_path, shards=2, progress=False) == 3


@pytest.mark.parametrize("action", ["solve", "check", "count", "rate"])
def test_a_sudoku_file(client, tmp_path, puzzles, command, action):
    source, output = tmp_path / "in.txt", tmp_path / "out.txt"
    marked = command("sudoku", "convert", "--to", "candidates", puzzles[0]).strip()
    marked = marked.replace("123456789", "12345678.", 1)
    source.write_text("\n".join([*puzzles[:25], "1" * 80, "11" + "." * 79, marked]))
    with pytest.warns(UserWarning, match="in.txt:26"):
        lines = backtrail.dask.sudoku_file(
            client, action, source, output, tmp_path / "job", chunk=9
        )
    assert lines == 28 and output.read_text() == command("sudoku", action, source)


def test_a_folder_of_version_1_still_serves(client, tmp_path, examples, command):
    folder = shutil.copytree(examples.parent / "tests/fixtures/job-1", tmp_path / "job")
    source, output, seen = examples / "sudoku/puzzles.txt", tmp_path / "out.txt", []
    backtrail.dask.sudoku_file(
        client, "check", source, output, folder, progress=lambda done, _: seen.append(done)
    )
    assert seen[0] == 1 and output.read_text() == command("sudoku", "check", source)
    (folder / "job.txt").unlink()
    backtrail.dask.sudoku_file(client, "count", source, output, folder, chunk=10, progress=False)
    assert output.read_text() == "1\n" * 200
