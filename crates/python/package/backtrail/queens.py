"""N-Queens. Rows and columns count from 0."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike

from . import _drawing, _native

__all__ = [
    "Solution",
    "complete",
    "count",
    "count_completions",
    "count_shard",
    "first",
    "place",
    "solutions",
    "verify",
]

_LARGEST_DRAWN = 100


class Solution(tuple[int, ...]):
    """The column of each row's queen. A notebook draws it."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        return _drawing.queens(self) if len(self) <= _LARGEST_DRAWN else None


def _solution(columns: list[int] | None) -> Solution | None:
    return None if columns is None else Solution(columns)


def count(
    n: int,
    *,
    unique: bool = False,
    checkpoint: str | PathLike[str] | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
) -> int:
    """Return the number of solutions, for `n` up to 32.

    With `unique`, turns and reflections count as one. `checkpoint` is a file that keeps the
    progress, so that the same call goes on from there.
    """
    limits = _native.Limits(threads, time_limit)
    total = _native.countable_queens(n, None, checkpoint).count(checkpoint, limits)
    return _native.unique_queens(n, total, limits) if unique else total


def count_shard(
    n: int,
    shard: int,
    shards: int,
    *,
    scheme: str | None = None,
    checkpoint: str | PathLike[str] | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
) -> str:
    """Count part `shard`, from 1, of `shards`, and return its record for `backtrail.merge`.

    `scheme` names the tree, as the records of earlier shards do that this one is to join.
    """
    limits = _native.Limits(threads, time_limit)
    countable = _native.countable_queens(n, scheme, checkpoint)
    return countable.count_shard(shard, shards, checkpoint, limits)


def first(n: int, *, time_limit: float | None = None) -> Solution | None:
    """Return the first solution in lexicographic order, for `n` up to 32."""
    return _solution(_native.first_queens(n, _native.Limits(None, time_limit)))


def solutions(n: int) -> Iterator[Solution]:
    """Return the solutions in lexicographic order, found as they are asked for."""
    return map(Solution, _native.QueensSolutions(n))


def place(n: int, *, seed: int | None = None, time_limit: float | None = None) -> Solution | None:
    """Return one solution of a board of any size: by formula, or with a seed at random."""
    return _solution(_native.place_queens(n, seed, _native.Limits(None, time_limit)))


def verify(columns: Iterable[int]) -> bool:
    """Say whether queens in these columns, one to a row, are a solution."""
    return _native.verify_queens(list(columns))


def complete(
    n: int,
    placed: Iterable[Sequence[int]] = (),
    *,
    blocked: Iterable[Sequence[int]] = (),
    time_limit: float | None = None,
) -> Solution | None:
    """Return a solution with queens on `placed` and none on `blocked`, or `None`.

    A square is `(row, column)`.
    """
    limits = _native.Limits(None, time_limit)
    return _solution(_native.complete_queens(n, list(placed), list(blocked), limits))


def count_completions(
    n: int,
    placed: Iterable[Sequence[int]] = (),
    *,
    blocked: Iterable[Sequence[int]] = (),
    threads: int | None = None,
    time_limit: float | None = None,
) -> int:
    """Return the number of solutions that `complete` could give."""
    limits = _native.Limits(threads, time_limit)
    return _native.count_completions(n, list(placed), list(blocked), limits)
