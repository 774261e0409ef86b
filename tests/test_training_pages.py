import numpy as np
import pytest

from training import walls_data


@pytest.mark.parametrize("shard", [0, walls_data.VARIED_END, walls_data.HARD_END])
def test_a_seed_always_gives_the_same_page_and_its_walls_lie_inside(shard):
    for seed in shard * walls_data.PAGES_A_SHARD + np.arange(8):
        page, again = walls_data.training_page(seed), walls_data.training_page(seed)
        assert page.pixels.shape == (walls_data.SIDE, walls_data.SIDE, 3)
        assert np.array_equal(page.pixels, again.pixels) and np.array_equal(page.walls, again.walls)
        assert not ((page.walls > 0.9) & (page.inside < 0.5)).any()
