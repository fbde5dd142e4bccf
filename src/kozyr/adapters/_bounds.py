"""Bounds that the libraries ask for in advance. They always hold, but few deals come near."""

from kozyr import Card, DostKazigiRules, DurakRules, PistiRules, Rules

_PLAYS = 48


def most_points(rules: Rules) -> int:
    """No side's score is higher."""
    if isinstance(rules, PistiRules):
        table = rules.card_points
        # A pişti uses up two cards.
        extra = rules.majority_points + 26 * max(rules.pisti_points, rules.jack_pisti_points)
    elif isinstance(rules, DostKazigiRules):
        table, extra = rules.penalties, 0
    else:
        return 1
    cards = map(Card, range(52))
    return extra + sum(table.get(str(card), table.get(str(card.rank), 0)) for card in cards)


def return_range(rules: Rules) -> tuple[float, float]:
    """The least and the most that a seat's return can be."""
    whole = float(most_points(rules))
    share = whole / (len(rules.sides) - 1)
    return (-share, whole) if isinstance(rules, PistiRules) else (-whole, share)


def most_moves(rules: Rules) -> int:
    """No game is longer."""
    if not isinstance(rules, DurakRules):
        return _PLAYS
    # Only a discard, a draw or a seat going out restarts the count towards a stalemate.
    restarts = rules.deck_size // 2 + rules.deal(0).stock_size + rules.players
    # A bout has at most a move for each card, a show and a take, with the others' passes between.
    bout = (rules.deck_size + 3) * rules.players
    return (restarts + 1) * rules.stalemate_bouts * bout
