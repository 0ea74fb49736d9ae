import pickle
from pathlib import Path

import pytest

from backtrail import sudoku

THERMO = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~3~R1C1~R1C2.~R2C1_3~R3C1_2~R3C2_1~R4C3_2"
SOLVED = "1234341221434321"


def test_every_question_obeys_the_rules(puzzles: list[str]) -> None:
    batch = [puzzles[0], THERMO, ".Shape~3x3", ".Shape~4x4.Cage~9~R1C1~R1C2"]
    assert sudoku.solve(THERMO) == SOLVED
    assert sudoku.check_batch(batch) == ["unique", "unique", "multiple", "none"]
    assert sudoku.count_batch(batch) == [1, 1, 12, 0]
    assert sudoku.rules(THERMO) == ["thermometer from r1c1", "cage 3 at r1c1"]
    assert sudoku.candidates(".Shape~2x2.Thermo~R1C2~R1C1") == [{2}, {1}, {1}, {2}]
    assert sudoku.candidates_batch(batch[2:]) == [[{1, 2, 3}] * 9, None]
    with pytest.raises(ValueError, match="Wormhole"):
        sudoku.solve(".Wormhole~R1C1")


def test_minimize_keeps_the_solution() -> None:
    minimal, classic, multiple = sudoku.minimize_batch([THERMO, SOLVED, ".Shape~3x3"])
    assert minimal is not None
    assert sudoku.rules(minimal) == ["thermometer from r1c1"]
    assert (sudoku.check(minimal), sudoku.solve(minimal)) == ("unique", SOLVED)
    assert isinstance(classic, sudoku.Grid)
    assert multiple is None
    assert len(sudoku.rules(sudoku.minimize(THERMO, keep_clues=True) or "")) == 2


@pytest.mark.parametrize("to", ["iss", "fpuzzles", "json"])
def test_a_file_and_a_pickle_keep_the_rules(tmp_path: Path, puzzles: list[str], to: str) -> None:
    path = tmp_path / "mixed.txt"
    path.write_text(sudoku.convert_batch([puzzles[0], THERMO], to))
    classic, variant = pickle.loads(pickle.dumps(list(sudoku.read(path))))
    assert classic == puzzles[0]
    assert not isinstance(variant, sudoku.Grid)
    assert sorted(sudoku.rules(variant)) == sorted(sudoku.rules(THERMO))


def test_a_format_without_rules_refuses(puzzles: list[str]) -> None:
    assert sudoku.convert(THERMO, "iss") == THERMO
    with pytest.raises(ValueError, match="puzzle 1: this format cannot hold"):
        sudoku.convert_batch([puzzles[0], THERMO], "sdk")
    with pytest.raises(ValueError, match="no format"):
        sudoku.convert(THERMO, "png")


@pytest.mark.parametrize("puzzle", [".Shape~5x5", ".Shape~4x4.NoBoxes"])
def test_a_solution_without_boxes_is_drawn_without(puzzle: str) -> None:
    solution = pickle.loads(pickle.dumps(sudoku.solve(puzzle)))
    assert solution._repr_svg_().count('stroke-width="2"') == 1


def test_a_variant_is_generated_rated_and_explained() -> None:
    killers = sudoku.generate(2, variant="killer", size=6, level="medium", seed=1)
    assert killers == sudoku.generate(
        2, variant="killer", size=6, level="medium", seed=1, threads=1
    )
    assert sudoku.check_batch(killers) == ["unique", "unique"]
    steps = sudoku.explain(killers[0])
    assert steps is not None
    assert 1.5 < max(step.rating for step in steps) == sudoku.rate(killers[0])
    assert any(step.technique == "cage-combination" for step in steps)
    placed = sorted(placement for step in steps for placement in step.placements)
    assert "".join(str(digit) for _, digit in placed) == sudoku.solve(killers[0])
    assert sudoku.explain(".Shape~3x3") is None
    with pytest.raises(ValueError, match="sizes 4, 6, 8 and 9"):
        sudoku.generate(variant="killer", size=7)
