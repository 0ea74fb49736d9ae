"""Counts and large Sudoku files on a Dask cluster: `pip install backtrail[dask]`.

Each call keeps its finished parts in `folder`, on the driver's disk. The same call after a
crash does only what is left. Workers need backtrail installed, and no shared disk.

`progress` is whether to show a bar, or a function of the parts done and the parts in all.
"""

from __future__ import annotations

import functools
import hashlib
import itertools
import math
import os
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, TypeAlias

try:
    from distributed import Client, Reschedule, as_completed, get_worker
    from tqdm.auto import tqdm
except ImportError as error:
    raise ImportError("backtrail.dask needs `pip install backtrail[dask]`") from error

from . import _native, cover
from ._folder import Folder, begun_job, check_writable, write_whole
from ._numbered import Numbered

__all__ = ["count_cover", "count_queens", "sudoku_file"]

_Path: TypeAlias = str | os.PathLike[str]
_Progress: TypeAlias = bool | Callable[[int, int], object]
_Action: TypeAlias = Literal["solve", "check", "count", "rate"]

# Parts that wait for each thread of the cluster. More would only fill its memory.
_AHEAD = 3
_MOST_SHARDS = 1_000_000
# Seconds between two looks at whether a running part is still wanted.
_WATCH_EVERY = 0.1


def count_queens(
    client: Client, n: int, folder: _Path, *, shards: int | None = None, progress: _Progress = True
) -> int:
    """Return the number of solutions for `n` queens.

    The default number of shards grows with `n`, from 64 to 262,144.
    """
    default = 8 ** min(max(n - 18, 2), 6)
    return _count(client, n, Path(folder), shards, default, progress)


def count_cover(
    client: Client,
    problem: cover.Problem[Any] | _Path,
    folder: _Path,
    *,
    shards: int | None = None,
    progress: _Progress = True,
) -> int:
    """Return the number of solutions of a problem, or of a file. The default is 256 shards."""
    problem = problem if isinstance(problem, cover.Problem) else cover.read(problem)
    return _count(client, problem._numbered, Path(folder), shards, 256, progress)


def sudoku_file(
    client: Client,
    action: _Action,
    source: _Path,
    output: _Path,
    folder: _Path,
    *,
    chunk: int | None = None,
    progress: _Progress = True,
) -> int:
    """Write what `backtrail sudoku ACTION source` prints to `output`; return how many lines.

    A damaged record reads `invalid`, with a warning. `chunk` is the puzzles in a part: by
    default 100,000 to solve or check, and 1,000 to count or rate.
    """
    if action not in ("solve", "check", "count", "rate"):
        raise ValueError("action must be solve, check, count or rate")
    if chunk is not None and chunk < 1:
        raise ValueError("chunk must be 1 or more")
    if Path(output).exists() and Path(output).samefile(source):
        raise ValueError(f"{output}: the output would overwrite the input")
    if Path(source).exists() and not Path(source).is_file():
        raise ValueError(f"{source}: it is read twice, so it must be a file")
    stamp = _stamp(source)
    lines, digest = _survey(source)
    default = 100_000 if action in ("solve", "check") else 1_000
    store = Folder(Path(folder), f"sudoku {action}, puzzles {digest}", chunk, default)
    check_writable(Path(output))
    names = [f"part-{number}.txt" for number in range(1, math.ceil(lines / store.division) + 1)]
    left = {name for name in names if _unseal(store, name) is None}

    def parts() -> Iterator[tuple[str, tuple[object, ...]]]:
        entries = itertools.chain.from_iterable(_native.SudokuFile(source))
        for name in names:
            part = list(itertools.islice(entries, store.division))
            if _stamp(source) != stamp:
                raise ValueError(f"{source} has changed meanwhile")
            if name in left:
                # One string travels far faster than a list of them.
                joined = "\n".join(f"{givens}\t{text}" if givens else "" for givens, text in part)
                yield name, (action, _label(store, name), joined)

    with _reporting(progress, len(names) - len(left), len(names)) as advance:
        _run(client, _answer_sudoku, parts(), store, advance)
    write_whole(Path(output), (_finished(store, name) for name in names))
    return lines


def _count(
    client: Client,
    problem: int | Numbered,
    folder: Path,
    shards: int | None,
    default: int,
    progress: _Progress,
) -> int:
    if shards is not None and not 1 <= shards <= _MOST_SHARDS:
        raise ValueError(f"shards must be from 1 to {_MOST_SHARDS}")
    scheme = _scheme(problem, folder, shards or default)
    countable = _countable(problem, scheme)
    store = Folder(folder, countable.identity(), shards, default)
    total = store.division
    names = {number: f"shard-{number}.json" for number in range(1, total + 1)}
    left = [n for n, name in names.items() if not countable.is_record(store.read(name), n, total)]
    # As a task's result it is sent once, and made again if its worker dies.
    shared = client.submit(_same, problem, pure=False) if left else None
    with _reporting(progress, total - len(left), total) as advance:
        parts = ((names[n], (shared, scheme, n, total)) for n in left)
        _run(client, _count_shard, parts, store, advance)
    return _native.merge([store.read(name) for name in names.values()])


