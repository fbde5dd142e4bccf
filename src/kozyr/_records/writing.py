"""Writing records."""

import json
import re

from kozyr._base.arguments import expect
from kozyr._base.cards import texts
from kozyr._base.errors import NotationError
from kozyr._base.value import public
from kozyr._language.captions import UNCLEAR, UNPRINTABLE
from kozyr._match.match import Match
from kozyr._model.game import Game
from kozyr._native import written_moves
from kozyr._records.fields import MAX_GAME_MOVES, check_size

_PLAIN_TAG = re.compile(r"[A-Za-z0-9_-]+")


def _field(key: str, words: list[str]) -> str:
    """In lines of at most 88 letters, of which all but the first are indented."""
    text, lines, start = " ".join([f"{key}:", *words]), [], 0
    while len(text) - start > (width := 86 if start else 88):
        end = text.rindex(" ", start, start + width + 1)
        lines.append(text[start:end])
        start = end + 1
    return "\n  ".join([*lines, text[start:]])


def escaped(character: str) -> str:
    """In ASCII, for a quoted name or tag. Only those hold anything else."""
    return json.dumps(character)[1:-1]


def _quoted(name: str) -> str:
    """A JSON string in which letters of any script stay readable, and all else is escaped."""
    text = json.dumps(name, ensure_ascii=False)
    return re.sub(f"{UNPRINTABLE}|{UNCLEAR}", lambda found: escaped(found[0]), text)


def _name_lines(names: tuple[str, ...] | None) -> list[str]:
    return [f"name {seat}: {_quoted(name)}" for seat, name in enumerate(names or ())]


def _tag_lines(tags: dict[str, str]) -> list[str]:
    return [
        f"tag {name if _PLAIN_TAG.fullmatch(name) else _quoted(name)}: {_quoted(value)}"
        for name, value in tags.copy().items()
    ]


def _ending_lines(game: Game, *ways: str) -> list[str]:
    return [f"{way}: {json.dumps(seat)}" for way, seat in game._endings.items() if way in ways]


def _deal_lines(game: Game, in_match: bool = False) -> list[str]:
    position = game._before(0)
    if game.ply - position.ply > MAX_GAME_MOVES:
        raise NotationError(f"a game in a record may have at most {MAX_GAME_MOVES} moves")
    deck = position.deck
    if deck is None:
        lines = [f"position: {position.to_text()}"]
    else:
        lines = [f"dealer: {game.dealer}"]
        named = game._appointed
        if named and in_match:  # Its rules appoint the leader, so only a surprise is worth a line.
            named = position != game.rules._game_type(game.rules, deck=deck, dealer=game.dealer)
        lines += [f"leader: {position.turn}"] * named
        lines.append(_field("deck", texts(deck)))
    result = [str(score) for score in game.scores()] if game.is_over() else ["*"]
    lines += [_field("moves", written_moves(game)), *_ending_lines(game, "conceded")]
    return [*lines, _field("result", result)]


def _readable(kind: str, lines: list[str]) -> str:
    """The record's text. One that is too large to be read back is not written."""
    # It names the oldest format that can hold it, so that older releases read all that they can.
    newer = "tag ", "conceded:", "finished:", *["resigned:"] * (kind == "game")
    version = 2 if any(line.startswith(newer) for line in lines) else 1
    text = "\n".join([f"kozyr {kind} {version}", *lines]) + "\n"
    check_size(len(text), text.count("\n"))
    return text


def game_record(game: Game) -> str:
    game = game._snapshot(history=True)
    rules = [f"rules: {game.rules}"] if game.deck else []
    lines = [*rules, *_name_lines(game.names), *_tag_lines(game.tags), *_deal_lines(game)]
    return _readable("game", lines + _ending_lines(game, "resigned", "finished"))


def match_record(match: Match) -> str:
    match = match._snapshot(history=True)
    lines = [f"rules: {match.rules}"]
    if match.seed is not None:
        lines.append(f"seed: {match.seed}")
    lines += _name_lines(match.names) + _tag_lines(match.tags)
    for number, game in enumerate(match._each_game(), 1):
        lines += ["", f"game {number}", *_tag_lines(game.tags), *_deal_lines(game, True)]
    lines += ["", *_ending_lines(match.game, "resigned", "finished")]
    lines.append(_field("totals", [str(total) for total in match.totals()]))
    return _readable("match", lines)


@public
def dumps(record: Game | Match) -> str:
    """The text of a `record`, which is a game or a match. It holds every hidden card."""
    expect(record, (Game, Match), "the argument of dumps", "a game or a match")
    return match_record(record) if isinstance(record, Match) else game_record(record)
