"""Other packages' extension modules, built against the installed kozyr."""

import hashlib
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kozyr

pytest.importorskip("Cython")
pytest.importorskip("setuptools")

ROOT = Path(__file__).parents[2]
PACKAGE = Path(kozyr.__file__).parent
# An editable install has no .pxd files of its own.
DECLARATIONS = ROOT / "cython" / "kozyr" if PACKAGE == ROOT / "src" / "kozyr" else PACKAGE


def python(folder, *arguments):
    paths = [os.environ.get("PYTHONPATH", "")]
    paths += [str(DECLARATIONS.parent)] * (DECLARATIONS != PACKAGE)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths), "CFLAGS": "-O1"}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def output(folder, *arguments):
    done = python(folder, *arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    shutil.copytree(ROOT / "examples" / "cython_solver", folder, dirs_exist_ok=True)
    output(folder, "setup.py", "build_ext", "--inplace")
    return folder


def ending(rules, seed):
    game, rng = rules.deal(seed), random.Random(seed)
    while game.stock_size or sum(game.hand_sizes) > 6:
        game.push(rng.choice(game.legal_moves()))
        if game.is_over():
            game = rules.deal(rng.getrandbits(64))
    return game


@pytest.mark.parametrize(
    "line",
    [
        "pisti",
        "durak",
        "dost-kazigi teams=true",
        "pisti bluff=true",
        "japanese",
        "dost-kazigi-next-seat teams=true",
    ],
)
def test_the_example_solver_agrees_with_solve(example, line):
    endings = [ending(kozyr.parse_rules(line), seed) for seed in range(20)]
    script = """
import sys, kozyr, small_solver
print(*(small_solver.value(kozyr.from_text(text)) for text in sys.argv[1:]))
"""
    values = output(example, "-c", script, *(game.to_text() for game in endings)).split()
    assert list(map(int, values)) == [kozyr.solve(game).value for game in endings]
    assert len(set(values)) > 1


@pytest.mark.parametrize("changed", ["layout", "position_bytes"])
def test_another_layout_is_refused_at_import(example, changed):
    script = f"""
import kozyr
info = kozyr.build_info()
info[{changed!r}] += 8
kozyr.build_info = lambda: info
import small_solver
"""
    error = python(example, "-c", script).stderr.splitlines()[-1]
    assert re.fullmatch(r"ImportError: this module was built for .*: rebuild it .*", error)


def test_the_supported_names_and_fields(tmp_path):
    shutil.copy(Path(__file__).parent / "api_user.pyx", tmp_path)
    output(tmp_path, "-m", "Cython.Build.Cythonize", "-3", "-i", "api_user.pyx")
    assert output(tmp_path, "-c", "import api_user; api_user.check()").split() == ["ok"] * 8


def test_a_changed_struct_needs_a_new_layout_version():
    """After a change, raise LAYOUT_VERSION in dispatch/tagged.pxd and the digest with it."""
    digests = {2: "0e43533eab9bbf9b", 3: "34e369768c1443c3"}
    structs = {}
    for file in sorted(DECLARATIONS.rglob("*.pxd")):
        code = re.sub(r"#.*", "", file.read_text(encoding="utf-8"))
        for name, fields in re.findall(r"(?m)^cdef (?:struct|union) (\w+):((?:\n .*)+)", code):
            structs[name] = fields.split()
    words = ["Rng", "Tagged"]
    for word in words:  # The list grows by the fields of each struct that it names.
        words += structs.pop(word, [])
    assert {"Stock", "PointTable", "DurakRules"} <= set(words)
    digest = hashlib.sha256(" ".join(words).encode()).hexdigest()[:16]
    assert digest == digests[kozyr.build_info()["layout"]]


def test_a_c_extension_imports_the_table(tmp_path):
    shutil.copy(Path(__file__).parent / "extension.c", tmp_path)
    script = """
import kozyr, setuptools
module = setuptools.Extension("extension", ["extension.c"], include_dirs=[kozyr.get_include()])
setuptools.setup(name="extension", ext_modules=[module])
"""
    output(tmp_path, "-c", script, "build_ext", "--inplace")
    moves = output(tmp_path, "-W", "ignore", "-c", "import extension; print(extension.moves)")
    assert int(moves) == kozyr.playouts(kozyr.DurakRules(), 100, seed=1).moves


def test_the_example_evaluator_beats_the_greedy_bot(tmp_path):
    shutil.copytree(ROOT / "examples" / "cython_evaluator", tmp_path, dirs_exist_ok=True)
    output(tmp_path, "setup.py", "build_ext", "--inplace")
    script = "import hand_evaluator; print(hand_evaluator.against_greedy(100, 300))"
    assert float(output(tmp_path, "-c", script)) > 0.1


def test_a_policy_and_a_sampler_in_cython(tmp_path):
    shutil.copy(Path(__file__).parent / "callback_user.pyx", tmp_path)
    output(tmp_path, "-m", "Cython.Build.Cythonize", "-3", "-i", "callback_user.pyx")
    script = """
import kozyr, callback_user
game, batch = kozyr.Durak(seed=1), kozyr.Batch(kozyr.DurakRules(), 1)
sampler = kozyr.Sampler(game.view(0), function=callback_user.sampler)
print(len({sampler.sample(seed).key() for seed in range(5)}))
batch[0] = game
batch.finish(callback_user.policy)
while not game.is_over():
    game.push(game.legal_moves()[-1])
print(batch.game(0).key() == game.key())
"""
    assert output(tmp_path, "-c", script).split() == ["1", "True"]