def _run(
    client: Client,
    work: Callable[..., str],
    parts: Iterator[tuple[str, tuple[object, ...]]],
    store: Folder,
    advance: Callable[[], None],
) -> None:
    """Keep the cluster fed with parts, and store each result as it comes."""
    running: dict[Any, str] = {}
    finished = as_completed(loop=client.loop)

    def feed() -> None:
        # An adaptive cluster grows only while work waits, so some always does.
        wanted = 16 + _AHEAD * sum(client.nthreads().values())
        for name, arguments in itertools.islice(parts, max(wanted - len(running), 0)):
            future = client.submit(_while_wanted, work, *arguments, pure=False)
            running[future] = name
            finished.add(future)

    try:
        feed()
        for futures in finished.batches():
            for future in futures:
                store.write(running.pop(future), future.result())
                future.release()
                advance()
            feed()
    finally:
        if running and client.status == "running":
            client.cancel(list(running))


def _while_wanted(work: Callable[..., str], *arguments: object) -> str:
    """Do a part on a worker. Dask only marks a running task as cancelled, so this watches for that."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    limits = _native.Limits(1, None)
    done = threading.Event()

    def watch() -> None:
        while not done.wait(_WATCH_EVERY):
            if task is None or task.state == "cancelled" or worker.status.name == "closed":
                limits.cancel()

    threading.Thread(target=watch, daemon=True).start()
    try:
        return work(*arguments, limits)
    except TimeoutError:
        # The scheduler may want it again by now, as it does after another worker's death.
        raise Reschedule from None
    finally:
        done.set()


@contextmanager
def _reporting(progress: _Progress, done: int, total: int) -> Iterator[Callable[[], None]]:
    counter = itertools.count(done + 1)
    with tqdm(total=total, initial=done, unit="part", disable=progress is not True) as bar:

        def advance() -> None:
            bar.update()
            if callable(progress):
                progress(next(counter), total)

        if callable(progress):
            progress(done, total)
        yield advance


def _same(problem: int | Numbered) -> int | Numbered:
    return problem


_countable_queens = functools.lru_cache(maxsize=1)(_native.countable_queens)


def _scheme(problem: int | Numbered, folder: Path, shards: int) -> str | None:
    """Return the scheme in which the job was begun, or else the one that suits."""
    begun = begun_job(folder).rpartition(", scheme ")[2]
    if not isinstance(problem, Numbered):
        return begun if begun == "queens-borders-1" else None
    if begun.startswith("cover-"):
        return begun
    return problem.native().scheme(shards, _native.Limits(1, None))


def _countable(problem: int | Numbered, scheme: str | None) -> _native.Countable:
    if isinstance(problem, Numbered):
        return problem.countable(scheme)
    return _countable_queens(problem, scheme, None)


def _count_shard(
    problem: int | Numbered, scheme: str | None, shard: int, shards: int, limits: _native.Limits
) -> str:
    return _countable(problem, scheme).count_shard(shard, shards, None, limits) + "\n"


def _stamp(source: _Path) -> tuple[int, int]:
    status = os.stat(source)
    return status.st_size, status.st_mtime_ns


def _survey(source: _Path) -> tuple[int, str]:
    """Count a file's records, and take a digest of them as they are read."""
    lines, digest = 0, hashlib.sha256()
    faults: list[str] = []
    for entries in _native.SudokuFile(source):
        lines += len(entries)
        digest.update("".join(f"{text if givens else ''}\n" for givens, text in entries).encode())
        faults += [text for givens, text in entries if givens is None][: 10 - len(faults)]
    for fault in faults:
        warnings.warn(fault, stacklevel=3)
    return lines, digest.hexdigest()[:32]


def _answer_sudoku(action: _Action, label: str, part: str, limits: _native.Limits) -> str:
    entries = [line.partition("\t") for line in part.split("\n")]
    texts = [text for _, _, text in entries if text]
    answers: Iterable[object]
    if action == "solve":
        answers = (line or "none" for line in _native.solve_sudoku(texts, limits))
    elif action == "check":
        answers = _native.check_sudoku(texts, limits)
    elif action == "count":
        answers = _native.count_sudoku(texts, None, limits)
    else:
        ratings = _native.rate_sudoku(texts, limits)
        # A variant is repeated whole, as the command does; only classic puzzles travel as JSON.
        words = (givens if text[0] == "{" else text for givens, _, text in entries if text)
        answers = (
            f"{line} {'9.5+' if rating == math.inf else rating}"
            for line, rating in zip(words, ratings, strict=True)
        )
    given = iter(answers)
    lines = "".join(f"{next(given) if text else 'invalid'}\n" for _, _, text in entries)
    return f"{_seal(lines, label)}\n{lines}"


def _label(store: Folder, name: str) -> str:
    """Tell a part from that of any other job, even if the folder has lost its `job.txt`."""
    return f"{store.job}, by {store.division}, {name}"


def _seal(lines: str, label: str) -> str:
    return hashlib.sha256(f"{label}\n{lines}".encode()).hexdigest()[:16]


def _unseal(store: Folder, name: str) -> str | None:
    seal, _, lines = store.read(name).partition("\n")
    return lines if seal == _seal(lines, _label(store, name)) else None


def _finished(store: Folder, name: str) -> str:
    lines = _unseal(store, name)
    if lines is None:
        raise ValueError(f"{store.path / name} was damaged meanwhile; call again to redo it")
    return lines
