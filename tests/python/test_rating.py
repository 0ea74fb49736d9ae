"""Deep ratings, and the links of chains."""

import math
import pickle
from pathlib import Path

import pytest

from backtrail import sudoku

HARD = (Path(__file__).parent.parent / "fixtures" / "nested-chains.txt").read_text()


def test_nested_chains_give_a_figure() -> None:
    assert sudoku.rate(HARD) == math.inf
    deep = sudoku.rate_deep(HARD)
    assert deep is not None
    assert deep.diamond <= deep.pearl <= deep.rating
    assert 9.5 < deep.rating < math.inf
    assert sudoku.rate_deep_batch([HARD, "." * 81]) == [deep, None]
    with pytest.raises(ValueError, match="classic 9x9"):
        sudoku.rate_deep("1.....3..4.....2")


def test_a_step_has_links_beside_its_six_fields() -> None:
    steps = sudoku.explain(sudoku.generate(rating=(7, 7.3), seed=1)[0])
    assert steps is not None
    chain = max(steps, key=lambda step: step.rating)
    *_, reason = chain
    assert (len(chain), reason) == (6, chain.reason)
    assert chain.links[0].is_assumed
    assert [link.is_true for link in chain.links[:3]] == [True, False, True]
    assert pickle.loads(pickle.dumps(chain)).links == chain.links
    assert not steps[-1].links
