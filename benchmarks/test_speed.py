"""pytest-benchmark: kozyr, OpenSpiel's hearts and the slow reference, side by side.

    pytest benchmarks

Each call is timed over 48 positions of one random game, so the rows of a group compare.
"""

import random

import pyspiel
import pytest

import kozyr
import measures
import peers
import reference
from kozyr.bots import ExpertBot

COUNT = 48
REFERENCE_NAMES = {"pisti": "Pisti", "durak": "Durak", "dost-kazigi": "DostKazigi"}
ENGINES = [f"{engine} {name}" for engine in ("kozyr", "reference") for name in peers.GAMES]


def reference_line(name, seed):
    start, moves = peers.kozyr_line(name, seed)
    game = reference.GAMES[REFERENCE_NAMES[name]]({}, [str(card) for card in start.deck])
    return game, [str(move) for move in moves]


class Subject:
    """One engine's game, with the engine's names for the same operations."""

    def __init__(self, label):
        engine, self.name = label.split()
        if engine == "openspiel":
            self.line = peers.hearts_line(1)
            names = "clone", "apply_action", "legal_actions", "returns"
        else:
            self.line = (peers.kozyr_line if engine == "kozyr" else reference_line)(self.name, 1)
            names = "copy", "push", "legal_moves", "scores"
        self.copy, self.push, self.moves, self.score = (
            getattr(type(self.line[0]), n) for n in names
        )
        self.positions = peers.positions_along(self.line, self.copy, self.push)[:COUNT]


@pytest.fixture(params=[*ENGINES, "openspiel hearts"])
def subject(request):
    return Subject(request.param)


@pytest.mark.benchmark(group="move generation")
def test_move_generation(benchmark, subject):
    assert all(benchmark(lambda: list(map(subject.moves, subject.positions))))


@pytest.mark.benchmark(group="copy")
def test_copy(benchmark, subject):
    assert len(benchmark(lambda: list(map(subject.copy, subject.positions)))) == COUNT


@pytest.mark.benchmark(group="scoring")
def test_scoring(benchmark, subject):
    assert len(benchmark(lambda: list(map(subject.score, subject.positions)))) == COUNT


@pytest.mark.benchmark(group="push")
def test_push(benchmark, subject):
    start, moves = subject.line

    def play(state):
        for move in moves[:COUNT]:
            subject.push(state, move)
        return state

    state = benchmark.pedantic(play, setup=lambda: ((subject.copy(start),), {}), rounds=500)
    assert subject.moves(state) != subject.moves(start)


@pytest.mark.benchmark(group="push and pop")
@pytest.mark.parametrize("name", peers.GAMES)
def test_push_and_pop(benchmark, name):
    game, moves = peers.kozyr_line(name, 1)

    def there_and_back():
        for move in moves[:COUNT]:
            game.push(move)
        return [game.pop() for _ in range(COUNT)]

    assert benchmark(there_and_back) == moves[:COUNT][::-1]


@pytest.mark.benchmark(group="perft, depth 4")
def test_perft(benchmark, subject):
    def walk(state, depth):
        if depth == 1:
            return len(subject.moves(state))
        total = 0
        for move in subject.moves(state):
            child = subject.copy(state)
            subject.push(child, move)
            total += walk(child, depth - 1)
        return total

    start = subject.line[0]
    assert benchmark(kozyr.perft if isinstance(start, kozyr.Game) else walk, start, 4) > 20


@pytest.mark.benchmark(group="100 random games, deal included")
@pytest.mark.parametrize("label", [*ENGINES, "openspiel hearts"])
def test_playouts(benchmark, label):
    (engine, name), rng = label.split(), random.Random(1)

    def in_python():
        subject, moves = Subject(label), 0
        title = REFERENCE_NAMES.get(name)
        for _ in range(100):
            if title:
                state = reference.GAMES[title]({}, reference.shuffled_deck(title, {}, rng))
            else:
                state = peers.dealt_hearts(rng)
            while legal := subject.moves(state):
                subject.push(state, rng.choice(list(legal)))
                moves += 1
        return moves

    rules = kozyr.parse_rules(name) if engine == "kozyr" else None
    assert (
        benchmark((lambda: kozyr.playouts(rules, 100, seed=1).moves) if rules else in_python)
        >= 4800
    )


@pytest.mark.benchmark(group="sample")
@pytest.mark.parametrize("name", [*peers.GAMES, "hearts"])
def test_sample(benchmark, name):
    if name == "hearts":
        state, dice = (
            Subject("openspiel hearts").positions[24],
            pyspiel.UniformProbabilitySampler(0, 1),
        )
        assert benchmark(state.resample_from_infostate, 0, dice).history() != state.history()
    else:
        view = Subject(f"kozyr {name}").positions[12].view(0)
        assert benchmark(view.sample, 1).view(0) == view


@pytest.mark.benchmark(group="ISMCTS, 1,000 iterations")
@pytest.mark.parametrize("name", [*peers.GAMES, "hearts"])
def test_ismcts(benchmark, name):
    if name == "hearts":
        state = peers.hearts_line(1)[0]
        assert benchmark(peers.hearts_ismcts(1000).step, state) in state.legal_actions()
    else:
        game = kozyr.parse_rules(name).deal(1)
        assert benchmark(kozyr.ismcts, game.view(game.turn), iterations=1000).iterations == 1000


@pytest.mark.benchmark(group="solve")
@pytest.mark.parametrize("cards", [6, 8])
def test_solve(benchmark, cards):
    games = peers.endgames(cards)
    assert all(benchmark(lambda: [kozyr.solve(game).exact for game in games]))


@pytest.mark.benchmark(group="ExpertBot, 1,000 iterations")
@pytest.mark.parametrize("name", peers.GAMES)
def test_expert(benchmark, name):
    game = kozyr.parse_rules(name).deal(1)
    assert game.is_legal(benchmark(ExpertBot(iterations=1000), game.view(game.turn)))


@pytest.mark.benchmark(group="Batch, a deal and 20 steps of 4,096 games")
@pytest.mark.parametrize("name", peers.GAMES)
def test_batch(benchmark, name):
    rules = kozyr.parse_rules(name)
    actions = measures.recorded_actions(rules, 20)

    def replay():
        batch = kozyr.Batch(rules, measures.BATCH, seed=1, auto_reset=True)
        for step in actions:
            batch.step(step)
        return batch

    assert benchmark(replay).game(0).ply == 20


@pytest.mark.benchmark(group="20 games of other libraries, with observations")
@pytest.mark.parametrize("label", peers.LEARNING_GAMES)
def test_learning_peers(benchmark, label):
    assert benchmark(peers.LEARNING_GAMES[label], 20) >= 20
