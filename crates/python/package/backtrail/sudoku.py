"""Sudoku from 4x4 to 25x25, and variants up to 16x16.

A puzzle is a string in any format that the command reads, or its digits with 0 for a
blank: flat or in rows, as lists or as a NumPy array. A batch is an iterable of those, or
an array whose first axis runs over the puzzles. A batch is many times faster than a loop.
A variant is an ISS string, f-puzzles JSON or text, or a link that holds one of those.
"""

from __future__ import annotations

import contextlib
import itertools
import math
import operator
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypeVar, overload

from . import _drawing, _native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    _Array: TypeAlias = NDArray[np.integer[Any]]
    _Plain: TypeAlias = str | Sequence[int] | Sequence[Sequence[int]]
    _Puzzle: TypeAlias = _Plain | _Array
    _Batch: TypeAlias = Iterable[_Puzzle] | _Array
    _Verdict: TypeAlias = Literal["none", "unique", "multiple"]
    _Level: TypeAlias = Literal["easy", "medium", "hard", "expert", "extreme"]
    _Symmetry: TypeAlias = Literal[
        "none", "rotational-180", "rotational-90", "mirror", "diagonal", "dihedral"
    ]
    _Variant: TypeAlias = Literal["killer", "jigsaw", "diagonal", "anti-knight", "thermo", "kropki"]

# `filter` is left out, so that `import *` does not hide the built-in one.
__all__ = [
    "DeepRating",
    "Grid",
    "Link",
    "Step",
    "automorphisms",
    "automorphisms_batch",
    "book",
    "candidates",
    "candidates_batch",
    "canonical",
    "canonical_batch",
    "check",
    "check_batch",
    "convert",
    "convert_batch",
    "count",
    "count_batch",
    "explain",
    "generate",
    "minimize",
    "minimize_batch",
    "neighbours",
    "rate",
    "rate_batch",
    "rate_deep",
    "rate_deep_batch",
    "read",
    "rules",
    "solve",
    "solve_batch",
]

_Answer = TypeVar("_Answer")
_Item = TypeVar("_Item")

# Items that `filter` takes from its iterable at a time.
_FILTER_BATCH = 1 << 16


class Grid(str):
    """A grid on one line, with `.` for a blank and letters above 9x9. A notebook draws it."""

    __slots__ = ()

    def rows(self) -> list[list[int]]:
        """Return the digits of each row, with 0 for a blank."""
        size = math.isqrt(len(self))
        digits = [_symbols(size).index(mark) for mark in self]
        return [digits[start : start + size] for start in range(0, len(self), size)]

    def _repr_svg_(self) -> str | None:
        size = math.isqrt(len(self))
        is_line = size * size == len(self) and set(self) <= set(_symbols(size) + "0")
        line = self.replace("0", ".")
        return _drawing.sudoku(line, size, self._box(size)) if is_line else None

    def _box(self, size: int) -> tuple[int, int]:
        return _native.box_shape(size)


class _GridWithoutBoxes(Grid):
    """The solution of a jigsaw, or of another variant that has no boxes to draw."""

    __slots__ = ()

    def _box(self, size: int) -> tuple[int, int]:
        return size, size


def _symbols(size: int) -> str:
    return (".123456789" if size <= 9 else ".ABCDEFGHIJKLMNOPQRSTUVWXY")[: size + 1]


def _is_array(value: object) -> bool:
    """Say whether it is a NumPy array of numbers, without importing NumPy."""
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(value, numpy.ndarray) and value.dtype.kind not in "OUT"


def _digits(puzzles: Any) -> tuple[bytes, int]:
    if puzzles.dtype.kind not in "iu":
        raise TypeError(f"an array of puzzles holds integers, not {puzzles.dtype}")
    if puzzles.ndim != 2 and (puzzles.ndim != 3 or puzzles.shape[1] != puzzles.shape[2]):
        raise ValueError(f"each puzzle must be flat or square, not of shape {puzzles.shape[1:]}")
    if puzzles.dtype != "uint8" and puzzles.size and not 0 <= puzzles.min() <= puzzles.max() < 256:
        raise ValueError("digits run from 0 to the grid's size")
    cells = math.prod(puzzles.shape[1:])
    if cells == 0:
        raise ValueError("no grid has 0 cells")
    return puzzles.astype("uint8", copy=False).tobytes(), cells


