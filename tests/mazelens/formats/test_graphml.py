from xml.etree import ElementTree

import mazelens
from tests.helpers import LETTERS, WALLS


def graph_of(text, **options):
    root = ElementTree.fromstring(mazelens.read(text.encode(), **options).to_bytes("graphml"))
    nodes = {node.get("id"): {d.get("key"): d.text for d in node} for node in root.iterfind(".//{*}node")}
    edges = [(edge.get("source"), edge.get("target")) for edge in root.iterfind(".//{*}edge")]
    assert {data.get("key") for data in root.iterfind(".//{*}data")} <= {
        k.get("id") for k in root.iterfind("{*}key")
    }
    assert {end for edge in edges for end in edge} == set(nodes)
    return nodes, edges


def test_a_wall_maze_gives_its_junctions():
    nodes, edges = graph_of(WALLS)
    assert (
        sorted(node["kind"] for node in nodes.values()) == ["dead-end"] * 3 + ["junction"] + ["passage"] * 2
    )
    assert len(edges) == 5
    assert [node["start"] for node in nodes.values()].count("true") == 1


def test_a_symbol_maze_gives_its_positions():
    nodes, _ = graph_of(LETTERS, rules="sequence")
    assert {node["cell"] for node in nodes.values() if node["goal"] == "true"} == {"C3"}
