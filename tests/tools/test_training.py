"""The trainer learns, and a run that is broken off ends as an unbroken one does."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("numpy")
pytest.importorskip("Cython", minversion="3.3")

PROGRAM = """
import sys
from pathlib import Path
from tools.training.__main__ import build_extensions
work = Path(sys.argv[1])
build_extensions(work)
from tools.training import recipes, run

run.STAGES = 3
recipe = recipes.Recipe(9000, {"pisti players=2 pisti_points=12": 1}, blocks=2)
def trained(name):
    model = run.first_model(recipe, 1, None)
    return run.finished(run.Run(recipe, 1, None, None, model), work / name)

whole, stage = trained("whole"), run.Run.train_a_stage
run.Run.train_a_stage = lambda self, _: sys.exit() if self.stages == 2 else stage(self, None)
try:
    trained("broken")
except SystemExit:
    run.Run.train_a_stage = stage
    print("same:", trained("broken").file() == whole.file())
import kozyr
from kozyr.bots import ExpertBot, RandomBot
heir = run.first_model(recipe, 2, whole.file())
narrow = recipes.Recipe(9000, recipe.rules, rate=6e-3)
pupil = run.Run(narrow, 1, None, None, run.first_model(narrow, 3, None), whole.file())
for model in heir, run.finished(pupil, work / "pupil"):
    bots = [ExpertBot(level=4, network=model.file()), RandomBot(seed=1)]
    print(kozyr.arena(kozyr.parse_rules(*recipe.rules), bots, 500, seed=1).mean_returns[0])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="its compiler flags are those of GCC and Clang")
def test_a_resumed_run_is_the_same_and_its_heir_and_pupil_beat_chance(tmp_path):
    lines = subprocess.check_output(
        [sys.executable, "-c", PROGRAM, tmp_path],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"KOZYR_UNOPTIMISED": "1", "OPENBLAS_NUM_THREADS": "1"},
        text=True,
    ).splitlines()
    assert (len(lines), lines[6]) == (12, "same: True")
    assert min(map(float, lines[-2:])) > 4
