"""What each network is trained on."""

from dataclasses import dataclass, replace

import kozyr


@dataclass(frozen=True)
class Recipe:
    games: int
    rules: dict[str, int]  # Rules lines, with how often each is played.
    blocks: int = 1  # Of 128 units, in the first layer.
    trace: float = 0.7  # The λ of its λ-returns.
    first_care: float = 0  # The weight in the loss of the chance of coming first.
    rate: float = 2e-3
    exploring: float = 0.03  # The share of the learner's moves that are random, at first.


def _with_variants(name: str, *own: str) -> dict[str, int]:
    shared = ["multi_card=false", "throw_in_after_take=false", "draws=false", "deck_size=24"]
    shared += ["attack_limit=none", "first_discard_limit=5", "trumps=s", "trump_exchange=true"]
    return {name: 30} | {f"{name} {option}": 1 for option in (*shared, *own)}


RECIPES = {
    "durak": Recipe(1_500_000, _with_variants("durak"), rate=1.5e-3),
    "perevodnoy": Recipe(
        2_500_000,
        _with_variants("perevodnoy", "show_transfer=true", "first_bout_transfer=false"),
        rate=1e-3,
    ),
    "durak-table": Recipe(
        3_000_000,
        {
            "durak players=3": 4,
            "durak players=4": 8,
            "durak players=5": 1,
            "durak players=6": 1,
            "durak players=4 teams=true": 2,
            "durak players=6 teams=true": 1,
            "durak players=4 throwers=neighbours": 1,
            "perevodnoy players=3": 2,
            "perevodnoy players=4": 2,
        },
    ),
    "pisti": Recipe(
        3_000_000,
        {
            "pisti": 6,
            "pisti players=2": 6,
            "pisti players=3": 1,
            "pisti teams=false": 1,
            "pisti last_card_pisti=true show_bottom_card=false": 1,
            "pisti players=2 last_card_pisti=true show_bottom_card=false": 1,
        },
        trace=0.5,
    ),
    "dost-kazigi": Recipe(
        3_000_000,
        {
            "dost-kazigi": 10,
            "dost-kazigi players=2": 2,
            "dost-kazigi players=3": 2,
            "dost-kazigi teams=true": 2,
            "dost-kazigi came_from=giver": 1,
        },
        trace=0.6,
        first_care=0.1,
    ),
}


def recipe_for(name: str) -> Recipe:
    """One of the above, or else its game's settings for a short run under those rules alone."""
    if name in RECIPES:
        return RECIPES[name]
    rules = kozyr.parse_rules(name)
    return replace(RECIPES[rules.name], games=500_000, rules={str(rules): 1}, blocks=1, rate=3e-3)
