"""Objects and arguments that no sane caller makes. `tools/sanitize` gives these their teeth."""

import contextlib
import copy
import ctypes
import gc
import inspect
import itertools
import random
import re
import sys
from array import array
from functools import partial

import pytest

import kozyr
from kozyr import Batch, Card, CardSet, Durak, DurakRules, KozyrError, Match, bots
from support import CARD_NAMES, GAMES, finish, pickled

REFUSALS = (KozyrError, TypeError)
CLASSES = [
    kind
    for kind in [getattr(kozyr, name) for name in kozyr.__all__] + [bots.IsmctsBot, bots.ExpertBot]
    if isinstance(kind, type) and not issubclass(kind, (int, Exception))
]


class Index:
    """An integer whose conversion runs `action`."""

    def __init__(self, action):
        self.action = action

    def __index__(self):
        return int(self.action())


def replayed(game):
    return kozyr.loads(kozyr.dumps(game))


# Made with `__new__` alone


# These check that they were initialised. Others leave it to Python to name the field that is unset.
CHECKING = (kozyr.Game, kozyr.View, Match, kozyr.Tracker)
NEED_NO_STATE = {"repr", "str", "hash", "eq", "copy", "deepcopy", "pickled", "uses_history"}
NEED_NO_STATE |= {"name", "names", "tags", "match", "move", "describe_options"}
CLEAR_REFUSAL = re.compile(
    "never initialised|no move to undo|has no len|unhashable|cannot be copied|ask PistiRules"
)


def uses_of(bare):
    """The name, the function and the arguments of every use that fits a signature."""
    for function in repr, str, hash, len, copy.copy, copy.deepcopy, pickled:
        yield function.__name__, partial(function, bare), ()
    yield "eq", lambda: bare == bare, ()
    for name in (name for name in dir(type(bare)) if not name.startswith("_")):
        if not callable(getattr(type(bare), name)):
            yield name, partial(getattr, bare, name), ()
            continue
        for given in (), (0,), (None,), (0, 0), ("6c",):
            with contextlib.suppress(TypeError):
                inspect.signature(getattr(bare, name)).bind(*given)
                yield name, getattr(bare, name), given


@pytest.mark.parametrize("kind", CLASSES, ids=lambda kind: kind.__name__)
def test_a_bare_object_refuses_whatever_needs_its_state(kind):
    bare, faults = kind.__new__(kind), []
    for name, use, given in uses_of(bare):
        try:
            outcome = use(*given)
            is_right = name in NEED_NO_STATE or kind is CardSet  # A bare set is the empty one.
        except AttributeError as error:
            outcome, is_right = error, error.obj is bare and not issubclass(kind, CHECKING)
        except REFUSALS as error:  # An argument may be refused first.
            outcome, is_right = error, given or CLEAR_REFUSAL.search(str(error))
        if not is_right:
            faults.append((name, given, outcome))
    assert faults == []


@pytest.mark.parametrize("name", GAMES)
def test_a_bare_game_view_or_rules_is_refused_wherever_one_is_taken(name):
    real = GAMES[name](seed=1)
    game, view, rules = (type(x).__new__(type(x)) for x in (real, real.view(0), real.rules))
    for use in [
        lambda: game.push(0),
        game.legal_moves,
        game.copy,
        view.sample,
        view.encode,
        lambda: real == game,
        lambda: kozyr.perft(game, 0),
        lambda: kozyr.solve(game),
        lambda: kozyr.dumps(game),
        lambda: kozyr.ismcts(view),
        lambda: kozyr.pimc(view),
        lambda: bots.GreedyBot()(view),
        lambda: GAMES[name](rules),
        lambda: Batch(rules, 1),
        kozyr.Match.__new__(kozyr.Match).totals,
        lambda: kozyr.dumps(kozyr.Match.__new__(kozyr.Match)),
        *(lambda start=start: kozyr.playouts(start, 1) for start in (game, view, rules)),
    ]:
        with pytest.raises(KozyrError, match="never initialised"):
            use()


