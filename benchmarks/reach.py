"""How far back from the end the solver gets: its time against the cards still unplayed."""

import time
from statistics import median

import kozyr
from kozyr.bots import GreedyBot

# The rules, and the numbers of unplayed cards to try.
SERIES = {
    "durak deck_size=24": range(8, 25, 2),
    "perevodnoy deck_size=24": range(8, 25, 2),
    "durak": range(8, 37, 2),
    "pisti players=2": range(8, 49, 8),
    "pisti": range(8, 49, 8),
    "dost-kazigi players=2": range(8, 49, 4),
    "dost-kazigi teams=true": range(8, 49, 2),
}


def position(rules, cards, seed):
    """Durak: six cards each (fewer below twelve) and the rest in the stock. Otherwise: a deal
    played greedily until that many cards are left."""
    game = rules.deal(seed)
    if rules.name == "durak":
        size, deck = min(cards // 2, 6), game.deck
        hands, stock = [deck[:size], deck[size : 2 * size]], deck[len(deck) - cards + 2 * size :]
        return kozyr.Durak.from_position(hands, game.trump, stock=stock, rules=rules)
    for _ in range(48 - cards):
        game.push(GreedyBot()(game.view(game.turn)))
    return game


def solved(game, limit, **threads):
    """The seconds with a cold table of the default size, and the value if it was found."""
    start = time.perf_counter()
    solution = kozyr.solve(game, max_seconds=limit, **threads)
    return time.perf_counter() - start, solution.value if solution.exact else None


def solving_time(game, limit):
    """The seconds, or infinity past the limit."""
    seconds, value = solved(game, limit)
    return float("inf") if value is None else seconds


def reach(line, deals, limit):
    """The times of some deals for each number of cards, until the median passes the limit."""
    rules, times = kozyr.parse_rules(line), {}
    for cards in SERIES[line]:
        found = []
        for seed in range(deals):
            found.append(solving_time(position(rules, cards, seed), limit))
            if 2 * found.count(float("inf")) > deals:
                return times
        times[cards] = found
        if median(found) > limit / 2.5:  # The next size would only run into the limit.
            break
    return times
