"""Writing GraphML: a wall maze's junction graph, or a symbol maze's positions and moves."""

from collections.abc import Sequence
from typing import Any
from xml.etree import ElementTree

from ..model.base import MazeData
from ..model.walls import WallData
from ..play.boards import board_for

_KEYS = {
    "node": {
        "kind": "string",
        "cell": "string",
        "x": "double",
        "y": "double",
        "start": "boolean",
        "goal": "boolean",
    },
    "edge": {"length": "double", "path": "string"},
}


def to_graphml(mazes: Sequence[MazeData]) -> bytes:
    root = ElementTree.Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for owner, keys in _KEYS.items():
        for name, kind in keys.items():
            ElementTree.SubElement(
                root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": kind}
            )
    for number, maze in enumerate(mazes, 1):
        ways = "undirected" if isinstance(maze, WallData) else "directed"
        graph = ElementTree.SubElement(root, "graph", id=f"maze{number}", edgedefault=ways)
        if isinstance(maze, WallData):
            _add_junctions(graph, f"m{number}n", maze)
        else:
            _add_positions(graph, f"m{number}n", maze)
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _add_junctions(parent: ElementTree.Element, prefix: str, maze: WallData) -> None:
    graph = maze.graph
    for number, node in enumerate(graph.nodes):
        ends = {"start": number == graph.start, "goal": number == graph.goal}
        _add(parent, "node", {"id": f"{prefix}{number}"}, kind=node.kind, x=node.x, y=node.y, **ends)
    for corridor in graph.corridors:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in corridor.path.tolist())
        joins = {"source": f"{prefix}{corridor.first}", "target": f"{prefix}{corridor.second}"}
        _add(parent, "edge", joins, length=corridor.length, path=path)


def _add_positions(parent: ElementTree.Element, prefix: str, maze: MazeData) -> None:
    board = board_for(maze)
    arrivals = [board.opening()]
    numbers = {arrivals[0].state: 0}
    for number, arrival in enumerate(arrivals):
        is_goal = board.is_goal(arrival.state)
        cell = arrival.cell.name if arrival.cell and maze.holds(arrival.cell) else ""
        x, y = arrival.to
        _add(
            parent, "node", {"id": f"{prefix}{number}"}, cell=cell, x=x, y=y, start=number == 0, goal=is_goal
        )
        for move in [] if is_goal else board.options(arrival.state):
            if move.state not in numbers:
                numbers[move.state] = len(arrivals)
                arrivals.append(move)
            _add(parent, "edge", {"source": f"{prefix}{number}", "target": f"{prefix}{numbers[move.state]}"})


def _add(parent: ElementTree.Element, tag: str, attributes: dict[str, str], **data: Any) -> None:
    element = ElementTree.SubElement(parent, tag, attributes)
    for key, value in data.items():
        if isinstance(value, bool):
            value = str(value).lower()
        text = f"{value:.2f}" if isinstance(value, float) else value
        ElementTree.SubElement(element, "data", key=key).text = text
