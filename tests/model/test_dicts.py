"""What kozyr hands out for JSON fits docs/schema.json, which is made from `kozyr.dicts`."""

import json
import random
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import kozyr
from support import GAMES, random_rules, random_step, through_json

DOCS = Path(__file__).parents[2] / "docs"
SCHEMA = json.loads((DOCS / "schema.json").read_text(encoding="utf-8"))
RARE = (
    "pisti",
    "pisti players=2 bluff=true",
    "durak players=3 deck_size=24 transfer=true trump_exchange=true show_lowest_trump=true "
    "next_leader=after_fool",
)


def validator(name):
    return Draft202012Validator(SCHEMA | {"$ref": f"#/$defs/{name}"})


def shape(value):
    if isinstance(value, dict):
        return tuple((k, v if k in ("type", "kind") else shape(v)) for k, v in value.items())
    return frozenset(map(shape, value)) if isinstance(value, list) else type(value)


def handed_out(rules, rng):
    match = kozyr.Match(rules, seed=rng.getrandbits(32))
    game, seat = match.game, rng.choice([None, *range(rules.players)])
    yield from (("Event", event) for event in kozyr.from_text(game.to_text()).events(seat))
    update = match.update(seat)
    yield "Update", update
    while not game.is_over():
        mover, move = random_step(game, rng)
        match.push(move, mover)
        yield "MoveDict", move.to_dict()
        yield "ViewDict", game.view(seat).to_dict()
    yield from (("OptionDict", option) for option in rules.describe_options("ru"))
    match.rename(0, "Ada")
    if not match.is_over():
        match.next_game()
        if isinstance(rules, kozyr.DurakRules):
            match.concede(0)
        match.finish() if rng.random() < 0.5 else match.resign(0)
    update = match.update(seat, update["cursor"])
    yield from (("Event", event) for event in update["events"])
    yield "Update", update | {"events": []}


@pytest.fixture(scope="module")
def samples():
    """One of each shape, since validating is slow."""
    rng = random.Random(1)
    tables = [random_rules(name, rng) for name in GAMES for _ in range(8)]
    tables += [kozyr.parse_rules(line) for line in RARE for _ in range(6)]
    found = (sample for rules in tables for sample in handed_out(rules, rng))
    return list({shape(value): (name, value) for name, value in found}.values())


def test_all_of_it_fits(samples):
    for name, value in samples:
        assert through_json(value) == value
        validator(name).validate(value)


def dicts_in(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from dicts_in(item)


def test_the_samples_and_the_docs_have_every_declared_key_and_type(samples):
    declared = set()
    for keys in (part.get("properties", {}) for part in SCHEMA["$defs"].values()):
        kind = keys.get("type", {})
        declared |= {*keys, *kind.get("enum", [kind.get("const")])} - {None}
    met = {word for one in dicts_in([v for _, v in samples]) for word in (*one, one.get("type"))}
    assert declared - met == set()
    docs = " ".join(page.read_text(encoding="utf-8") for page in DOCS.rglob("*.md"))
    assert [word for word in declared if not re.search(rf"`{word}[`(]", docs)] == []


@pytest.mark.parametrize("change", [{"stock": []}, {"turn": "0"}, {"game": "pisti"}])
def test_the_schema_is_strict(change):
    view = kozyr.Durak(seed=1).view(0).to_dict()
    assert [validator("ViewDict").is_valid(one) for one in (view, view | change)] == [True, False]


def test_the_whole_schema_takes_only_kozyrs_dicts():
    whole, update = Draft202012Validator(SCHEMA), kozyr.Match(kozyr.DurakRules()).update(0)
    assert all(map(whole.is_valid, [update, update["view"], update["match"], *update["events"]]))
    assert not any(map(whole.is_valid, [{}, [], 1, update | {"cursor": "1"}]))
