"""The state that kozyr's objects give to pickle, as JSON that can be mutated and restored.

The pickle machine itself runs any code, so it is left out. A tree may call only what kozyr's own
`__reduce__` methods name.
"""

import copyreg
import json
import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import mutation
from seeds import DATA, recorded_games, stored_positions

import kozyr

ODD_VALUES = [None, True, -1, 0, 7, 2**31, 2**64, 10**400, 0.5, 1e308, float("nan"), "", "{0.x}"]
ODD_VALUES += [[], [[]], ["7h"], {"tuple": []}, {"dict": []}, {"dict": [["__class__", 1]]}]

_restorers: dict[str, Callable[..., Any]] = {}


class MalformedError(Exception):
    """JSON that describes no state."""


def _tree(value: Any) -> Any:
    if type(value) in (type(None), bool, int, float, str):
        return value
    if type(value) is list:
        return [_tree(item) for item in value]
    if type(value) is tuple:
        return {"tuple": _tree(list(value))}
    if type(value) is dict:
        return {"dict": [_tree(list(pair)) for pair in value.items()]}
    restorer, args, state = (*value.__reduce__(), None)[:3]
    name = getattr(restorer, "__qualname__", repr(restorer))
    if restorer is copyreg.__newobj__:
        name, restorer, args = f"blank {args[0].__name__}", partial(restorer, args[0]), args[1:]
    _restorers[name] = restorer
    return {"call": name, "args": _tree(list(args)), "state": _tree(state)}


def restore(tree: Any) -> Any:
    """Do what pickle would."""
    match tree:
        case list():
            return [restore(item) for item in tree]
        case {"tuple": list(items)}:
            return tuple(restore(items))
        case {"dict": list(pairs)} if all(type(p) is list and len(p) == 2 for p in pairs):
            return dict(restore(pairs))
        case {"call": str(name), "args": list(args), "state": state} if name in _restorers:
            return _restore_object(name, restore(args), restore(state))
        case dict():
            raise MalformedError
    return tree


def _restore_object(name: str, args: list[Any], state: Any) -> Any:
    # Pickle alone would take these steps, and none of them reaches kozyr.
    if "methodcaller" in name and not (args and isinstance(args[0], kozyr.Game)):
        raise MalformedError
    value = _restorers[name](*args)
    if state is None:
        assert not name.startswith("blank"), f"{value!r} works without its state"
        return value
    if not hasattr(value, "__setstate__"):
        raise MalformedError
    value.__setstate__(state)
    return value


def _samples() -> Iterator[Any]:
    yield from (kozyr.Card("7h"), kozyr.Rank("T"), kozyr.Suit("h"), kozyr.CardSet("6c Ah"))
    for path in sorted(DATA.glob("formats/*-*.txt")):
        yield kozyr.loads(path.read_bytes())
    yield from (game.rules for game in recorded_games()[::8])
    for game in map(kozyr.from_text, stored_positions()):
        yield from (game, game.view(None), game.view(0), game.view(game.rules.players - 1))
        yield from game.legal_moves()[:2]
        for move in "2c", "Kh":
            try:
                game.parse_move(move)
            except kozyr.IllegalMoveError as error:
                yield error
    ending = kozyr.from_text("durak; hands 9s Jc / 9d Qd; trump h")
    yield from (kozyr.solve(ending, all_moves=True), kozyr.playouts(ending, 2, seed=0))
    yield from (kozyr.Solver(1), kozyr.perft_breakdown(ending, 2))


_TREES = [_tree(sample) for sample in _samples()]


def seeds() -> Iterator[bytes]:
    return (json.dumps(tree).encode() for tree in _TREES)


def mutate(data: bytes, rng: random.Random) -> bytes:
    try:
        root = [json.loads(data)]
    except ValueError:
        return json.dumps(rng.choice(_TREES)).encode()
    slots = list(mutation.slots(root))
    texts = [(node, key) for node, key in slots if type(node[key]) is str]
    node, key = rng.choice(texts if texts and rng.random() < 0.4 else slots)
    old = node[key]
    if key == "call":
        node[key] = rng.choice(sorted(_restorers))
    elif type(old) is str and rng.random() < 0.7:
        node[key] = mutation.changed(old, mutation.RECORD_CHANGES, rng)
    elif type(old) is list and rng.random() < 0.7:
        node[key] = rng.choice([old[1:], old[:-1], old[::-1], [*old, rng.choice(ODD_VALUES)]])
    else:
        node[key] = rng.choice(rng.choice([ODD_VALUES, ODD_VALUES, _TREES]))
    return json.dumps(root[0]).encode()
