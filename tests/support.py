"""Random rules, random play, round trips and the data files, for all the tests."""

import json
import math
import os
import pickle
import random
import subprocess
import sys
from pathlib import Path

import kozyr
import reference

DATA = Path(__file__).parent / "data"
GAMES = {"Pisti": kozyr.Pisti, "Durak": kozyr.Durak, "DostKazigi": kozyr.DostKazigi}
RULES = {"Pisti": kozyr.PistiRules, "Durak": kozyr.DurakRules, "DostKazigi": kozyr.DostKazigiRules}
CARD_NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
# AddressSanitizer reserves its memory at the start, so no later cap binds it.
CAN_CAP_MEMORY = sys.platform == "linux" and "asan" not in os.environ.get("LD_PRELOAD", "")


def read_cases(name):
    return [json.loads(line) for line in (DATA / name).read_text(encoding="utf-8").splitlines()]


def _sometimes(rng, choices):
    return {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.4}


def _point_table(rng):
    keys = rng.sample([*"23456789TJQKA", *CARD_NAMES], rng.randrange(12))
    return {key: rng.choice([0, 1, 2, 7, 255]) for key in keys}


HOUSE_RULES = {
    "Pisti": {"bluff": [True], "jack_on_lone_card": ["pisti", "jack_pisti"]},
    "Durak": {
        "deck_size": range(8, 53, 4),
        "hand_size": [1, 2, 3, 4, 5, 7, 8, 13],
        "trumps": ["none", "none", *"cdhs"],
        "protected_suit": "cdhs",
        "trump_exchange": [True],
        "show_lowest_trump": [True],
        "redeal_five": [True],
        "attacker_first": [True],
    },
    "DostKazigi": {
        "carry": ["run"],
        "must_match": ["card", "hand"],
        "deliver": ["next"],
        "stack_lays": [True],
    },
}


def _durak_options(rng):
    players = rng.choice([2, 2, 3, 4, 4, 5, 6])
    options = _sometimes(
        rng,
        {
            "deck_size": [size for size in (24, 52) if size >= 6 * players],
            "transfer": [True],
            "attack_limit": [None, None, 1, 3, 5],
            "multi_card": [False],
            "throwers": ["neighbours", "neighbours", "attacker", "nobody"],
            "throw_in_after_take": [False],
            "draws": [False],
            "teams": [players in (4, 6)],
            "free_order": [True],
            "stalemate_bouts": [1, 2, 5, 20],
        },
    )
    options |= _sometimes(
        rng, {"first_discard_limit": range(1, (options.get("attack_limit") or 5) + 1)}
    )
    if options.get("transfer"):
        options |= _sometimes(rng, {"first_bout_transfer": [False], "show_transfer": [True]})
    return {"players": players, **options}


def _common_options(name, rng):
    if name == "Durak":
        return _durak_options(rng)
    players = rng.choice([2, 3, 4, 4])
    choices = {"teams": [False, players == 4]}
    if name == "Pisti":
        choices |= {"last_card_pisti": [True], "show_bottom_card": [False]}
        choices |= {"card_points": [_point_table(rng)]}
        for option in ("pisti_points", "jack_pisti_points", "majority_points"):
            choices[option] = [0, 5, 255]
    else:
        choices |= {"came_from": ["giver"], "penalties": [_point_table(rng)]}
    return {"players": players, **_sometimes(rng, choices)}


def random_options(name, rng):
    """Options for the game class of that name, as keyword arguments."""
    options = _common_options(name, rng)
    while True:
        mixed = options | _sometimes(rng, HOUSE_RULES[name])
        if not reference.forbidden(name, mixed):
            return mixed


def random_rules(name, rng):
    return RULES[name](**random_options(name, rng))


def random_game(name, rng):
    rules = random_rules(name, rng)
    return GAMES[name](rules, seed=rng.getrandbits(64), dealer=rng.randrange(rules.players))


def random_step(game, rng):
    """A seat that can move, which in free order need not be on turn, and one of its moves."""
    seat = rng.choice([seat for seat in game.awaited if game.legal_moves(seat)])
    return seat, rng.choice(game.legal_moves(seat))


def push_at_random(game, rng):
    seat, move = random_step(game, rng)
    game.push(move, seat)


def play_at_random(game, rng, moves=math.inf):
    """Plays to the end, or until it has made that many moves."""
    while moves > 0 and not game.is_over():
        push_at_random(game, rng)
        moves -= 1


def positions(name, games, seed=0):
    """Every position of some random games under random options. Each game is one live object."""
    rng = random.Random(f"{name} {seed}")
    for _ in range(games):
        game = random_game(name, rng)
        yield game
        while not game.is_over():
            push_at_random(game, rng)
            yield game


def played(game, moves):
    """The game, after moves written as one string."""
    for move in moves.split():
        game.push(move)
    return game


def finish(game):
    """The game, after the first legal move has been made until it is over."""
    while not game.is_over():
        game.push(game.legal_moves()[0])
    return game


def holding(*games, **settings):
    """A batch with these games in its slots."""
    batch = kozyr.Batch(games[0].rules, len(games), seed=1, **settings)
    for slot, game in enumerate(games):
        batch[slot] = game
    return batch


def pickled(value):
    return pickle.loads(pickle.dumps(value))


def through_json(value):
    return json.loads(json.dumps(value))


def texts(things):
    return {str(thing) for thing in things}


def run_python(*arguments, **environment):
    command = [sys.executable, *arguments]
    done = subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
