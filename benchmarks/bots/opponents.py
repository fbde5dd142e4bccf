"""Players to measure the expert against: a released expert, and simple styles of Durak."""

import sys
from pathlib import Path

import kozyr
from kozyr.bots import EngineBot, ExpertBot, GreedyBot, IsmctsBot


def released_expert(site: Path, seconds: float, *level: str) -> EngineBot:
    """The expert of the kozyr that is installed in `site`."""
    engine = Path(__file__).with_name("released_engine.py")
    bot = EngineBot(["env", f"PYTHONPATH={site}", sys.executable, engine, *level], seconds=seconds)
    vars(bot)["checkpoint_name"] = (
        f"{site.parent.name} {seconds} {level}"  # A release never changes.
    )
    return bot


class DealOnly:
    """A bot that is not told how the match stands."""

    uses_history = True

    def __init__(self, bot: ExpertBot) -> None:
        self.bot = bot

    def __call__(self, tracker: kozyr.Tracker) -> kozyr.Move:
        tracker.match = None
        return self.bot(tracker)


class Style:
    """Greedy but for one habit, and it solves the ending of a game for two."""

    def __call__(self, view: kozyr.DurakView) -> kozyr.Move:
        if view.rules.players == 2 and not view.stock_size:
            solution = kozyr.solve(view.sample(0), max_nodes=300_000)
            if solution.bounds[0] >= 0:
                return solution.best_move
        greedy = GreedyBot()(view)
        return self.habit(view, greedy) if view.stock_size else greedy

    def habit(self, view: kozyr.DurakView, greedy: kozyr.DurakMove) -> kozyr.Move:
        raise NotImplementedError


class Hoarder(Style):
    """Takes sooner than spend a trump."""

    def habit(self, view: kozyr.DurakView, greedy: kozyr.DurakMove) -> kozyr.Move:
        spends = greedy.kind == "beat" and any(card.suit == view.trump for card in greedy.cards)
        return view.rules.move("take") if spends else greedy


class Miser(Style):
    """Spends no ace, and no trump above the ten, to beat a card or to throw one in."""

    def habit(self, view: kozyr.DurakView, greedy: kozyr.DurakMove) -> kozyr.Move:
        dear = any(
            str(card)[0] in ("JQKA" if card.suit == view.trump else "A") for card in greedy.cards
        )
        return view.default_move() if dear and view.table else greedy


class Pairer(Style):
    """Leads the plain rank that it has most of, all at once."""

    def habit(self, view: kozyr.DurakView, greedy: kozyr.DurakMove) -> kozyr.Move:
        leads = [] if view.table else view.legal_moves()
        plain = [move for move in leads if all(card.suit != view.trump for card in move.cards)]
        return min(plain, key=lambda move: (-len(move.cards), min(move.cards)), default=greedy)


def mixed(view: kozyr.DurakView) -> kozyr.Move:
    """One of four styles for a whole deal, by its trump suit."""
    return (GreedyBot(), Hoarder(), Pairer(), IsmctsBot(iterations=1000))[view.trump](view)
