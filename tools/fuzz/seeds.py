"""First inputs, made from the tests' data."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import kozyr

DATA = Path(__file__).parents[2] / "tests" / "data"


def stored_positions() -> list[str]:
    paths = sorted(DATA.glob("formats/positions*.txt"))
    return [line for path in paths for line in path.read_text(encoding="utf-8").splitlines()]


@cache
def recorded_games() -> list[kozyr.Game]:
    games, paths = [], [DATA / "games.jsonl", DATA / "house-games.jsonl"]
    for line in "".join(path.read_text(encoding="utf-8") for path in paths).splitlines()[::3]:
        case = json.loads(line)
        rules = getattr(kozyr, f"{case['game']}Rules")(**case["rules"])
        game = getattr(kozyr, case["game"])(rules, deck=case["deck"], dealer=case["dealer"])
        for step in case["steps"]:
            _, seat, _, move = step.split()
            game.push(move, int(seat))
        games.append(game)
    return games


def _cut_short(game: kozyr.Game, ply: int) -> kozyr.Game:
    game = game.copy(history=True)
    while game.ply > ply:
        game.pop()
    return game


def spellings(card: kozyr.Card) -> list[str]:
    names = [card.name(language) for language in ("en", "ru", "tr")]
    loose = [f"{card.rank + 2}{card.suit}", names[1].replace(" ", "-"), names[2].replace(" ", "")]
    return [str(card), card.symbol(), card.symbol("ru"), card.glyph(), *names, *loose]


def cards() -> Iterator[bytes]:
    for card in recorded_games()[0].deck[:12]:
        yield from map(str.encode, [*spellings(card), ", ".join(spellings(card)), str(card.suit)])


def rules() -> Iterator[bytes]:
    yield b"Perevodnoy players = 3"
    yield from map(str.encode, ["переводной дурак", "Dost Kazığı penalties=as:1,kupa kız:2"])
    yield from map(str.encode, ["japanese players=3 trumps=♦", "dost-kazigi-next-seat"])
    yield from (str(game.rules).encode() for game in recorded_games())


def moves() -> Iterator[bytes]:
    legal = [move for line in stored_positions() for move in kozyr.from_text(line).legal_moves()]
    made = {(m.kind, len(str(m))): m for game in recorded_games() for _, m in game.history}
    yield from (str(move).encode() for move in [*legal, *made.values()])


def positions() -> Iterator[bytes]:
    yield from map(str.encode, stored_positions())
    for game in recorded_games():
        for ply in game.ply // 3, game.ply - 5:
            yield _cut_short(game, ply).to_text().encode()


def views() -> Iterator[bytes]:
    for game in recorded_games():
        for ply, seat in (game.ply // 3, 0), (game.ply // 2, None), (game.ply - 5, 1):
            yield _cut_short(game, ply).view(seat).to_text().encode()


def events() -> Iterator[bytes]:
    for game in recorded_games():
        for ply, seat in (5, 0), (game.ply // 2, 1):
            yield json.dumps([seat, _cut_short(game, ply).events(seat)]).encode()


def records() -> Iterator[bytes]:
    for path in sorted(DATA.glob("formats/*-*.txt")):
        yield path.read_bytes()
    for game in recorded_games()[::4]:
        yield kozyr.dumps(_cut_short(game, 6)).encode()
        ending = _cut_short(game, game.ply - 4).copy()
        ending.names = [f"Şükrü & Даша {seat}" for seat in range(game.rules.players)]
        yield kozyr.dumps(ending).encode()
