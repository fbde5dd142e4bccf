"""Each game's options, the presets, and the combinations that are forbidden."""

DEFAULTS = {
    "Pisti": {
        "players": 4,
        "teams": None,  # on when four play
        "last_card_pisti": False,
        "show_bottom_card": True,
        "pisti_points": 10,
        "jack_pisti_points": 20,
        "majority_points": 3,
        "card_points": None,  # pisti.CARD_POINTS
        "bluff": False,
        "jack_on_lone_card": "capture",
        "target": 151,  # matches only
    },
    "Durak": {
        "players": 2,
        "deck_size": 36,
        "transfer": False,
        "first_bout_transfer": True,
        "show_transfer": False,
        "attack_limit": 6,
        "first_discard_limit": None,
        "multi_card": True,
        "throwers": "all",
        "throw_in_after_take": True,
        "draws": True,
        "teams": False,
        "free_order": False,
        "stalemate_bouts": 100,
        "hand_size": 6,
        "trumps": "turned",
        "protected_suit": None,
        "trump_exchange": False,
        "show_lowest_trump": False,
        "redeal_five": False,
        "attacker_first": False,
        "games": None,  # matches only
        "next_leader": "lowest_trump",  # matches only
    },
    "DostKazigi": {
        "players": 4,
        "came_from": "owner",
        "teams": False,
        "penalties": None,  # dost_kazigi.PENALTIES
        "carry": "pile",
        "must_match": "no",
        "deliver": "choice",
        "stack_lays": False,
        "hands": 5,  # matches only
    },
}

# Each preset's game and options.
PRESETS = {
    "podkidnoy": ("Durak", {}),
    "perevodnoy": ("Durak", {"transfer": True}),
    "japanese": ("Durak", {"trumps": "d", "protected_suit": "s"}),
    "dost-kazigi-next-seat": (
        "DostKazigi",
        {
            "carry": "run",
            "must_match": "card",
            "deliver": "next",
            "stack_lays": True,
            "penalties": {str(n): n for n in range(2, 10)}
            | {"3": 30, "T": 10, "J": 20, "Q": 10, "K": 10, "A": 10},
        },
    ),
}


def with_defaults(name, options):
    # A misspelt option would otherwise test the default and pass.
    unknown = set(options) - set(DEFAULTS[name])
    if unknown:
        raise ValueError(f"unknown options: {sorted(unknown)}")
    return DEFAULTS[name] | options


def clashes(name, options):
    """Every pair of options that clash. The one that carries the restriction comes first."""
    rules = with_defaults(name, options)
    team_tables = (4, 6) if name == "Durak" else (4,)
    broken = {("teams", "players"): rules["teams"] and rules["players"] not in team_tables}
    if name == "Durak":
        trumps = rules["trumps"]
        broken |= {
            ("show_transfer", "transfer"): rules["show_transfer"] and not rules["transfer"],
            ("protected_suit", "trumps"): rules["protected_suit"] and trumps == "none",
            ("trump_exchange", "trumps"): rules["trump_exchange"] and trumps != "turned",
            ("show_lowest_trump", "trumps"): rules["show_lowest_trump"] and trumps == "none",
            ("redeal_five", "hand_size"): rules["redeal_five"] and rules["hand_size"] != 6,
            ("attacker_first", "free_order"): rules["attacker_first"] and not rules["free_order"],
        }
    if name == "DostKazigi":
        giver = rules["came_from"] == "giver"
        broken |= {
            ("came_from", "carry"): giver and rules["carry"] == "run",
            ("came_from", "deliver"): giver and rules["deliver"] == "next",
        }
    return [pair for pair, is_broken in broken.items() if is_broken]


def forbidden(name, options):
    """Whether two options clash or the hands do not fit the deck. Single values are not judged."""
    rules = with_defaults(name, options)
    if name == "Durak" and rules["players"] * rules["hand_size"] > rules["deck_size"]:
        return True
    return bool(clashes(name, options))


def checked_rules(name, options):
    if forbidden(name, options):
        raise ValueError(f"forbidden options: {options}")
    return with_defaults(name, options)