def _text(puzzle: Any) -> str:
    if isinstance(puzzle, str):
        return puzzle
    if isinstance(puzzle, bytes) or not isinstance(puzzle, Iterable):
        raise TypeError(f"a puzzle is a string or its digits, not {type(puzzle).__name__}")
    cells = list(puzzle)
    if cells and isinstance(cells[0], Iterable):
        if any(len(row) != len(cells) for row in cells):
            raise ValueError("a puzzle has as many digits in each row as it has rows")
        cells = [digit for row in cells for digit in row]
    size = math.isqrt(len(cells))
    if size * size != len(cells):
        raise ValueError(f"no grid has {len(cells)} cells")
    _native.box_shape(size)
    if not all(0 <= operator.index(digit) <= size for digit in cells):
        raise ValueError(f"digits run from 0 to {size}")
    return "".join(_symbols(size)[digit] for digit in cells)


def _run(engine: Callable[..., _Answer], puzzles: Any, *arguments: object) -> _Answer:
    if isinstance(puzzles, str):
        raise TypeError("a batch is an iterable of puzzles, not one string")
    if _is_array(puzzles):
        return engine(_digits(puzzles), *arguments)
    listed = puzzles if type(puzzles) is list else list(puzzles)
    # Looking first whether all are strings would take a good part of solving them.
    with contextlib.suppress(TypeError):
        return engine(listed, *arguments)
    return engine([_text(puzzle) for puzzle in listed], *arguments)


@overload
def solve(puzzle: _Array, *, time_limit: float | None = None) -> NDArray[np.uint8] | None: ...
@overload
def solve(puzzle: _Plain, *, time_limit: float | None = None) -> Grid | None: ...
def solve(puzzle: Any, *, time_limit: float | None = None) -> Any:
    """Return a solution, or `None`. For an array it is an array of the same shape."""
    if _is_array(puzzle):
        solution = solve_batch(puzzle[None], time_limit=time_limit)[0]
        return solution if solution.any() else None
    text = _text(puzzle)
    line = solve_batch([text], time_limit=time_limit)[0]
    return line and (Grid if _native.has_boxes(text) else _GridWithoutBoxes)(line)


@overload
def solve_batch(  # type: ignore[overload-overlap]
    puzzles: _Array, *, threads: int | None = None, time_limit: float | None = None
) -> NDArray[np.uint8]: ...
@overload
def solve_batch(
    puzzles: Iterable[_Puzzle], *, threads: int | None = None, time_limit: float | None = None
) -> list[str | None]: ...
def solve_batch(
    puzzles: Any, *, threads: int | None = None, time_limit: float | None = None
) -> Any:
    """Return each puzzle's solution as a line, or `None`.

    For an array it is an array of the same shape, all 0 where there is no solution.
    """
    solved: Any = _run(_native.solve_sudoku, puzzles, _native.Limits(threads, time_limit))
    if not _is_array(puzzles):
        return solved
    return sys.modules["numpy"].frombuffer(solved, "uint8").reshape(puzzles.shape)


def check(puzzle: _Puzzle, *, time_limit: float | None = None) -> _Verdict:
    """Return `"unique"`, `"multiple"` or `"none"`."""
    return check_batch([puzzle], time_limit=time_limit)[0]


def check_batch(
    puzzles: _Batch, *, threads: int | None = None, time_limit: float | None = None
) -> list[_Verdict]:
    """Return `check` of each puzzle."""
    return _run(_native.check_sudoku, puzzles, _native.Limits(threads, time_limit))


def count(
    puzzle: _Puzzle,
    *,
    limit: int | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
) -> int:
    """Return the number of solutions, or `limit` if there are that many or more."""
    return count_batch([puzzle], limit=limit, threads=threads, time_limit=time_limit)[0]


def count_batch(
    puzzles: _Batch,
    *,
    limit: int | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
) -> list[int]:
    """Return `count` of each puzzle."""
    if limit is not None and limit < 1:
        raise ValueError("limit must be 1 or more")
    return _run(_native.count_sudoku, puzzles, limit, _native.Limits(threads, time_limit))


