"""The contracts of other people's tools: PyInstaller's and PyTorch's."""

import re
import subprocess
import sys
from array import array
from pathlib import Path

import pytest

import kozyr

PROGRAM = """
import sys, kozyr
from kozyr.bots import EngineBot, ExpertBot
print(EngineBot(sys.argv[1:])(kozyr.Pisti(seed=1).view(0)))
for game in kozyr.Durak(seed=1), kozyr.Pisti(seed=1), kozyr.DostKazigi(seed=1):
    game.push(ExpertBot(seed=1, iterations=50)(game.tracker(game.turn)))
    game.push(game.parse_move(game.legal_moves()[0].label("ru")))
    said = kozyr.describe(game.events(0)[-1], "tr")
    print(ascii([str(game), game.to_svg(), said, kozyr.loads(kozyr.dumps(game)).key()]))
    print(kozyr.playouts(game.rules, 100, seed=1), kozyr.build_info())
"""


def test_a_frozen_program(tmp_path):
    pytest.importorskip("PyInstaller")
    (tmp_path / "cards.py").write_text(PROGRAM, "utf-8")
    freeze = [sys.executable, "-m", "PyInstaller", "--log-level=ERROR", "cards.py"]
    subprocess.run(freeze, cwd=tmp_path, check=True)
    engine = [sys.executable, "-m", "kozyr", "engine", "--bot", "greedy"]
    frozen = subprocess.check_output([tmp_path / "dist" / "cards" / "cards", *engine])
    assert frozen == subprocess.check_output([sys.executable, "cards.py", *engine], cwd=tmp_path)


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


def test_a_tree_search_takes_tensors(torch):
    rules = kozyr.DurakRules()
    layer = torch.nn.Linear(kozyr.feature_layout(rules).size, rules.num_actions + 2)

    def search(convert):
        def evaluator(observations, masks):
            out = layer(torch.frombuffer(observations, dtype=torch.float32).view(len(masks), -1))
            return convert(out[:, 2:].softmax(1)), convert(out[:, :2])

        trees = kozyr.TreeSearch(rules.deal(1), 200, leaves=8, seed=1)
        trees.run(evaluator)
        trees.report(visits=(visits := torch.zeros(1, rules.num_actions)))
        return visits.tolist()

    assert search(lambda tensor: tensor) == search(torch.Tensor.tolist)
    assert sum(search(lambda tensor: tensor)[0]) == 200


def test_a_batch_reads_and_fills_tensors(torch):
    rules = kozyr.PistiRules()
    batch, twin = (kozyr.Batch(rules, 4, seed=1) for _ in range(2))
    masks = torch.zeros(4, rules.num_actions, dtype=torch.bool)
    batch.observe(masks=masks)
    actions = masks.byte().argmax(1)
    batch.step(actions, masks=masks)
    twin.step(array("i", actions.tolist()))
    assert masks[3].nonzero().flatten().tolist() == twin.game(3).legal_moves()
    with pytest.raises(kozyr.KozyrError, match="contiguous"):
        batch.observe(masks=torch.zeros(rules.num_actions, 4, dtype=torch.bool).T)


def test_the_manuals_example(torch):
    page = (Path(__file__).parents[2] / "docs/topics/tree-search.md").read_text("utf-8")
    exec(re.search(r"(?s)```python\n(import torch.*?)```", page)[1], names := {})
    assert [names["batch"].game(slot).ply for slot in range(16)] == [1] * 16
