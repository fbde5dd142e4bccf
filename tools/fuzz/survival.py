"""What must hold for anything that a parser accepts, and for any refusal."""

import json
import random
import unicodedata
from xml.etree import ElementTree

import kozyr
from kozyr.bots import GreedyBot

LONGEST_MESSAGE = 1000
LAST_READABLE_PLY = 1_000_000_000
MOVES_PLAYED_ON = 8
# Of the characters that are not printable, a name keeps those that could be some script's own.
NEVER_DRAWN = ("Cc", "Cs", "Zl", "Zp", "Zs")
SOLVER = kozyr.Solver(table_mb=1)  # Shared, so that one position's entries meet the next one.


def check_refusal(error: kozyr.KozyrError) -> None:
    message = str(error)
    assert 0 < len(message) < LONGEST_MESSAGE, message
    assert message.isprintable(), ascii(message)


def check_rules(rules: kozyr.Rules, rng: random.Random) -> None:
    assert kozyr.parse_rules(str(rules)) == type(rules)(**rules.options()) == rules
    assert kozyr.playouts(rules, 2, seed=0).games == 2
    check_game(rules.deal(rng.getrandbits(64)), rng)


def check_match(match: kozyr.Match, rng: random.Random) -> None:
    read = kozyr.loads(kozyr.dumps(match))
    assert (read.games(), read.seed) == (match.games(), match.seed)
    assert json.dumps(read.to_dict()) == json.dumps(match.to_dict())
    _check_plain(str(match))
    if match.game.is_over() and not match.is_over():
        match.next_game(deck=match.game.deck)
    check_game(match.game, rng)


def check_game(game: kozyr.Game, rng: random.Random) -> None:
    """The game survives views, playouts and search, and play leads on to positions that load."""
    game = game.copy(history=True)  # The game itself is closed if resigned.
    _check_view(game, rng.choice([None, *range(game.rules.players)]), rng)
    assert abs(sum(kozyr.playouts(game, 4, seed=0).mean_returns)) < 1e-6
    if not game.is_over():
        _check_search(game)
    for _ in range(MOVES_PLAYED_ON):
        if game.ply <= LAST_READABLE_PLY:
            read = kozyr.from_text(game.to_text())
            assert (read, read.key()) == (game, game.key()), game.to_text()
        if game.is_over():
            break
        assert game.legal_moves(), game.to_text()
        seat = rng.choice([seat for seat in game.awaited if game.legal_moves(seat)])
        game.push(rng.choice(game.legal_moves(seat)), seat)
    read = kozyr.loads(kozyr.dumps(game))
    assert (read, read.history, read.names) == (game, game.history, game.names)
    if rng.random() < 0.2:  # These are slow, and depend little on the position.
        json.dumps(game.events(rng.randrange(game.rules.players)))
        if isinstance(game, kozyr.Durak):
            seats = sorted(seat for place in game.places() for seat in place)
            assert seats == list(range(game.rules.players))
            assert game.epaulettes in (None, 0, 1, 2, 3, 4)
        _check_plain(str(game))
        ElementTree.fromstring(game.to_svg())


def _check_plain(drawing: str) -> None:
    for c in set(drawing) - set("\n \u200c\u200d"):
        category = unicodedata.category(c)
        is_invisible = category == "Cf" and (c in "\xad\u061c" or "\u1800" <= c <= "\uffff")
        assert category not in NEVER_DRAWN, ascii(drawing)
        assert not is_invisible, ascii(drawing)


def _check_view(game: kozyr.Game, seat: int | None, rng: random.Random) -> None:
    view = game.view(seat)
    sample = view.sample(rng.getrandbits(64))
    assert sample.view(seat) == view
    if game.ply <= LAST_READABLE_PLY:
        assert kozyr.from_text(sample.to_text()) == sample
    json.dumps(view.to_dict())
    assert kozyr.playouts(view, 4, seed=0).games == 4
    if seat is not None:
        assert len(view.encode()) == kozyr.feature_layout(game.rules).size


def _check_search(game: kozyr.Game) -> None:
    moves, view = game.legal_moves(), game.view(game.turn)
    assert kozyr.perft(game, 1) == len(moves)
    assert GreedyBot(seed=0)(view) in moves
    assert kozyr.ismcts(view, iterations=8, seed=0).best_move in moves
    if len(game.rules.sides) == 2:
        solution = SOLVER.solve(game, max_nodes=2000)
        assert solution.bounds[0] <= solution.value <= solution.bounds[1]
        position = game.copy()
        for move in solution.line:
            position.push(move)
