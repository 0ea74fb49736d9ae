"""Exact cover over any hashable items, with colours and multiplicities."""

from __future__ import annotations

import warnings
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeVar, overload

from . import _native
from ._numbered import Numbered

__all__ = ["Coloured", "Problem", "read"]

_Option = TypeVar("_Option")
_Items = TypeVar("_Items", bound=Iterable[Hashable])
_MOST_TIMES = 2**32 - 1


@dataclass(frozen=True)
class Coloured:
    """A secondary item with a colour. Options that give it equal colours can share it."""

    item: Hashable
    colour: Hashable


class Problem(Generic[_Option]):
    """Choose options so that each item is covered as often as it asks.

    `options` is an iterable of options, or a mapping from names to options; a solution is a
    list of those options, or of those names. An option is an iterable of items.

    `primary` has the items to cover exactly once, or maps each to a number of times or to
    `(least, most)`, where `most` may be `None`. By default it is every item of an option that
    is not in `secondary`. A secondary item is covered at most once, or in one colour.

    Shards and checkpoints depend on the order of items and options, which a `set` of strings
    does not keep from one process to the next.
    """

    @overload
    def __init__(
        self,
        options: Mapping[_Option, Iterable[Hashable]],
        *,
        primary: Mapping[Any, int | tuple[int, int | None]] | Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
    ) -> None: ...
    @overload
    def __init__(
        self: Problem[_Items],
        options: Iterable[_Items],
        *,
        primary: Mapping[Any, int | tuple[int, int | None]] | Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
    ) -> None: ...
    def __init__(self, options: Any, *, primary: Any = None, secondary: Any = ()) -> None:
        self._options: list[_Option] = list(options)
        given: Any = options.values() if isinstance(options, Mapping) else self._options
        listed = [_items(option) for option in given]
        if any(isinstance(items, str) and len(items) > 1 for items in (primary, secondary)):
            raise TypeError("primary and secondary are iterables of items, not one string")
        bounds = _bounds(listed, primary, list(secondary))
        numbers = {item: number for number, item in enumerate(bounds)}
        colours: dict[Hashable, int] = {}

        def entry(option: int, use: Hashable) -> tuple[int, int | None]:
            item = _item(use)
            if item not in numbers:
                raise self._fault(option, item, "it is neither primary nor secondary")
            if isinstance(use, Coloured):
                return numbers[item], colours.setdefault(use.colour, len(colours))
            return numbers[item], None

        entries = [[entry(at, use) for use in option] for at, option in enumerate(listed)]
        self._numbered = Numbered((list(bounds.values()), entries))
        try:
            self._numbered.native()
        except ValueError as error:
            if len(error.args) != 3:
                raise
            cause, option, place = error.args
            raise self._fault(option, _item(listed[option][place]), cause) from None
        dropped = sum(all(bounds[_item(use)] is None for use in option) for option in listed)
        if dropped:
            warnings.warn(f"options with no primary item are dropped: {dropped}", stacklevel=2)

    def _fault(self, option: int, item: Hashable, cause: str) -> ValueError:
        return ValueError(f"option {self._options[option]!r}, item {item!r}: {cause}")

    def _solution(self, numbers: list[int]) -> list[_Option]:
        return [self._options[number] for number in numbers]

    def count(
        self,
        *,
        checkpoint: str | PathLike[str] | None = None,
        threads: int | None = None,
        time_limit: float | None = None,
    ) -> int:
        """Return the number of solutions.

        `checkpoint` is a file that keeps the progress, so that the same call goes on from there.
        """
        return self._numbered.countable().count(checkpoint, _native.Limits(threads, time_limit))

    def count_shard(
        self,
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
        return self._numbered.countable(scheme).count_shard(shard, shards, checkpoint, limits)

    def solve(
        self, *, seed: int = 0, threads: int | None = None, time_limit: float | None = None
    ) -> list[_Option] | None:
        """Return any one solution, by whatever is quickest, or `None`.

        Another `seed` may give another solution; other `threads` do not.
        """
        if not 0 <= seed < 2**64:
            raise ValueError("seed must be from 0 to 2**64 - 1")
        numbers = self._numbered.native().solve(seed, _native.Limits(threads, time_limit))
        return None if numbers is None else self._solution(numbers)

    def first(
        self, *, threads: int | None = None, time_limit: float | None = None
    ) -> list[_Option] | None:
        """Return the first of `solutions`, or `None`."""
        numbers = self._numbered.native().first(_native.Limits(threads, time_limit))
        return None if numbers is None else self._solution(numbers)

    def solutions(self) -> Iterator[list[_Option]]:
        """Return the solutions, each found when it is asked for."""
        return map(self._solution, self._numbered.native().solutions())


def _items(option: Iterable[Hashable]) -> list[Hashable]:
    if isinstance(option, Mapping):
        raise TypeError("an option is an iterable of items; a colour is Coloured(item, colour)")
    return list(option)


def _item(use: Hashable) -> Hashable:
    return use.item if isinstance(use, Coloured) else use


def _bounds(
    options: list[list[Hashable]], primary: Any, secondary: list[Hashable]
) -> dict[Hashable, tuple[int, int] | None]:
    """Map each primary item to its bounds, and each secondary one to `None`."""
    others = dict.fromkeys(secondary)
    if primary is None:
        primary = (item for option in options for item in map(_item, option) if item not in others)
    bounds: dict[Hashable, tuple[int, int] | None] = {}
    for item, times in (
        primary if isinstance(primary, Mapping) else dict.fromkeys(primary, 1)
    ).items():
        least, most = times if isinstance(times, Iterable) else (times, times)
        most = _MOST_TIMES if most is None else most
        if isinstance(times, range) or not 0 <= least <= most <= _MOST_TIMES:
            raise ValueError(f"item {item!r}: give a number of times, or (least, most), from 0")
        if isinstance(item, str) and ":" in item and item.partition(":")[0] in others:
            warnings.warn(f"{item!r} is a primary item; a colour is Coloured(…)", stacklevel=3)
        if item in others:
            raise ValueError(f"item {item!r} is both primary and secondary")
        bounds[item] = (least, most)
    return bounds | others


def read(path: str | PathLike[str]) -> Problem[str]:
    """Read a file in Knuth's format. A solution is a list of its options as they are typed."""
    content = Path(path).read_bytes()
    native, options, dropped = _native.Cover.read(content, str(path))
    if dropped:
        lines = ", ".join(map(str, dropped[:10])) + (", …" if dropped[10:] else "")
        warnings.warn(f"{path}:{lines}: an option with no primary item is dropped", stacklevel=2)
    problem: Problem[str] = Problem.__new__(Problem)
    problem._options, problem._numbered = options, Numbered(content, native)
    return problem
