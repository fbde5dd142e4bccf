"""Events, awaited seats and the move for a timeout."""

import random

import pytest

import kozyr
from kozyr import Durak, DurakRules
from support import GAMES, play_at_random, played, positions, random_game, through_json

MOVE = "move seat move action kind cards"
COMMON = {"start rules dealer", "deal seat count cards"}
SHAPES = {
    "Pisti": {
        "centre top count cards",
        "bottom card",
        MOVE,
        "capture seat count cards",
        "pisti seat points",
        "pisti seat points caught",
        "sweep seat count cards",
        "sweep seat seats count cards",
        "bluffs_revealed seat seats count cards",
        "score scores returns score_breakdown sides",
        "reveal count cards",
        "bluff_shown seat count cards",
        "bluffs_revealed seat count cards",
        "score scores returns score_breakdown",
    },
    "Durak": {
        "trump card suit",
        "lowest_trump seat card",
        "bout attacker defender limit",
        MOVE,
        f"{MOVE} target",
        f"{MOVE} given taken",
        f"{MOVE} attacker defender limit",
        "discard count cards",
        "pick_up seat count cards",
        "draw seat count cards",
        "out seat",
        "score scores returns fool stalemate",
    },
    "DostKazigi": {
        "centre top count cards",
        f"{MOVE} source destination",
        "penalty seat source destination penalties count cards",
        "score scores returns score_breakdown sides",
        "score scores returns score_breakdown",
    },
}


class Follower:
    """Keeps a table from one seat's events. It knows no rule, only where cards go."""

    def __init__(self, players, deck_size, stack_lays):
        self.held = [set() for _ in range(players)]
        self.sizes = [0] * players
        self.stock = deck_size
        self.centre, self.centre_size, self.top = set(), 0, None
        self.piles = [set() for _ in range(players)]
        self.pile_sizes = [0] * players
        self.table, self.discard, self.out = [], set(), []
        self.bout, self.scores = {}, None
        self.stack = [] if stack_lays else None
        self.bluffer, self.bluff, self.bottom = None, set(), None
        # The bluffs that might be the bottom card, and whether the last move was one.
        self.suspects, self.was_suspect = 0, False

    def follow(self, event):
        kind, seat, cards = event["type"], event.get("seat"), set(event.get("cards", ()))
        if kind in ("deal", "draw", "pick_up"):
            self.held[seat] |= cards
            self.sizes[seat] += event["count"]
        if kind in ("deal", "draw", "centre"):
            self.stock -= event["count"]
        if "limit" in event:
            self.bout = {key: event[key] for key in ("attacker", "defender", "limit")}
        if kind == "centre":
            self.centre, self.centre_size, self.top = cards, event["count"], event["top"]
        elif kind == "move":
            self.move(event, seat, cards)
        elif kind == "bottom":
            self.bottom = event["card"]
        elif kind == "lowest_trump":
            self.held[seat].add(event["card"])
        elif kind == "bluff_shown":
            self.held[seat] -= cards
            self.play(*cards)
        elif kind == "bluffs_revealed":
            self.piles[seat] |= cards
            self.held = [held - cards for held in self.held]
        elif kind in ("capture", "sweep"):
            self.piles[seat] |= cards
            self.pile_sizes[seat] += event["count"]
            self.centre, self.centre_size, self.top = set(), 0, None
        elif kind == "penalty":
            self.centre -= cards
            self.piles = [pile - cards for pile in self.piles]
            self.piles[event["destination"]] |= cards
        elif kind in ("discard", "pick_up"):
            self.table = []
            self.discard |= cards if kind == "discard" else set()
        elif kind == "out":
            self.out.append(seat)
        elif kind == "score":
            self.scores = event["scores"]

    def move(self, event, seat, cards):
        if event["kind"] == "show":
            self.held[seat] |= cards
            return
        if event["kind"] == "exchange":
            self.held[seat] = self.held[seat] - {event["given"]} | {event["taken"]}
        self.held[seat] -= cards
        self.sizes[seat] -= 1 if event["kind"] == "bluff" else len(cards)
        self.bluffer, self.bluff = (seat, cards) if event["kind"] == "bluff" else (None, set())
        if event["kind"] == "beat":
            self.table[self.table.index([event["target"], None])][1] = event["cards"][0]
        elif event["kind"] in ("attack", "transfer"):
            self.table += [[card, None] for card in event["cards"]]
        elif event["kind"] == "stack_stake":
            self.stack.pop()
        elif event["kind"] == "lay" and self.stack is not None:
            self.stack += cards
        elif event["kind"] in ("play", "lay"):
            self.play(*cards)
        self.suspects -= event["kind"] == "challenge" and self.was_suspect
        self.was_suspect = event["kind"] == "bluff" and self.bottom in self.held[seat]
        self.suspects += self.was_suspect

    def play(self, card):
        self.centre.add(card)
        self.centre_size += 1
        self.top = card

    def check(self, view):
        for seat, cards in enumerate(self.held):
            if seat == view["seat"]:
                assert cards == set(view["hand"])
            else:
                assert cards - {self.bottom if self.suspects else None} == set(
                    view["exposed"][seat]
                )
        assert (self.sizes, self.stock) == (view["hand_sizes"], view["stock_size"])
        assert self.scores == (view["scores"] if view["over"] else None)
        if view["game"] == "durak":
            assert (self.table, self.discard) == (view["table"], set(view["discard"]))
            assert sorted(self.out) == view["out"]
            assert view["over"] or self.bout.items() <= view.items()
        elif view["game"] == "pisti":
            assert self.centre == set(view["pile"])
            assert (self.centre_size, self.top) == (view["pile_size"], view["top_card"])
            assert self.bluffer == view.get("bluffer")
            assert self.bluff == {view.get("bluff_card")} - {None}
            for side in view["sides"]:
                assert sum(self.pile_sizes[s] for s in side) == view["captured_sizes"][side[0]]
                taken = set().union(*(self.piles[s] for s in side))
                revealed = set(view["face_down"] if view["over"] else ())
                assert taken - revealed == set(view["captured"][side[0]]) - revealed
        else:
            assert (self.centre, self.stack) == (set(view["table"]), view.get("stack"))
            assert self.piles == [set(pile) for pile in view["piles"]]


