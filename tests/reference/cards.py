"""Cards are strings such as "Td". Also the few helpers that every game needs."""

RANKS = "23456789TJQKA"
SUITS = "cdhs"


def rank(card):
    return card[0]


def suit(card):
    return card[1]


def height(card):
    return RANKS.index(rank(card))


def ascending(cards):
    return sorted(cards, key=lambda card: (height(card), SUITS.index(suit(card))))


def new_deck(size=52):
    """The `size` highest cards, in ascending order."""
    return [r + s for r in RANKS for s in SUITS][-size:]


def points(cards, values):
    """What the cards are worth in a table keyed by card or rank; a card overrides its rank."""
    return sum(values.get(card, values.get(rank(card), 0)) for card in cards)


def seats_from(first, players):
    """Every seat once, in playing order."""
    return [(first + step) % players for step in range(players)]
