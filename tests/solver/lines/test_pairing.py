from itertools import combinations

import numpy as np
import pytest

from mazelens.solver.lines.pairing import Link, best_pairings


def every_pairing(links, begin=0, taken=frozenset()):
    yield frozenset()
    for index in range(begin, len(links)):
        if not taken & (ends := set(links[index][:2])):
            yield from (rest | {index} for rest in every_pairing(links, index + 1, taken | ends))


@pytest.mark.parametrize("seed", range(30))
def test_the_best_pairing_and_the_best_with_each_link_are_those_of_an_exhaustive_search(seed):
    rng = np.random.default_rng(seed)
    alone = rng.uniform(0, 5, rng.integers(1, 10)).tolist()
    links = [
        Link(*pair, rng.uniform(0, 8)) for pair in combinations(range(len(alone)), 2) if rng.random() < 0.4
    ]

    def cost(used):
        return sum(alone) + sum(links[k].cost - alone[links[k].one] - alone[links[k].other] for k in used)

    everything = list(every_pairing(links))
    least = min(map(cost, everything))
    found = best_pairings(alone, links, within=100)
    assert cost(found[0].links) == pytest.approx(least)
    assert all(each.links in everything for each in found)
    assert [each.margin for each in found] == pytest.approx([cost(each.links) - least for each in found])
    for index in range(len(links)):
        best = min(cost(used) for used in everything if index in used)
        assert min(cost(each.links) for each in found if index in each.links) == pytest.approx(best)


def test_pairings_beyond_the_margin_are_left_out():
    assert [each.links for each in best_pairings([5, 5], [Link(0, 1, 1)], within=8)] == [{0}]
