"""Imports and cimports run one way, and shared code names no game."""

import ast
import graphlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PYTHON, CORE = ROOT / "src" / "kozyr", ROOT / "cython" / "kozyr"
# Each may use only itself and those before it.
PYTHON_LAYERS = (
    "_version", "_language", "_base", "_native", "_kernels_baseline", "_kernels_bmi2",
    "_lanes_avx2", "_lanes_avx512", "_lanes_neon", "_render", "_model", "_notation", "_tracking",
    "_match", "_games", "_records", "_search", "_engines", "bots", "_arena", "dicts", "__init__",
    "adapters", "_cli", "__main__",
)  # fmt: skip
CORE_LAYERS = (
    "base", "simd", "games", "dispatch", "api", "notation", "observation", "tracking",
    "search", "learning", "_native", "bindings",
)  # fmt: skip
# A game, a match or a view is pickled as its text, so its pickling methods call upward.
PICKLING = {
    ("_model.game", "_records"),
    ("_match.match", "_records"),
    ("_model.view", "_notation.position_text"),
}


def name_of(path, root):
    return ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")


def imported(node):
    """Every kozyr module that running the code can import, inside its functions too."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names if alias.name.startswith("kozyr"))
    elif isinstance(node, ast.ImportFrom) and node.module.startswith("kozyr"):
        for alias in node.names:
            path = PYTHON.parent.joinpath(*node.module.split("."), alias.name)
            is_module = path.is_dir() or any(path.parent.glob(f"{path.name}.py*"))
            yield f"{node.module}.{alias.name}" if is_module else node.module
    for child in ast.iter_child_nodes(node):
        yield from imported(child)


def python_graph():
    graph = {}
    for path in PYTHON.rglob("*.py"):
        user = name_of(path, PYTHON)
        used = {m.partition(".")[2] or "__init__" for m in imported(ast.parse(path.read_bytes()))}
        graph[user] = {module for module in used if (user, module) not in PICKLING}
    return graph


def core_sources(folder=""):
    return {name_of(p, CORE): p.read_text("utf-8") for p in (CORE / folder).rglob("*.px[di]")}


def core_graph():
    cimport = re.compile(r"(?m)^(?:from|cimport) kozyr\.(\S+)(?: cimport| as|$)")
    return {name: set(cimport.findall(text)) for name, text in core_sources().items()}


@pytest.mark.parametrize(
    ("graph", "layers"), [(python_graph(), PYTHON_LAYERS), (core_graph(), CORE_LAYERS)]
)
def test_nothing_uses_a_later_layer_or_another_game_or_goes_in_a_circle(graph, layers):
    edges = [(user.split("."), used.split(".")) for user in graph for used in graph[user]]
    assert len(edges) > 200
    assert [(a, b) for a, b in edges if layers.index(a[0]) < layers.index(b[0])] == []
    among_games = [(a, b) for a, b in edges if a[0] == b[0] and a[0].endswith("games")]
    assert [(a, b) for a, b in among_games if a[1] != b[1]] == []
    graphlib.TopologicalSorter(graph).prepare()


def test_only_the_dispatch_and_the_public_faces_use_a_game():
    users = {
        user
        for graph in (python_graph(), core_graph())
        for user, used in graph.items()
        if any(module.lstrip("_").startswith("games.") for module in used)
    }
    faces = "games.", "_games.", "dispatch.", "bindings.python.games.", "api", "__init__"
    assert [user for user in users if not user.startswith(faces)] == []


def test_shared_code_does_not_switch_on_the_game():
    switch = re.compile(r"Position is |kind [=!]= (PISTI|DURAK|DOST)|name [=!]= \"(pis|dur|dos)")
    files = [*CORE.rglob("*.p[xy][dix]"), *PYTHON.rglob("*.py")]
    texts = {str(path): path.read_text("utf-8") for path in files}
    switching = [name for name, text in texts.items() if switch.search(text)]
    assert str(CORE / "dispatch" / "any_game.pxd") in switching
    assert [name for name in switching if not texts[name].startswith("# Generated")] == []


@pytest.mark.parametrize(
    "folder", [*CORE_LAYERS[:4], *CORE_LAYERS[5:10], "bindings/c", "bindings/wasm"]
)
def test_only_the_bindings_touch_python(folder):
    python = re.compile(r"cpython|Py_|\bPy[A-Z]|with gil|^(def|import|cdef class) ", re.MULTILINE)
    assert [name for name, text in core_sources(folder).items() if python.search(text)] == []
