"""Changes that keep most of a text's structure, so that an input gets past the first checks."""

import json
import random
import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

import seeds

import kozyr

CARDS = [kozyr.Card(index) for index in range(52)]
SPELLINGS = [spelling for card in CARDS for spelling in seeds.spellings(card)]
SMALL = [*"001122334567"]
NUMBERS = [*SMALL, *(str(n + step) for n in (24, 36, 52, 10**9) for step in (-1, 0, 1))]
NUMBERS += [str(2**bits + step) for bits in (4, 8, 16, 31, 32, 63, 64) for step in (-1, 0)]
ODD = [*" \t\r\n\0\x1b\x85\xa0\u200d\u2028\u202e\ufeff\udc80\u0301٣²ﷺİıſK:;,./+-=#>*\"'\\<&{"]
ODD += ["9" * 5000, " " * 3000, "-1", "1e9", "of", "table", "beat:", "transfer:", "show:", "take"]
ODD += [*"TТАс❤\u200b\u200e[]«»", "as", "and", "и", "ve", "'lu", "-ка", "on", "Card", "..."]
ODD += ["exchange", "bluff:", "believe", "challenge", "stack", "add"]
WORDS = "none all neighbours attacker nobody owner giver after_fool before_fool"
WORDS += " turned c d h s pile run no card hand choice next"
VALUES = [*SMALL, *["true", "false"] * 12, *WORDS.split(), "8", "13", "24", "32", "52", "65535"]
VALUES += ["J:255,Td:0,2:9"]
CLAUSES = [
    *("taking", "trump-shown", "first-bout", "first-discard", "turn -", "trump c", "trump h"),
    *("turn N", "dealer N", "ply N", "attacker N", "defender N", "leader N", "position N"),
    *("passed N", "passed N N", "out N", "out N N", "idle-bouts N", "last-capture N"),
    *("pistis N N", "jack-pistis N N", "givers N N", "givers N - N", "givers - N N N"),
    *("table C", "table C/C", "table C/C C", "stock C", "pile C", "captured C / C", "piles C / C"),
    *("known C", "face-down C", "bottom-card C"),
    *("exchange-barred", "bluff-card C", "believed C", "believed C C", "suspects C"),
    *("suspects C C", "stack C", "stack C C C"),
]
LINES = [
    *("kozyr game 1", "kozyr match 1", "game N", "resigned: N", "seed: N", "dealer: N"),
    *("conceded: N", "finished: true"),
    *("leader: N", "result: *", "result: N N", "totals: N N", "moves: C", "N. N>C", "# C", "C"),
    *(r'name N: "\u001b[2J\ud800</text>\n"', "name N: ]]><&", "A title"),
]
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1251", "cp1254"]

_TOKEN = re.compile(r"\w+|\W")
_CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")
_NUMBER = re.compile(r"\b[0-9]+\b")

Change = Callable[[str, random.Random], str]