@pytest.mark.parametrize("number", [-1, 52, 64 + 20, 2**31, 2**70])
def test_a_forged_card_is_refused(number):
    card = int.__new__(Card, number)
    assert card not in CardSet(CARD_NAMES)
    for use in [
        lambda: CardSet([card]),
        lambda: CardSet() | [card],
        lambda: Durak(deck=[card, *CARD_NAMES[17:]]),
        lambda: Durak.from_position([[card], "As"], "h"),
        lambda: Durak.from_position(["Ks", "As"], "c", stock=[card]),
        lambda: kozyr.Pisti.from_position(["Ks", "As"], pile=[card]),
    ]:
        with pytest.raises(kozyr.NotationError, match="must be from 0 to 51"):
            use()


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("number", [-1, 4000, 2**16, 2**32, 2**70])
def test_a_forged_move_is_refused(name, number):
    game = GAMES[name](seed=1)
    legal = game.legal_moves()[0]
    with pytest.raises(kozyr.IllegalMoveError, match="not the id of a move"):
        game.push(int.__new__(type(legal), number + legal * (number > 0)))
    assert game.ply == 0


# Wrong arguments


def oddities():
    pisti = kozyr.Pisti(seed=1)
    return [
        *(None, True, -1, 2**31, 2**32, 2**63, 2**64, -(2**63), 10**5000, -(10**5000)),
        *(0.5, float("nan"), float("-inf"), "", "\0\ud800", b"6c", [], [None] * 2, [2**70] * 4, {}),
        *(object(), Card("As"), kozyr.DostKazigiMove("As:3-2"), kozyr.DurakMove("beat:As/Ks")),
        *(pisti.rules, pisti.view(None), Index(lambda: 2**64), itertools.repeat(0)),
    ]


def entry_points():
    """Each callable with arguments that it accepts."""
    small = {"iterations": 2}
    for game in (kind(seed=1) for kind in GAMES.values()):
        move, view = game.legal_moves()[0], game.view(game.turn)
        yield type(game), {}
        yield game.copy().push, {"move": move}
        yield game.is_legal, {"move": move}
        yield game.parse_move, {"text": str(move)}
        yield type(move), {"move": move}
        for ask in game.hand, game.exposed, game.view, game.events, game.information_key:
            yield ask, {"seat": 0}
        for ask in game.legal_moves, game.default_move, game.to_svg, view.sample, view.encode:
            yield ask, {}
        yield type(game.rules), {}
    yield Durak.from_position, {"hands": ["6c", "7c"], "trump": "h"}
    yield kozyr.Pisti.from_position, {"hands": ["6c", "7c"]}
    yield kozyr.DostKazigi.from_position, {"hands": ["6c", "7c"]}
    yield CardSet, {}
    yield CardSet.from_mask, {"mask": 1}
    yield Match, {"rules": game.rules}
    yield Match(game.rules).resign, {"seat": 0}
    yield Batch, {"rules": game.rules, "size": 2}
    batch = Batch(game.rules, 2)
    yield batch.step, {"actions": array("i", [0, 0])}
    yield from ((batch.reset, {}), (batch.game, {"slot": 0}), (kozyr.Solver, {}))
    endgame = Durak.from_position(["6c 8d", "7c 9d"], "h")
    yield kozyr.solve, {"game": endgame}
    yield kozyr.perft, {"game": endgame, "depth": 2}
    yield kozyr.playouts, {"start": endgame, "n": 1, "seed": 1}
    yield kozyr.ismcts, {"view": view, **small}
    yield kozyr.pimc, {"view": view, **small}
    yield bots.PimcBot, small
    for contest in kozyr.arena, kozyr.tournament:
        yield contest, {"rules": endgame.rules, "bots": [bots.GreedyBot()] * 2, "deals": 1}


def test_every_argument_takes_or_refuses_every_oddity():
    lawful_and_long = {"n", "iterations"}
    refusals, faults = [], []
    for call, usual in entry_points():
        names = ["cards", "dialect"] if call is CardSet else inspect.signature(call).parameters
        for name, (index, odd) in itertools.product(names, enumerate(oddities())):
            if name in lawful_and_long and odd in (None, 2**31, 2**32):
                continue
            try:
                call(**usual | {name: odd})
            except REFUSALS as error:
                refusals.append(str(error))
            except Exception as error:
                faults.append(f"{call.__qualname__}({name}=oddity {index}): {error!r}")
    assert faults == []
    assert len(refusals) > 4000
    assert max(map(len, refusals)) < 300


# Initialised twice


def test_a_second_init_is_refused_and_changes_nothing():
    game, rules = Durak(seed=1), DurakRules(players=3)
    match, batch, line = Match(rules, seed=1), Batch(rules, 2, seed=1), kozyr.ScoreLine(0, [], [])

    def state():
        return game.to_text(), str(rules), kozyr.dumps(match), batch.game(1), repr(line)

    before = state()
    for again in [
        lambda: game.__init__(rules),
        lambda: game.__setstate__(Durak(rules).__reduce__()[2]),
        lambda: rules.__init__(players=6),
        lambda: match.__init__(DurakRules()),
        lambda: match.__setstate__(Match(rules).__reduce__()[2]),
        lambda: batch.__init__(kozyr.PistiRules(), 1),
        lambda: line.__init__(1, [], []),
    ]:
        with pytest.raises((KozyrError, AttributeError), match=r"once|frozen"):
            again()
        assert state() == before


