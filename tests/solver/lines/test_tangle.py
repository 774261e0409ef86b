import numpy as np
import pytest

from mazelens.solver.geometry import length_of, resampled
from mazelens.solver.lines.tangle import Tangle, find_crossings
from training.synthetic.tangles_layout import lay_out


def tangle_of(*corners):
    lines = tuple(resampled(np.array(each, float), 1) for each in corners)
    return Tangle(lines, find_crossings(lines, 2), 1)


def joined(tangle):
    return {frozenset(map(tuple, strand.route[[0, -1]].round().tolist())) for strand in tangle.strands}


@pytest.mark.parametrize("step", [1, -1])
def test_a_crossing_goes_through_its_three_pairings_the_smoother_first(step):
    a, b, c, d = (0, 0), (100, 30), (0, 30), (100, 0)
    tangle = tangle_of([a, b], [c, d][::step])
    for pairs in ([(a, b), (c, d)], [(a, d), (c, b)], [(a, c), (b, d)], [(a, b), (c, d)]):
        assert joined(tangle) == set(map(frozenset, pairs))
        tangle = tangle.with_next_pairing(0)


def test_a_closed_loop_is_no_strand_until_a_crossing_joins_it_to_one():
    tangle = tangle_of([(0, 20), (30, 20)], [(20, 0), (60, 0), (60, 40), (20, 40), (20, 0)])
    assert [round(length_of(strand.route)) for strand in tangle.strands] == [30]
    assert [round(length_of(strand.route), -1) for strand in tangle.with_next_pairing(0).strands] == [190]


@pytest.mark.parametrize("seed", range(5))
def test_however_the_crossings_are_paired_each_tip_ends_one_unbroken_strand(seed):
    rng = np.random.default_rng(seed)
    tangle = tangle_of(*lay_out(np.array([(0.0, 0), (400, 400)]), 4, "loops", 2, rng, 0, 1).strands)
    for index in rng.integers(len(tangle.crossings), size=30):
        tangle = tangle.with_next_pairing(index)
    assert sorted(tip for strand in tangle.strands for tip in strand.tips) == sorted(tangle.tips)
    assert max(np.hypot(*np.diff(strand.route, axis=0).T).max() for strand in tangle.strands) <= 2
