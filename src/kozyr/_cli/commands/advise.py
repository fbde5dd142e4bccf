"""`kozyr advise`: follow a deal at a real table, with the expert's hints."""

import argparse
import os

from kozyr._base.arguments import number_in
from kozyr._base.errors import KozyrError, NothingToUndoError
from kozyr._cli import console
from kozyr._cli.advice import Advice
from kozyr._cli.game_argument import add_game_argument, rules_of
from kozyr._cli.move_menu import draw_menu
from kozyr._cli.seating import default_names, seated
from kozyr._cli.table_entry import Dealing, Entry, Playing, Showing, Sitter
from kozyr._cli.typed_commands import command_of
from kozyr._language.phrases import phrase
from kozyr._model.view import View
from kozyr._native import checked_seed
from kozyr._notation.position_text import view_from_text
from kozyr._records.fields import located
from kozyr._records.lines import numbered_lines
from kozyr._records.start_file import read_start
from kozyr._render.narration import narrate
from kozyr._render.text_picture import draw_text
from kozyr._search.sampling import Budget
from kozyr._tracking.tracker import Tracker


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)
    parser.add_argument("--seat", type=int, help="your seat (default: 0, or that of the line)")
    console.add_language_argument(parser)
    parser.add_argument("--iterations", type=int, default=100_000, help="a hint; default 100000")
    parser.add_argument("--seed", type=int, default=0, help="fixes the hints (default 0)")


class _Adviser:
    def __init__(self, sitter: Sitter, view: View | None, iterations: int, seed: int) -> None:
        self.sitter, self.iterations, self.seed = sitter, iterations, seed
        self.entries: list[Entry] = [
            Playing(sitter, Tracker.from_view(view)) if view else Dealing(sitter)
        ]

    def follow(self) -> None:
        if isinstance(first := self.entries[0], Playing):
            self._show(first)
        while not (isinstance(now := self.entries[-1], Playing) and now.tracker.view.is_over()):
            typed = console.ask(now.prompt())
            if command_of(typed) == "quit":
                return
            try:
                self._obey(typed)
            except KozyrError as error:
                print(console.refusal(error, self.sitter.ink))

    def _obey(self, typed: str) -> None:
        sitter = self.sitter
        match command_of(typed):
            case "help":
                print(sitter.ink.say("advise.help", moves=phrase(f"help.{sitter.rules.name}")))
            case "table":
                now = self.entries[-1]
                self._show(now.before if isinstance(now, Showing) else self._playing())
            case "hint":
                lines = self._advice(self._playing()).lines(sitter.ink)
                print(*lines, sep="\n")
            case "undo":
                if len(self.entries) == 1:
                    raise NothingToUndoError(phrase("console.no_undo"))
                self.entries.pop()
                if isinstance(now := self.entries[-1], Playing):
                    self._show(now)
            case _:
                self.entries.append(now := self.entries[-1].after(typed))
                if isinstance(now, Playing):
                    events = now.tracker._state.events()
                    print(*narrate(events, sitter.ink), sep="\n")
                    self._show(now)

    def _playing(self) -> Playing:
        if not isinstance(now := self.entries[-1], Playing):
            raise KozyrError(phrase("advise.answer_first"))
        return now

    def _advice(self, now: Playing) -> Advice:
        return Advice(now.tracker, self.iterations, self.seed)

    def _show(self, now: Playing) -> None:
        view, ink = now.tracker.view, self.sitter.ink
        print("\n" + draw_text(view._picture(), ink))
        if view.legal_moves():
            print(draw_menu(view, ink))
            label = ink.write(self._advice(now).moves[0]._label())
            print(ink.strong(ink.say("advise.hint")), label)


def run(args: argparse.Namespace) -> int:
    text = " ".join(args.game)
    view = view_from_text(text) if ";" in text else None
    if os.path.isfile(text):
        with open(text, "rb") as file, located(text):
            if not isinstance(start := read_start(numbered_lines(file, None), None), View):
                raise KozyrError(phrase("position.no_clause", name="seat"))
        view = start
    if view and (view.seat is None or args.seat not in (None, view.seat)):
        raise KozyrError(phrase("position.one_seat"))
    rules = view.rules if view else rules_of(args)
    seat = number_in((view.seat if view else args.seat) or 0, "--seat", 0, rules.players - 1)
    ink = seated(console.ink_for(args.language), default_names(rules.players, seat), seat)
    sitter = Sitter(rules, seat, ink)
    iterations = Budget(args.iterations, None, 1).iterations
    adviser = _Adviser(sitter, view, iterations, checked_seed(args.seed))
    print(console.welcome(rules, seat, ink))
    adviser.follow()
    return 0
