"""Imports run one way, so that the mathematics needs NumPy and nothing else."""

import ast
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "solutions"
TOOLING = {"solutions.figures", "solutions.practice", "solutions.site"}


def imports(path):
    """Each third-party library, and each top-level name of `solutions`, that a file imports."""
    names = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    tops = {".".join(name.split(".")[: 2 if name.startswith("solutions") else 1]) for name in names}
    return tops - sys.stdlib_module_names


@pytest.mark.parametrize(
    "top", sorted(p.name for p in PACKAGE.glob("[a-z]*") if p.suffix != ".typed")
)
def test_imports_run_one_way(top):
    files = [PACKAGE / top] if top.endswith(".py") else (PACKAGE / top).rglob("*.py")
    used = {name for path in files for name in imports(path)} - {f"solutions.{top}"}
    libraries = {name for name in used if name.partition(".")[0] != "solutions"}
    if top == "site":
        assert used - libraries <= TOOLING, "the build machinery knows no machine learning"
    else:
        assert not used & TOOLING
        assert libraries <= ({"numpy", "matplotlib", "cycler"} if top == "figures" else {"numpy"})


def test_the_package_itself_imports_nothing():
    assert len(ast.parse((PACKAGE / "__init__.py").read_text(encoding="utf-8")).body) == 1