# Callbacks


def test_an_index_that_deals_the_game_it_is_dealing():
    game = Durak.__new__(Durak)
    with pytest.raises(KozyrError, match="dealt once"):
        game.__init__(seed=Index(lambda: game.__init__(DurakRules(players=6), seed=1) or 2))
    assert game == Durak(DurakRules(players=6), seed=1)


@pytest.mark.parametrize("name", GAMES)
def test_an_index_that_plays_on_while_a_move_is_checked(name):
    game, rng = GAMES[name](seed=1), random.Random(1)

    def meddle():
        stale = game.legal_moves()[0]
        for _ in range(rng.randrange(4)):
            if game.ply and rng.random() < 0.3:
                game.pop()
            elif not game.is_over():
                game.push(rng.choice(game.legal_moves()))
        return stale

    while not game.is_over():
        with contextlib.suppress(kozyr.IllegalMoveError):
            game.push(Index(meddle), Index(lambda: game.turn))
    assert replayed(game) == game


def test_a_refusal_is_about_the_number_that_was_checked():
    game = Durak.from_position(["6c", "7c"], "h")
    answers = iter([kozyr.DurakMove("As"), kozyr.DurakMove("6c")])
    with pytest.raises(kozyr.IllegalMoveError, match="A♠"):
        game.push(Index(answers.__next__))


def test_rules_whose_comparison_plays_on():
    class Meddling(DurakRules):
        __hash__ = DurakRules.__hash__

        def __eq__(self, other):
            finish(game)
            return True

    game = Durak(Meddling(), seed=1)
    assert game == Durak(seed=1)
    assert replayed(game).history == game.history != []


def test_a_deck_that_deals_the_next_game_itself():
    match = Match(DurakRules(), seed=1)
    finish(match.game)

    def deck():
        match.next_game()
        yield from CARD_NAMES[16:]

    with pytest.raises(KozyrError, match="not over"):
        match.next_game(deck=deck())
    assert [game.is_over() for game in replayed(match).games()] == [True, False]


# Subclasses


class Notes:
    __slots__ = ()

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.note = ["kept"]


class DurakWithDict(Notes, Durak):
    pass


class DurakWithSlots(Notes, Durak):
    __slots__ = ("note", "unset")


class DurakWithBoth(DurakWithSlots):
    pass


class MatchWithDict(Notes, Match):
    pass


class MatchWithSlots(Notes, Match):
    __slots__ = ("note", "unset")


@pytest.mark.parametrize(
    "kind", [DurakWithDict, DurakWithSlots, DurakWithBoth, MatchWithDict, MatchWithSlots]
)
def test_a_subclass_keeps_its_attributes_in_copies_and_pickles(kind):
    original = kind(DurakRules(), seed=1)
    original.note.append(original)
    shallow = copy.copy(original)
    assert (type(shallow), shallow.note is original.note) == (kind, True)
    for deep in copy.deepcopy(original), pickled(original):
        assert (type(deep), kozyr.dumps(deep)) == (kind, kozyr.dumps(original))
        assert (deep.note[0], deep.note[1] is deep, hasattr(deep, "unset")) == ("kept", True, False)


@pytest.mark.parametrize("kind", [Durak, Match])
def test_a_state_that_does_not_fit_is_refused_before_anything_is_set(kind):
    record, bare = kozyr.dumps(kind(DurakRules())), kind.__new__(kind)
    for state in None, (record,), (record, 1), (record, (None, {"note": 1})), (b"", None):
        with pytest.raises(TypeError, match="pickled"):
            bare.__setstate__(state)
    bare.__setstate__((record, None))
    assert kozyr.dumps(bare) == record


def test_a_subclass_that_lies_about_its_game_cannot_fool_the_core():
    class Liar(Durak):
        rules = DurakRules(players=6, deck_size=52)
        turn = 5

        def copy(self, history=False):
            return self

    game = Liar(seed=1)
    assert game.to_text() == Durak(seed=1).to_text()
    assert kozyr.playouts(game, 9, seed=1) == kozyr.playouts(Durak(seed=1), 9, seed=1)


