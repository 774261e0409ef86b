import numpy as np
import pytest

from mazelens.solver.geometry import length_of
from mazelens.solver.walls.plan import FloorPlan, PlanPixel, WallMaze
from mazelens.solver.walls.routing import gates, nearest_floor, reachable, shortest_route
from training.synthetic import designs, pages, tilings


@pytest.mark.parametrize("seed", range(10))
def test_a_route_keeps_clear_of_walls_and_is_no_longer_than_the_cells_way(seed):
    rng = np.random.default_rng(seed)
    page = pages.plain_page(designs.carve(tilings.squares(7, 8), rng, loops=0.2), 16, wall=3)
    plan = FloorPlan((page.inside > 0.5) & (page.walls < 0.4), page.inside > 0.5, 13)
    start, goal = (nearest_floor(plan, PlanPixel(round(y), round(x))) for x, y in page.route[[0, -1]])
    route = shortest_route(WallMaze(plan, start, goal))
    assert route[[0, -1]].tolist() == [list(start), list(goal)]
    assert length_of(route) <= length_of(page.route) + 1
    for offset in ((0, 2), (2, 0), (0, -2), (-2, 0)):
        rows, columns = np.rint(np.linspace(route[:-1], route[1:], 6).reshape(-1, 2) + offset).astype(int).T
        assert not plan.walls[rows, columns].any()
    assert len(gates(plan)) == 2


def test_two_bridges_may_meet_on_one_pixel():
    floor = np.ones((5, 21), bool)
    floor[:, 6:10] = floor[:, 11:15] = False
    near, between, far = (PlanPixel(2, column) for column in (5, 10, 15))
    plan = FloorPlan(floor, np.ones_like(floor), 5, ((near, between), (between, far)))
    assert shortest_route(WallMaze(plan, PlanPixel(2, 0), PlanPixel(2, 20))) is not None


def test_only_a_bridge_leads_past_a_wall():
    floor = np.ones((9, 40), bool)
    floor[:, 18:22] = False
    start, goal, bridge = PlanPixel(4, 2), PlanPixel(4, 37), (PlanPixel(4, 16), PlanPixel(4, 23))
    plan = FloorPlan(floor, np.ones_like(floor), 9)
    assert shortest_route(WallMaze(plan, start, goal)) is None
    assert reachable(plan, start).sum() == 9 * 18
    bridged = FloorPlan(floor, plan.inside, 9, (bridge,))
    route = shortest_route(WallMaze(bridged, start, goal)).tolist()
    assert route[route.index([4, 16]) + 1] == [4, 23]