def rate(puzzle: _Puzzle, *, time_limit: float | None = None) -> float | None:
    """Return the difficulty on Sudoku Explainer's scale, or `None` unless it is unique.

    A puzzle beyond the techniques here, the command's `9.5+`, has `math.inf`.
    """
    return rate_batch([puzzle], time_limit=time_limit)[0]


def rate_batch(
    puzzles: _Batch, *, threads: int | None = None, time_limit: float | None = None
) -> list[float | None]:
    """Return `rate` of each puzzle."""
    ratings = _run(_native.rate_sudoku, puzzles, _native.Limits(threads, time_limit))
    return [None if isinstance(rating, str) else rating for rating in ratings]


class DeepRating(NamedTuple):
    """ER, EP and ED: the hardest step, the hardest up to the first placement, and the first."""

    rating: float
    pearl: float
    diamond: float


def rate_deep(puzzle: _Puzzle, *, time_limit: float | None = None) -> DeepRating | None:
    """Return the ratings with nested chains, or `None` unless it is unique.

    Anything but a classic 9x9 puzzle raises `ValueError`.
    """
    return rate_deep_batch([puzzle], time_limit=time_limit)[0]


def rate_deep_batch(
    puzzles: _Batch, *, threads: int | None = None, time_limit: float | None = None
) -> list[DeepRating | None]:
    """Return `rate_deep` of each puzzle."""
    ratings = _run(_native.rate_sudoku_deep, puzzles, _native.Limits(threads, time_limit))
    return [None if figures is None else DeepRating(*figures) for figures in ratings]


class Link(NamedTuple):
    """A candidate that a chain assumes, or shows from the links before it, to be true or false."""

    cell: tuple[int, int]
    digit: int
    is_true: bool
    is_assumed: bool
    reason: str


class _StepFields(NamedTuple):
    technique: str
    rating: float
    cells: list[tuple[int, int]]
    placements: list[tuple[tuple[int, int], int]]
    eliminations: list[tuple[tuple[int, int], int]]
    reason: str


class Step(_StepFields):
    """One deduction. A cell is its row and column, from 0, and comes before its digit.

    It unpacks to six fields. The `links` of a chain are an attribute beside those.
    """

    links: Sequence[Link] = ()


def explain(puzzle: _Puzzle, *, time_limit: float | None = None) -> list[Step] | None:
    """Return the steps that a person would take, or `None` unless it is unique."""
    steps = _run(_native.explain_sudoku, [puzzle], _native.Limits(None, time_limit))[0]
    return None if steps is None else [_linked(Step(*fields), links) for fields, links in steps]


def _linked(step: Step, links: Iterable[tuple[tuple[int, int], int, bool, bool, str]]) -> Step:
    step.links = [Link(*link) for link in links]
    return step


def candidates(puzzle: _Puzzle, *, time_limit: float | None = None) -> list[set[int]] | None:
    """Return the digits that each cell takes in some solution, row by row; `None` if none does."""
    return candidates_batch([puzzle], time_limit=time_limit)[0]


def candidates_batch(
    puzzles: _Batch, *, threads: int | None = None, time_limit: float | None = None
) -> list[list[set[int]] | None]:
    """Return `candidates` of each puzzle."""
    found = _run(_native.sudoku_candidates, puzzles, _native.Limits(threads, time_limit))
    return [None if cells is None else [_digit_set(bits) for bits in cells] for cells in found]


def _digit_set(bits: int) -> set[int]:
    return {bit + 1 for bit in range(bits.bit_length()) if bits >> bit & 1}


def minimize(
    puzzle: _Puzzle,
    *,
    seed: int | None = None,
    keep_clues: bool = False,
    time_limit: float | None = None,
) -> str | None:
    """Return the puzzle without the givens and clues that it does not need, as `read` gives one.

    It is `None` unless the puzzle is unique. They are tried from the first, or in the order
    that `seed` gives. `keep_clues` leaves a variant's cages, lines and other clues alone.
    """
    return minimize_batch([puzzle], seed=seed, keep_clues=keep_clues, time_limit=time_limit)[0]


def minimize_batch(
    puzzles: _Batch,
    *,
    seed: int | None = None,
    keep_clues: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
) -> list[str | None]:
    """Return `minimize` of each puzzle."""
    limits = _native.Limits(threads, time_limit)
    found = _run(_native.minimize_sudoku, puzzles, seed, keep_clues, limits)
    return [None if one is None else (Grid if one[1] else str)(one[0]) for one in found]


