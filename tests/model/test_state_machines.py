"""Any order of push, pop, copy, view, sample and reloading, against a model made of text."""

import copy
import random

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import kozyr
from support import GAMES, pickled, play_at_random, random_game, random_rules, random_step

SEEDED = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=20,
    stateful_step_count=30,
    suppress_health_check=list(HealthCheck),
)
SEEDS = st.integers(0, 2**64 - 1)
SEATS = st.none() | st.integers(0, 5)
MOVES = st.integers(-2, 3300) | st.integers() | st.sampled_from(kozyr.DurakRules().deal(1).stock)
RELOADS = st.sampled_from(
    [
        copy.deepcopy,
        pickled,
        lambda thing: kozyr.loads(kozyr.dumps(thing)),
    ]
)


class GameMachine(RuleBasedStateMachine):
    """The model is the text of each position on the line, and the moves between them."""

    def __init__(self, name):
        super().__init__()
        self.name = name
        self.left_behind = []

    @initialize(seed=SEEDS)
    def deal(self, seed):
        self.rng = random.Random(seed)
        self.game = random_game(self.name, self.rng)
        self.texts, self.moves = [self.game.to_text()], []

    def go_on_with(self, game, *, history):
        self.left_behind.append((self.game, self.texts[-1], list(self.moves)))
        self.game = game
        if not history:
            self.texts, self.moves = self.texts[-1:], []

    def play(self, seat, move):
        model = kozyr.from_text(self.texts[-1])
        model.push(move, seat)
        self.game.push(move, seat)
        self.texts.append(model.to_text())
        self.moves.append((seat, move))

    @rule(count=st.integers(1, 25))
    def push(self, count):
        for _ in range(count):
            if not self.game.is_over():
                self.play(*random_step(self.game, self.rng))

    @rule(move=MOVES, seat=SEATS)
    def push_anything(self, move, seat):
        mover = self.game.turn if seat is None else seat
        legal = self.game.legal_moves(seat) if (seat or 0) < self.game.rules.players else []
        if isinstance(move, kozyr.Card):
            meant = [found for found in legal if str(found) == str(move)]
        else:
            meant = [found for found in legal if found == move]
        if meant:
            assert self.game.is_legal(move, seat)
            self.play(mover, meant[0])
        else:
            with pytest.raises(kozyr.KozyrError):
                self.game.push(move, seat)

    @rule(count=st.integers(1, 10))
    def pop(self, count):
        for _ in range(min(count, len(self.moves))):
            assert self.game.pop() == self.moves.pop()[1]
            self.texts.pop()
        if not self.moves:
            with pytest.raises(kozyr.NothingToUndoError):
                self.game.pop()

    @rule(history=st.booleans())
    def copy(self, history):
        self.go_on_with(self.game.copy(history), history=history)

    @rule(reload=RELOADS)
    def reload(self, reload):
        self.go_on_with(reload(self.game), history=True)

    @rule()
    def reload_the_position(self):
        self.go_on_with(kozyr.from_text(self.game.to_text()), history=False)

    @rule(seat=SEATS, seed=SEEDS, switch=st.booleans())
    def view_and_sample(self, seat, seed, switch):
        seat = seat and seat % self.game.rules.players
        view = self.game.view(seat)
        assert view == kozyr.from_text(self.texts[-1]).view(seat) == pickled(view)
        sample = view.sample(seed)
        assert (sample.view(seat), hash(sample.view(seat))) == (view, hash(view))
        if switch:
            self.go_on_with(sample, history=False)
            self.texts = [sample.to_text()]

    @rule(since=st.integers(1, 40))
    def poll_events(self, since):
        assert self.game.events(0, since) == self.game.events(0)[since:]

    @invariant()
    def matches_the_model(self):
        assert (self.game.to_text(), self.game.history) == (self.texts[-1], self.moves)

    def teardown(self):
        for game, text, moves in self.left_behind:
            assert (game.to_text(), game.history) == (text, moves)


class MatchMachine(RuleBasedStateMachine):
    """The model is the scores of the deals that were put away, and who resigned."""

    def __init__(self, name):
        super().__init__()
        self.name = name
        self.scores = []
        self.resigned = None

    @initialize(seed=SEEDS)
    def start(self, seed):
        self.rng = random.Random(seed)
        rules = random_rules(self.name, self.rng)
        self.match = kozyr.Match(rules, seed=seed)

    @rule(count=st.sampled_from([1, 30, 300]))
    def push(self, count):
        game = self.match.game
        if self.resigned is not None:
            with pytest.raises(kozyr.IllegalMoveError, match="over"):
                game.push([*game.copy().legal_moves(), 0][0])
        play_at_random(game, self.rng, count if self.resigned is None else 0)

    @precondition(lambda self: self.match.game.ply and self.resigned is None)
    @rule()
    def pop(self):
        self.match.game.pop()
        assert not self.match.is_over()

    @rule()
    def next_game(self):
        last = self.match.game
        if self.match.is_over() or not last.is_over():
            with pytest.raises(kozyr.KozyrError, match="over"):
                self.match.next_game()
        else:
            self.scores.append(last.scores())
            assert self.match.next_game().ply == 0
            last.pop()  # The match no longer depends on it.

    @precondition(lambda self: self.scores and not self.match.is_over())
    @rule(seat=st.integers(0, 1))
    def resign(self, seat):
        self.match.resign(seat)
        self.resigned = seat

    @rule(reload=RELOADS)
    def reload(self, reload):
        other = reload(self.match)
        assert (other.to_dict(), other.game) == (self.match.to_dict(), self.match.game)
        self.match = other

    @invariant()
    def matches_the_model(self):
        game = self.match.game
        scores = self.scores + [game.scores()] * game.is_over()
        assert [line.scores for line in self.match.score_sheet()] == scores
        assert self.match.totals() == [sum(s[n] for s in scores) for n in range(game.rules.players)]
        assert self.match.resigned == self.resigned


@pytest.mark.parametrize("name", GAMES)
def test_a_game_follows_its_model(name):
    run_state_machine_as_test(lambda: GameMachine(name), settings=SEEDED)


@pytest.mark.parametrize("name", GAMES)
def test_a_match_follows_its_model(name):
    run_state_machine_as_test(lambda: MatchMachine(name), settings=settings(SEEDED, max_examples=8))
