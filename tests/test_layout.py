import ast
import doctest
import importlib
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


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def offenders(paths, forbidden):
    return [(path.name, name) for path in paths for name in imports(path) if re.match(forbidden, name)]


def test_nothing_imports_our_packages_by_a_name_that_a_users_file_could_take():
    assert not offenders(SOURCES, r"(solver|vision|cli|training)\b")


def test_the_solver_knows_no_pictures_and_no_files():
    assert not offenders((ROOT / "solver").rglob("*.py"), r"(mazelens|cv2|PIL|pathlib|os)\b")


def test_vision_imports_only_the_solver():
    assert not offenders((ROOT / "vision").rglob("*.py"), r"mazelens\b(?!\.solver)")


def test_every_public_name_is_there_and_known_to_type_checkers():
    typed = re.findall(r"import (\w+) as \1", (ROOT / "mazelens" / "__init__.py").read_text("utf-8"))
    assert sorted(typed) == sorted(mazelens.__all__)
    assert all(getattr(mazelens, name).__name__ == name for name in typed)


def test_plain_solve_leaves_graphs_workbooks_and_the_web_unloaded():
    script = (
        "import sys, mazelens; mazelens.solve('samples/book-photo.jpg').to_bytes('jpg'); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert "mazelens.mazes.plan" in loaded.stdout.split()
    assert not {"mazelens.solver.walls.tracing", "openpyxl", "pypdfium2", "fastapi"} & set(
        loaded.stdout.split()
    )


@pytest.mark.parametrize("path", [p for p in SOURCES if ">>> " in p.read_text("utf-8")], ids=lambda p: p.stem)
def test_examples_in_docstrings(path):
    parts = [
        part for part in path.relative_to(ROOT).with_suffix("").parts if part not in ("mazelens", "__init__")
    ]
    assert doctest.testmod(importlib.import_module(".".join(["mazelens", *parts]))).failed == 0