def rules(puzzle: _Puzzle) -> list[str]:
    """Return the names of a variant's rules, such as `"cage 27 at r1c1"`."""
    return _run(_native.sudoku_rules, [puzzle], _native.Limits(None, None))[0]


def convert(puzzle: _Puzzle, to: str) -> str:
    """Return the puzzle in a format of `backtrail sudoku convert`, such as `"iss"` or `"fpuzzles"`.

    A format that cannot hold its rules raises `ValueError`.
    """
    return convert_batch([puzzle], to).rstrip("\n")


def convert_batch(puzzles: _Batch, to: str) -> str:
    """Return the text of a file that has the puzzles in that format."""
    return _run(_native.write_sudoku, puzzles, to, _native.Limits(None, None))


@overload
def generate(
    count: int = ...,
    *,
    variant: None = ...,
    seed: int | None = ...,
    size: int = ...,
    level: _Level | None = ...,
    rating: tuple[float, float] | None = ...,
    symmetry: _Symmetry = ...,
    pattern: _Puzzle | None = ...,
    distinct: bool = ...,
    exclude: _Batch | None = ...,
    spread: bool = ...,
    threads: int | None = ...,
    time_limit: float | None = ...,
) -> list[Grid]: ...
@overload
def generate(
    count: int = ...,
    *,
    variant: _Variant,
    seed: int | None = ...,
    size: int = ...,
    level: _Level | None = ...,
    rating: tuple[float, float] | None = ...,
    symmetry: _Symmetry = ...,
    pattern: _Puzzle | None = ...,
    distinct: bool = ...,
    exclude: _Batch | None = ...,
    spread: bool = ...,
    threads: int | None = ...,
    time_limit: float | None = ...,
) -> list[str]: ...
def generate(
    count: int = 1,
    *,
    variant: _Variant | None = None,
    seed: int | None = None,
    size: int = 9,
    level: _Level | None = None,
    rating: tuple[float, float] | None = None,
    symmetry: _Symmetry = "none",
    pattern: _Puzzle | None = None,
    distinct: bool = False,
    exclude: _Batch | None = None,
    spread: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
) -> list[Grid] | list[str]:
    """Return `count` unique puzzles: for one seed, those of `backtrail sudoku generate`.

    `rating` is the lowest and the highest to accept. A variant comes as an ISS string.
    `spread` cuts the ratings into bands of about 0.5, and takes a puzzle from each in turn.

    For classic 9x9 puzzles, `pattern` is a grid with anything but a blank where the givens are
    to be. With `distinct` no two are equivalent; with `exclude`, nor is any to one of those.
    """
    if isinstance(exclude, str):
        raise TypeError("exclude is an iterable of puzzles, not one string")
    lines = _native.generate_sudoku(
        count,
        seed,
        {
            "variant": variant,
            "size": size,
            "symmetry": symmetry,
            "level": level,
            "rating": rating,
            "pattern": None if pattern is None else _text(pattern),
            "distinct": distinct or exclude is not None,
            "exclude": None if exclude is None else [_text(puzzle) for puzzle in exclude],
            "spread": spread,
        },
        _native.Limits(threads, time_limit),
    )
    return lines if variant else [Grid(line) for line in lines]


def canonical(puzzle: _Puzzle) -> Grid:
    """Return the least line among a classic 9x9 puzzle's equivalents, with `.` below `1`.

    Those are what renaming digits, transposing, and reordering bands, stacks and their lines give.
    """
    return Grid(canonical_batch([puzzle])[0])


def canonical_batch(
    puzzles: _Batch, *, threads: int | None = None, time_limit: float | None = None
) -> list[str]:
    """Return `canonical` of each puzzle."""
    forms = _run(_native.canonical_sudoku, puzzles, _native.Limits(threads, time_limit))
    return [line for line, _ in forms]


def automorphisms(puzzle: _Puzzle) -> int:
    """Return how many rearrangements of rows and columns give the puzzle's `canonical` line."""
    return automorphisms_batch([puzzle])[0]


