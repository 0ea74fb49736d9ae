"""Fast Sudoku, N-Queens and exact cover solvers.

A search releases the GIL and answers Ctrl-C. `threads` defaults to all cores, and
`time_limit`, in seconds, raises `TimeoutError`. Bad input raises `ValueError` or `TypeError`.
"""

from collections.abc import Iterable

from . import _native, cover, pack, queens, sudoku

__all__ = ["cover", "merge", "pack", "queens", "sudoku"]
__version__: str = _native.VERSION


def merge(records: Iterable[str]) -> int:
    """Add up the records of a count's shards, from `count_shard` or from `--shard`.

    A repeated record counts once. `ValueError` names missing shards, shards that
    disagree, and records of another problem.
    """
    return _native.merge(records.splitlines() if isinstance(records, str) else list(records))