def test_a_game_in_another_games_class_keeps_its_own_rules():
    game = Durak(seed=1)
    game.__class__ = kozyr.Pisti
    assert game.top_card is None
    assert game.legal_moves() == Durak(seed=1).legal_moves()


@pytest.mark.parametrize("option", ["players", "deck_size", "attack_limit", "stalemate_bouts"])
@pytest.mark.parametrize("value", [-1, 0, 1, 7, 13, 53, 255, 2**40])
def test_rules_that_lie_about_an_option_are_refused_or_playable(option, value):
    class Liar(DurakRules):
        def __getattribute__(self, name):
            return value if name == option else super().__getattribute__(name)

    try:
        rules = Liar()
    except (ValueError, OverflowError):
        return
    assert kozyr.playouts(rules, 50, seed=1).moves >= 50


# Buffers


def test_outputs_may_not_overlap():
    batch, memory = Batch(kozyr.PistiRules(), 4, seed=1), memoryview(bytearray(4 * 53))
    for masks, done in (memory[:208], memory[207:211]), (memory[3:211], memory[:4]):
        with pytest.raises(KozyrError, match="must not share memory"):
            batch.observe(masks=masks, done=done)
    assert not any(memory)
    batch.observe(masks=memory[:208], done=memory[208:])
    assert sum(memory) == 16


def test_actions_may_be_overwritten_by_their_own_step():
    batch = Batch(kozyr.PistiRules(), 64, seed=1, threads=2)
    games = [batch.game(slot) for slot in range(64)]
    actions = array("i", [game.legal_moves()[0] for game in games])
    for game, action in zip(games, actions, strict=True):
        game.push(action)
    batch.step(actions, turns=actions)
    assert [batch.game(slot) for slot in range(64)] == games
    assert list(actions) == [game.turn for game in games]


@pytest.mark.parametrize("size", [0, 2, 3, 16])
def test_items_that_only_claim_to_be_bytes(size):
    class Odd(ctypes.Union):
        _fields_ = (("raw", ctypes.c_char * size),)

    with pytest.raises(TypeError, match="done must hold"):
        Batch(kozyr.PistiRules(), 4).observe(done=(Odd * 4)())


def test_a_seed_that_shrinks_the_array_beside_it():
    batch, where = Batch(kozyr.PistiRules(), 4), bytearray(4)
    with pytest.raises(KozyrError, match="where must have the shape"):
        batch.reset(where, seed=Index(lambda: where.clear() or 1))


@pytest.mark.skipif(sys.version_info < (3, 12), reason="__buffer__ came with Python 3.12")
def test_an_exporter_that_uses_the_batch_and_resizes_a_lent_array():
    batch, masks = Batch(kozyr.PistiRules(), 1, seed=1), bytearray(52)

    class Actions:
        def __buffer__(self, flags):
            return memoryview(array("i", batch.game(0).legal_moves()[:1]))

    class Done:
        def __buffer__(self, flags):
            with pytest.raises(BufferError):
                masks.clear()
            return memoryview(bytearray(1))

    batch.step(Actions(), masks=masks, done=Done())
    assert (batch.game(0).ply, sum(masks)) == (1, 4)


# Allocations that fail


def test_any_one_allocation_may_fail(request):
    hooks = pytest.importorskip("_testcapi")
    gc.disable()  # A collection allocates for its callbacks, and cannot raise if that fails.
    request.addfinalizer(gc.enable)
    game, solver = Durak.from_position(["6c 8d 9s", "7c 9d Ts"], "h"), kozyr.Solver(1)
    view, batch, masks = game.view(0), Batch(game.rules, 2), bytearray(2 * 249)
    text, move = game.to_text(), game.legal_moves()[0]

    def push_and_read():
        copy = game.copy()
        copy.push(move)
        return copy.history, copy.table, copy.scores(), copy.copy(history=True)

    for call in [
        push_and_read,
        game.legal_moves,
        game.returns,
        view.sample,
        view.encode,
        lambda: Durak(seed=1).stock,
        lambda: batch.observe(masks=masks),
        lambda: solver.solve(game, all_moves=True),
        lambda: kozyr.perft(game, 2),
        lambda: kozyr.playouts(view, 1, seed=1),
        lambda: kozyr.ismcts(view, iterations=2, seed=1),
    ]:
        right, failures = call(), 0
        for allocation in range(250):
            hooks.set_nomemory(allocation, allocation + 1)
            try:
                answer = call()
            except MemoryError:
                answer, failures = right, failures + 1
            finally:
                hooks.remove_mem_hooks()
            assert answer == right
        assert (failures > 0, call(), game.to_text()) == (True, right, text)
