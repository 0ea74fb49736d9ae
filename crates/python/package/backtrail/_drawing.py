"""Boards as SVG, for notebooks."""

from collections.abc import Sequence
from html import escape

_CELL = 32


def _picture(cells: int, label: str, parts: list[str]) -> str:
    side = cells * _CELL
    shown = min(side + 4, 640)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{label}" '
        f'width="{shown}" height="{shown}" viewBox="-2 -2 {side + 4} {side + 4}" '
        'font-family="sans-serif" text-anchor="middle" fill="#1c2430">'
        f'<rect width="{side}" height="{side}" fill="#fff" stroke="#1c2430" stroke-width="2"/>'
        f"{''.join(parts)}</svg>"
    )


def _mark(row: int, column: int, text: str, size: int) -> str:
    x, y = (column + 0.5) * _CELL, (row + 0.5) * _CELL + 0.35 * size
    return f'<text x="{x}" y="{y:g}" font-size="{size}">{escape(text)}</text>'


def sudoku(line: str, size: int, box: tuple[int, int]) -> str:
    side, parts = size * _CELL, []
    for at in range(1, size):
        across, down = f"M0 {at * _CELL}h{side}", f"M{at * _CELL} 0v{side}"
        for path, every in zip((across, down), box, strict=True):
            width = 0.5 if at % every else 2
            parts.append(f'<path d="{path}" stroke="#1c2430" stroke-width="{width}"/>')
    parts += [_mark(*divmod(at, size), mark, 20) for at, mark in enumerate(line) if mark != "."]
    return _picture(size, "Sudoku", parts)


def queens(columns: Sequence[int]) -> str:
    n = len(columns)
    dark = "".join(
        f"M{column * _CELL} {row * _CELL}h{_CELL}v{_CELL}h-{_CELL}z"
        for row in range(n)
        for column in range(1 - row % 2, n, 2)
    )
    marks = [_mark(row, column, "♛", 26) for row, column in enumerate(columns)]
    return _picture(n, f"{n} queens", [f'<path d="{dark}" fill="#cbb894"/>', *marks])