def automorphisms_batch(
    puzzles: _Batch, *, threads: int | None = None, time_limit: float | None = None
) -> list[int]:
    """Return `automorphisms` of each puzzle."""
    forms = _run(_native.canonical_sudoku, puzzles, _native.Limits(threads, time_limit))
    return [number for _, number in forms]


def neighbours(
    puzzles: _Batch,
    *,
    remove: int = 1,
    add: int = 1,
    threads: int | None = None,
    time_limit: float | None = None,
) -> list[str]:
    """Return the unique puzzles that removing and then adding so many givens makes of any of these.

    Each comes once, in `canonical` form. A given may come back where it was, and a neighbour need
    not be minimal.
    """
    if not (0 <= remove <= 81 and 0 <= add <= 81):
        raise ValueError("remove and add must be from 0 to 81")
    limits = _native.Limits(threads, time_limit)
    return _run(_native.sudoku_neighbours, puzzles, remove, add, limits)


def filter(
    items: Iterable[_Item],
    *,
    key: Callable[[_Item], _Puzzle] | None = None,
    level: _Level | None = None,
    rating: tuple[float, float] | None = None,
    technique: str | None = None,
    clues: tuple[int, int] | None = None,
    symmetry: _Symmetry = "none",
    unique: bool = False,
    minimal: bool = False,
    distinct: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
) -> Iterator[_Item]:
    """Yield the items whose puzzles meet all conditions, as `backtrail sudoku filter` does.

    An item is a puzzle, or anything that `key` gets one from, such as a table's row. `rating` and
    `clues` are the lowest and the highest to accept. `distinct` keeps the first of equivalent
    puzzles.
    """
    if isinstance(items, str):
        raise TypeError("a batch is an iterable of puzzles, not one string")
    if clues is not None and min(clues) < 0:
        raise ValueError("clues must be 0 or more")
    limits = _native.Limits(threads, time_limit)
    sieve = _native.SudokuFilter(
        {
            "level": level,
            "rating": rating,
            "technique": technique,
            "clues": clues,
            "symmetry": symmetry,
            "unique": unique,
            "minimal": minimal,
            "distinct": distinct,
        }
    )

    def passing(rest: Iterator[_Item]) -> Iterator[_Item]:
        before = 0
        while batch := list(itertools.islice(rest, _FILTER_BATCH)):
            puzzles = batch if key is None else [key(item) for item in batch]
            yield from itertools.compress(batch, _run(sieve.test, puzzles, before, limits))
            before += len(batch)

    return passing(iter(items))


def read(path: str | PathLike[str], *, boxes: tuple[int, int] | None = None) -> Iterator[str]:
    """Yield the puzzles of a file in any format. A damaged one raises `ValueError`.

    Each is a `Grid`; or a line of JSON if it has pencil marks or unusual boxes; or for a
    variant an ISS string or f-puzzles text. `boxes` is the rows and columns of a box, for
    grids of that size that do not draw theirs. What is passed over and may matter is a
    `UserWarning`.
    """
    for entries in _native.SudokuFile(path, boxes):
        for givens, text in entries:
            if givens is None:
                raise ValueError(text)
            yield Grid(text) if text == givens else text


def book(
    puzzles: _Batch,
    *,
    to: Literal["pdf", "svg"] = "pdf",
    title: str = "Sudoku",
    paper: str = "a4",
    margin: str | None = None,
    gutter: str = "0",
    per_page: int | None = None,
    answers: bool = False,
    answers_per_page: int | None = None,
    levels: bool = True,
    sections: bool = False,
    title_page: bool = False,
    large_print: bool = False,
    first_number: int = 1,
    first_page: int = 1,
    threads: int | None = None,
    time_limit: float | None = None,
) -> bytes:
    """Return the file that `backtrail sudoku print` writes with the flags of these names.

    Sizes have their units, as in `paper="6x9in"` and `gutter="6mm"`. A puzzle that is not unique
    raises `ValueError`.
    """
    settings = {
        "title": title,
        "paper": paper,
        "margin": margin,
        "gutter": gutter,
        "per_page": per_page,
        "answers": answers,
        "answers_per_page": answers_per_page,
        "levels": levels,
        "sections": sections,
        "title_page": title_page,
        "large_print": large_print,
        "first_number": first_number,
        "first_page": first_page,
    }
    return _run(_native.print_sudoku, puzzles, to, settings, _native.Limits(threads, time_limit))