def decoded(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def _replace_one(pattern: re.Pattern[str], text: str, new: str, rng: random.Random) -> str:
    found = list(pattern.finditer(text))
    start, end = rng.choice(found).span() if found else (0, 0)
    return text[:start] + new + text[end:]


def _filled(template: str, text: str, rng: random.Random) -> str:
    """N becomes a small number, and C a card: either one that the text has, or any."""
    present = _CARD.findall(text)

    def fill(found: re.Match[str]) -> str:
        cards = present if present and rng.random() < 0.5 else CARDS
        return str(rng.choice(SMALL if found[0] == "N" else cards))

    return re.sub(r"\b[NC]\b", fill, template)


def _edit_parts(parts: list[str], new: str, rng: random.Random, first: int = 0) -> list[str]:
    """Insert, replace, remove or move a part, or cut off the rest."""
    at = rng.randint(min(first, len(parts)), len(parts))
    before, part, after = parts[:at], parts[at : at + 1], parts[at + 1 :]
    return rng.choice(
        [
            [*before, new, *part, *after],
            [*before, new, *part, *after],
            [*before, new, *after],
            [*before, *after],
            [*before, *after],
            [*before, *after, *part],
            before,
        ]
    )


def change_token(text: str, rng: random.Random) -> str:
    tokens = _TOKEN.findall(text)
    new = rng.choice(rng.choice([ODD, ODD, NUMBERS, SPELLINGS, tokens or ODD]))
    return "".join(_edit_parts(tokens, rng.choice([new, new, new.upper(), f" {new} "]), rng))


def change_number(text: str, rng: random.Random) -> str:
    return _replace_one(_NUMBER, text, rng.choice(rng.choice([SMALL, NUMBERS])), rng)


def respell_card(text: str, rng: random.Random) -> str:
    card = rng.choice(_CARD.findall(text) or ["7h"])
    return text.replace(card, rng.choice(seeds.spellings(kozyr.Card(card))), 1)


def swap_cards(text: str, rng: random.Random) -> str:
    """Two cards change places everywhere, so that none comes to be in two places."""
    first, second = rng.choice(_CARD.findall(text) or ["7h"]), str(rng.choice(CARDS))
    return _CARD.sub(lambda found: {first: second, second: first}.get(found[0], found[0]), text)


def move_card(text: str, rng: random.Random) -> str:
    card = rng.choice(_CARD.findall(text) or ["7h"])
    beside = re.compile(r"(?<=[2-9TJQKA][cdhs])\b|(?<= )-(?=[ ;])")
    rest = text.replace(f" {card}", "")
    return _replace_one(beside, rest, rng.choice(["", " ", " ", "/"]) + card, rng)


def drop_card(text: str, rng: random.Random) -> str:
    return text.replace(" " + rng.choice(_CARD.findall(text) or ["7h"]), "")


def change_option(text: str, rng: random.Random) -> str:
    line = re.search(r"(pisti|durak|dost-kazigi)[^;\n]*", text)
    if line is None:
        return text
    option = rng.choice(list(kozyr.parse_rules(line[1]).options()))
    words = [word for word in line[0].split() if not word.startswith(f"{option}=")]
    words += [f"{option}={rng.choice(VALUES)}"] * (rng.random() < 0.8)
    return text.replace(line[0], " ".join(words), 1)


def change_clause(text: str, rng: random.Random) -> str:
    new = _filled(rng.choice(CLAUSES), text, rng)
    clauses = [clause for clause in text.split("; ") if clause.split()[:1] != new.split()[:1]]
    return "; ".join(_edit_parts(clauses, new, rng, first=2))


def leave_seats_to_follow(text: str, rng: random.Random) -> str:
    """Drop the clauses that only have to agree with the rest."""
    return re.sub(r"; (turn|defender|position|known) [^;\n]*", "", text)


def play_on(text: str, rng: random.Random) -> str:
    try:
        game = kozyr.from_text(text)
    except kozyr.KozyrError:
        game = rng.choice(seeds.recorded_games()).rules.deal(rng.getrandbits(64))
    for _ in range(rng.choice([1, 3, 10, 40])):
        if moves := game.legal_moves():
            game.push(rng.choice(moves))
    return game.to_text()


def mark_captures(text: str, rng: random.Random) -> str:
    """Make some captured cards believed bluffs, and some of those suspects or the bottom card."""
    captures = re.search(r"captured [^;\n]*", text)
    cards = _CARD.findall(captures[0]) if captures else []
    cards = rng.sample(cards, min(len(cards), rng.choice([1, 2, 5, 52])))
    marks = {"believed": cards, "suspects": cards[: rng.randrange(5)]}
    marks |= {"bottom-card": cards[:1]} if rng.random() < 0.3 else {}
    rest = re.sub(rf"; ({'|'.join(marks)}) [^;\n]*", "", text)
    return rest + "".join(f"; {key} {' '.join(some)}" for key, some in marks.items() if some)


def change_line(text: str, rng: random.Random) -> str:
    lines = text.split("\n")
    new = rng.choice([_filled(rng.choice(LINES), text, rng), rng.choice(lines)])
    return "\n".join(_edit_parts(lines, new, rng, first=1))


def change_recorded_position(text: str, rng: random.Random) -> str:
    change = rng.choice(POSITION_CHANGES)
    return re.sub(r"(?<=position: ).*", lambda found: change(found[0], rng), text)


def leave_scores_to_follow(text: str, rng: random.Random) -> str:
    return re.sub(r"(result|totals):.*", "", text)


WORD_CHANGES = [change_token, change_token, change_number, respell_card, swap_cards]
RULES_CHANGES = [change_token, change_number, change_option, change_option]
POSITION_CHANGES = [*WORD_CHANGES, change_option, move_card, drop_card, play_on]
POSITION_CHANGES += [change_clause, change_clause, change_number, leave_seats_to_follow]
POSITION_CHANGES += [mark_captures]
RECORD_CHANGES = [*WORD_CHANGES, change_option, change_line, change_line]
RECORD_CHANGES += [change_recorded_position, leave_scores_to_follow]


def changed(text: str, changes: list[Change], rng: random.Random) -> str:
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        text = rng.choice(changes)(text, rng)
    return text


def _mutator(
    changes: list[Change], read: Callable[[str], object], steps: int
) -> Callable[[bytes, random.Random], bytes]:
    """Half of the inputs are the end of a walk that keeps only the changes that `read` accepts.

    The core gives libFuzzer no coverage to steer by, and this gets far from the seeds without it.
    """

    def mutate(data: bytes, rng: random.Random) -> bytes:
        text = decoded(data)
        if rng.random() < 0.5:
            return changed(text, changes, rng).encode("utf-8", "surrogateescape")
        for _ in range(steps):
            step = changed(text, changes, rng)
            try:
                read(step)
            except kozyr.KozyrError:
                continue
            except Exception:  # A fault: the target must meet it, so that it is reported.
                return step.encode("utf-8", "surrogateescape")
            text = step
        return text.encode("utf-8", "surrogateescape")

    return mutate


of_cards = _mutator(WORD_CHANGES, kozyr.parse_cards, 3)
of_move = _mutator(WORD_CHANGES, kozyr.DurakMove, 3)
of_rules = _mutator(RULES_CHANGES, kozyr.parse_rules, 10)
of_position = _mutator(POSITION_CHANGES, kozyr.from_text, 10)
_of_record_text = _mutator(RECORD_CHANGES, kozyr.loads, 4)


def of_record(data: bytes, rng: random.Random) -> bytes:
    if rng.random() < 0.05:
        text = decoded(data).replace("\n", rng.choice(["\n", "\r\n", "\r"]))
        return text.encode(rng.choice(ENCODINGS), "replace")
    return _of_record_text(data, rng)


def slots(node: Any) -> Iterator[tuple[Any, Any]]:
    """Each container in a tree, with each of its keys."""
    for key in node if type(node) is dict else range(len(node)) if type(node) is list else ():
        yield node, key
        yield from slots(node[key])


def of_events(data: bytes, rng: random.Random) -> bytes:
    """Drops or repeats a part, or gives it another's value, mostly one of its own type."""
    try:
        root = [json.loads(data)]
    except ValueError:
        return b"[0, []]"
    parts = list(slots(root))
    node, key = rng.choice(parts)
    alike = [other[at] for other, at in parts if type(other[at]) is type(node[key])]
    value = rng.choice(rng.choice([alike, alike, [None, -1, 9, 2**40, "As", "", [], {}, True]]))
    if node is not root and rng.random() < 0.2:
        del node[key]
    elif type(node) is list and rng.random() < 0.2:
        node.insert(key, deepcopy(node[key]))
    else:
        node[key] = deepcopy(value)
    return json.dumps(root[0]).encode()