def finished(name, games):
    return [game for game in positions(name, games) if game.is_over()]


@pytest.mark.parametrize("name", GAMES)
def test_events_alone_rebuild_the_view(name):
    rng = random.Random(name)
    for game in positions(name, 30, seed=2):
        if game.ply == 0:
            seat, told = rng.choice([None, *range(game.rules.players)]), 0
            stack_lays = game.rules.options().get("stack_lays")
            follower = Follower(game.rules.players, len(game.deck), stack_lays)
        for event in through_json(game.events(seat, since=told)):
            assert (event["index"], event["ply"]) == (told, game.ply)
            follower.follow(event)
            told += 1
        follower.check(game.view(seat).to_dict())


@pytest.mark.parametrize("name", GAMES)
def test_shapes(name):
    events = [event for game in finished(name, 20) for event in game.events(0)]
    assert {tuple(event)[:3] for event in events} == {("index", "ply", "type")}
    shapes = {" ".join([event["type"], *list(event)[3:]]) for event in events}
    in_teams = {shape for shape in SHAPES[name] if {"seats", "sides"} & {*shape.split()}}
    assert shapes | in_teams == COMMON | SHAPES[name]


@pytest.mark.parametrize("name", GAMES)
def test_seats_are_told_the_same_but_for_cards(name):
    for game in finished(name, 6):
        public = game.events(None)
        for seat in range(game.rules.players):
            for mine, everyones in zip(game.events(seat), public, strict=True):
                if mine.get("kind") == "bluff" and mine["seat"] == seat:
                    assert game.rules.move(mine["action"]) == game.rules.move(mine["move"])
                    mine |= {"move": "bluff", "action": None}
                assert mine | {"cards": []} == everyones | {"cards": []}
                assert set(everyones.get("cards", ())) <= set(mine.get("cards", ()))


@pytest.mark.parametrize("name", GAMES)
def test_since_is_a_slice_also_after_undoing(name):
    rng = random.Random(name)
    game = random_game(name, rng)
    for _ in range(60):
        for _ in range(min(game.ply, rng.choice([0, 0, 1, 3]))):
            game.pop()
        play_at_random(game, rng, rng.randrange(4))
        events = game.events(0)
        since = rng.randrange(len(events) + 3)
        assert game.events(0, since=since) == events[since:]


def test_a_composed_game_opens_with_the_seats_view():
    game = Durak.from_position(["6c", "7c 8d"], "h")
    opening = game.view(0).to_dict()
    start, position, *rest = played(game, "6c beat:7c").events(0)
    assert (start["type"], position["type"], position["view"]) == ("start", "position", opening)
    assert [event["type"] for event in rest] == ["move", "move", "discard", "out", "score"]


def test_a_pisti_is_told_with_its_points():
    game = played(kozyr.Pisti.from_position(["Jc 2d", "3c 4c"], pile="Jd"), "Jc")
    assert game.events(1)[-1] == {"index": 4, "ply": 1, "type": "pisti", "seat": 0, "points": 20}


def test_bad_arguments():
    game = Durak(seed=1)
    with pytest.raises(kozyr.KozyrError, match="since"):
        game.events(0, since=-1)
    with pytest.raises(kozyr.PositionError, match="seat"):
        game.events(2)


def test_a_thrower_with_nothing_to_throw_is_awaited():
    rules = DurakRules(players=3, free_order=True)
    game = played(Durak.from_position(["6c 9d", "7c 8d", "Ks"], "h", rules=rules), "6c")
    assert game.awaited == [0, 1, 2]
    assert [game.default_move(seat) for seat in range(3)] == [None, rules.move("take"), None]
    game.push("beat:7c/6c")
    assert game.awaited == [0, 2]
    assert [str(game.default_move(seat)) for seat in (0, 2)] == ["pass", "pass"]


def test_a_timed_out_leader_plays_its_lowest_plain_card():
    assert str(Durak.from_position(["6h 9c 9d Ks", "7c"], "h").default_move()) == "9c"
    assert str(Durak.from_position(["6h 9h", "7c"], "h").default_move()) == "6h"


@pytest.mark.parametrize("name", GAMES)
def test_the_seat_on_turn_always_has_a_default_move(name):
    for game in positions(name, 15):
        assert game.awaited == [] if game.is_over() else game.turn in game.awaited
        for seat in range(game.rules.players):
            move = game.default_move(seat)
            assert move == game.view(seat).default_move()
            assert game.is_legal(move, seat) if move else seat != game.turn
            assert seat in game.awaited or not game.legal_moves(seat)
