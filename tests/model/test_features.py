"""Features and information keys."""

import random
from array import array
from itertools import takewhile

import numpy as np
import pytest

import kozyr
from support import GAMES, played, positions, random_game


def ranks(*cards):
    return [bool(card) and card.rank == rank for card in cards for rank in range(13)]


def top_run(pile):
    return list(takewhile(lambda card: card.rank == pile[-1].rank, reversed(pile)))


def expected(view):
    """Each segment, worked out from the view's public facts."""
    players, first = view.rules.players, view.seat or 0
    order = [(first + step) % players for step in range(players)]
    sides = order[: len(view.rules.sides)]

    def cards(*sets):
        return [float(card in list(held)) for held in sets for card in range(52)]

    def seats(*sets):
        return [float(seat in chosen) for chosen in sets for seat in order]

    found = {
        "hand": cards(view.hand),
        "unseen": cards(view.unseen),
        "seat": [seat == view.seat for seat in range(players)],
        "turn": seats([view.turn]),
        "dealer": seats([view.dealer]),
        "hand_sizes": [view.hand_sizes[seat] / 8 for seat in order],
        "stock_size": [view.stock_size / 8],
    }
    sample = view.sample(0)
    clauses = sample.to_text().split("; ")
    if isinstance(view, kozyr.PistiView):
        found |= {
            "pile": cards(view.pile),
            "top_card": cards([view.top_card]),
            "bottom_card": cards([view.bottom_card]),
            "captured": cards(*(view.captured[seat] for seat in sides)),
            "pile_size": [view.pile_size / 8],
            "captured_sizes": [view.captured_sizes[seat] / 8 for seat in sides],
            "scores": [view.scores()[seat] / 64 for seat in sides],
            "last_capture": [view.last_capture == seat % len(sides) for seat in sides],
        }
        if view.rules.bluff:
            suspects = sum(len(c.split()) - 1 for c in clauses if c.startswith("suspects"))
            if view.bluffer == view.dealer and view.bottom_card and not view.stock_size:
                held = sample.hand(view.dealer) | [sample.bluff_card]
                suspects += suspects > 0 or view.bottom_card in held
            found |= {
                "bluffer": seats([view.bluffer]),
                "bluff_card": cards([view.bluff_card]),
                "believed": cards(view.believed),
                "believed_sizes": [len(sample.believed & sample.captured[s]) / 8 for s in sides],
                "bottom_suspects": [suspects / 8],
            }
        return found
    if isinstance(view, kozyr.DostKazigiView):
        found |= {
            "table": cards(view.table),
            "piles": cards(*(view.piles[seat] for seat in order)),
            "top_ranks": ranks(*(view.top_cards[seat] for seat in order)),
            "givers": seats(*([view.givers[seat]] for seat in order)),
            "penalties": [view.score_breakdown()[seat] / 64 for seat in order],
        }
        if view.rules.stack_lays:
            found["stack"] = cards(view.stack)
            found["stack_ranks"] = ranks(*[*view.stack[::-1], None, None][:2])
        if view.rules.carry == "run":
            piles = [view.ordered_piles[seat] for seat in order]
            found["runs"] = cards(*map(top_run, piles))
            found["under_ranks"] = ranks(*([None, *p][-1 - len(top_run(p))] for p in piles))
        return found
    unbeaten = [attack for attack, cover in view.table if not cover]
    found |= {
        "exposed": cards(*(view.exposed(seat) for seat in order)),
        "open": cards(unbeaten),
        "to_beat": cards([] if view.taking else unbeaten[:1]),
        "covered": cards([card for pair in view.table if pair[1] for card in pair]),
        "discard": cards(view.discard),
        "trump_card": cards([view.trump_card]),
        "trump": [suit == view.trump for suit in range(4)],
        "attacker": seats([view.attacker]),
        "defender": seats([view.defender]),
        "leader": seats([view.leader]),
        "passed": seats(view.passed),
        "out": seats(view.out),
        "room": [(view.limit - len(view.table)) / 8],
        "taking": [view.taking],
        "trump_shown": [view.trump_shown],
        "first_bout": ["first-bout" in clauses],
        "first_discard": ["first-discard" in clauses],
        "idle_bouts": [np.float32(view.idle_bouts / view.rules.stalemate_bouts)],
    }
    if view.rules.trump_exchange:
        found["exchange_barred"] = [view.exchange_barred]
    if view.rules.attacker_first:
        found["bout_open"] = ["bout-open" in view.to_text()]
    return found


@pytest.mark.parametrize("name", GAMES)
def test_each_named_segment_holds_its_fact(name):
    rng = random.Random(1)
    for game in positions(name, 25):
        view = game.view(rng.choice([None, *range(game.rules.players)]))
        layout, features = kozyr.feature_layout(game.rules), view.encode()
        assert len(features) == layout.size
        found = {segment: list(features[place]) for segment, place in layout.segments.items()}
        assert list(found.items()) == list(expected(view).items())


def test_the_layout_is_pinned():
    layouts = [kozyr.feature_layout(game().rules) for game in GAMES.values()]
    assert [(layout.version, layout.size) for layout in layouts] == [(1, 388), (1, 497), (1, 453)]


def test_features_go_into_the_callers_buffer():
    view = kozyr.Durak(seed=1).view(0)
    out = np.full(497, 9, np.float32)
    assert view.encode(out) is out
    assert array("f", out) == view.encode()
    with pytest.raises(TypeError, match="float32"):
        view.encode(np.zeros(497))
    with pytest.raises(kozyr.KozyrError, match=r"shape \(497,\)"):
        view.encode(out[1:])


@pytest.mark.parametrize("name", GAMES)
def test_information_keys_tell_apart_exactly_what_events_do(name):
    rng, pairs = random.Random(2), set()
    for _ in range(8):
        start = random_game(name, rng)
        for _ in range(40):
            deck = start.deck
            first, second = rng.sample(range(len(deck) - 1), 2)
            deck[first], deck[second] = deck[second], deck[first]
            game = GAMES[name](start.rules, deck=deck, dealer=start.dealer)
            for _ in range(rng.choice([0, 3, 20])):
                if not game.is_over():
                    game.push(game.legal_moves()[-1])
            pairs.add((f"{game.rules} {game.information_key(0)}", repr(game.events(0))))
    keys, events = map(set, zip(*pairs, strict=True))
    assert len(keys) == len(events) == len(pairs) < 8 * 40


def test_an_information_key_recalls_what_a_view_forgets():
    start = kozyr.Pisti.from_position(["2c 3c 9c", "4c 5c 9d"])
    first, second = played(start.copy(), "2c 4c 3c 5c"), played(start.copy(), "3c 4c 2c 5c")
    assert first.view(0) == second.view(0)
    assert first.information_key(0) != second.information_key(0)
