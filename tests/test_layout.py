import ast
import doctest
import graphlib
import importlib.util
import re
import subprocess
import sys

import pytest

import mazelens
from tests.helpers import ROOT

SOURCES = [
    ROOT / "cli.py",
    *(p for name in ("mazelens", "solver", "vision") for p in (ROOT / name).rglob("*.py")),
]


LAYERS = ["solver", "vision", "model", "play", "reports", "drawing", "formats", "mazes", "pages", "api"]


def module_name(path):
    parts = path.relative_to(ROOT).with_suffix("").parts
    name = ".".join(parts if parts[0] in ("mazelens", "training") else ("mazelens", *parts))
    return name.removesuffix(".__init__")


def imports(path):
    """Every name that a file imports, in full: also inside functions, and for type checking alone."""
    package = module_name(path.with_name("__init__.py")) if path.parent != ROOT else "mazelens"
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def import_graph():
    """Each of our modules, with those that it imports. The package itself imports every public name."""
    files = {module_name(path): path for path in (*SOURCES, *(ROOT / "training").rglob("*.py"))}
    files["mazelens"] = ROOT / "mazelens" / "__init__.pyi"
    return {
        module: {name if name in files else name.rpartition(".")[0] for name in imports(path)} & files.keys()
        for module, path in files.items()
    }


def offenders(paths, forbidden):
    return [(path.name, name) for path in paths for name in imports(path) if re.match(forbidden, name)]


def test_nothing_imports_our_packages_by_a_name_that_a_users_file_could_take():
    assert not offenders(SOURCES, r"(solver|vision|cli|training)\b")


def test_the_solver_knows_no_pictures_and_no_files():
    assert not offenders((ROOT / "solver").rglob("*.py"), r"(mazelens\b(?!\.solver)|(cv2|PIL|pathlib|os)\b)")


def test_vision_imports_only_the_solver():
    assert not offenders((ROOT / "vision").rglob("*.py"), r"mazelens\b(?!\.(solver|vision))")


def test_no_import_goes_round_in_a_circle():
    graph = import_graph()
    assert "mazelens.play.boards" in graph["mazelens.mazes"], "imports inside functions count"
    graphlib.TopologicalSorter(graph).prepare()


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_a_layer_imports_none_above_it(layer):
    paths = [path for path in SOURCES if module_name(path).split(".")[1:2] == [layer]]
    above = "|".join([*LAYERS[LAYERS.index(layer) + 1 :], "collection", "web", "cli"])
    assert paths and not offenders(paths, rf"mazelens\.({above})\b")


@pytest.mark.parametrize("name", ["mazelens.mazelens.pages", "mazelens.tests", "mazelens.training"])
def test_the_checkout_is_no_part_of_the_package(name):
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module(name)


def test_every_public_name_is_there_and_known_to_type_checkers():
    typed = re.findall(r"import (\w+) as \1", (ROOT / "mazelens" / "__init__.pyi").read_text("utf-8"))
    assert sorted(typed) == sorted(mazelens.__all__)
    assert all(getattr(mazelens, name).__name__ == name for name in typed)


def test_plain_solve_leaves_graphs_workbooks_and_the_web_unloaded():
    script = (
        "import sys, mazelens; mazelens.solve('samples/book-photo.jpg').to_bytes('jpg'); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert "mazelens.model.plan" in loaded.stdout.split()
    assert not {"mazelens.solver.walls.tracing", "openpyxl", "pypdfium2", "fastapi"} & set(
        loaded.stdout.split()
    )


@pytest.mark.parametrize("path", [p for p in SOURCES if ">>> " in p.read_text("utf-8")], ids=lambda p: p.stem)
def test_examples_in_docstrings(path):
    assert doctest.testmod(importlib.import_module(module_name(path))).failed == 0
