"""An exact cover problem without the user's objects, so that it can go to a worker."""

from __future__ import annotations

from typing import TypeAlias

from . import _native

_Source: TypeAlias = bytes | tuple[list[tuple[int, int] | None], list[list[tuple[int, int | None]]]]


class Numbered:
    """A file's content, or bounds and options as numbers. It is prepared once in each process."""

    def __init__(self, source: _Source, native: _native.Cover | None = None) -> None:
        self._source, self._native = source, native

    def __reduce__(self) -> tuple[type[Numbered], tuple[_Source]]:
        return Numbered, (self._source,)

    def native(self) -> _native.Cover:
        if self._native is None:
            if isinstance(self._source, bytes):
                self._native = _native.Cover.read(self._source, "<problem>")[0]
            else:
                self._native = _native.Cover(*self._source)
        return self._native

    def countable(self, scheme: str | None = None) -> _native.Countable:
        return self.native().countable(scheme)
