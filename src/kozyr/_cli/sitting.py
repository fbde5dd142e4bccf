"""One person at a terminal, playing a match. All that is printed comes from that seat's view
and events."""

from collections.abc import Callable
from typing import Any

from kozyr._base.errors import KozyrError, NothingToUndoError
from kozyr._cli.advice import Advice
from kozyr._cli.console import ask, refusal, welcome
from kozyr._cli.move_menu import draw_menu, read_move
from kozyr._cli.save_file import SaveFile
from kozyr._cli.seating import seated
from kozyr._cli.typed_commands import command_of
from kozyr._language.captions import harmless
from kozyr._language.phrases import phrase
from kozyr._match.match import Match
from kozyr._match.score_sheet import draw_score_sheet
from kozyr._model.game import Game
from kozyr._model.moves import Move
from kozyr._render.ink import Ink
from kozyr._render.narration import narrate
from kozyr._render.text_picture import draw_text

_HINT_ITERATIONS = 20_000
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "«": "»"}


def _file_name(typed: str) -> str:
    """Without the quotes around it, if it has them."""
    closing = _QUOTES.get(typed[:1])
    if closing and not typed[1:].endswith(closing):
        raise KozyrError(phrase("save.open_quote", text=closing))
    return typed[1:-1] if closing else typed


def _has_choice(game: Game, seat: int) -> bool:
    """Otherwise any pass is made for the player."""
    return any(move.kind != "pass" for move in game.legal_moves(seat))


class _Quit(Exception):
    pass


class Sitting:
    def __init__(
        self, match: Match, seat: int, bot: Callable[[Any], Move], ink: Ink, file: SaveFile | None
    ) -> None:
        self.match, self.seat, self.bot, self.file = match, seat, bot, file
        self.ink = seated(ink, match.names, seat)
        self._told = 0

    def play(self) -> None:
        match = self.match
        print(welcome(match.rules, self.seat, self.ink))
        if match.game.ply:
            self._told = len(match.game.events(self.seat))
        try:
            while not match.is_over():
                self._play_deal()
                self._sum_up()
                if not match.is_over():
                    self._converse("play.next_deal", self._next_deal)
                    if match.is_over():
                        self._sum_up()
        except _Quit:
            if self.file is not None:
                self.file.keep(match)
                print(self.ink.say("save.resume", command=self.file.resume_command()))

    def _sum_up(self) -> None:
        self._tell()
        self._keep()
        print("\n" + draw_score_sheet(self.match, self.ink))

    def _play_deal(self) -> None:
        game = self.match.game
        while self.match.resigned is None:
            self._tell()
            if game.is_over():
                self._show()
                return
            ply = game.ply
            # In free order, a seat off turn is offered its throw-ins before the next bot moves.
            if _has_choice(game, self.seat):
                self._show()
                prompt = "play.move" if game.turn == self.seat else "play.move_or_wait"
                self._converse(prompt, self._move)
                if game.ply != ply:
                    self._keep()  # Ctrl-C may come while a bot thinks.
                print()
            if game.ply == ply and self.match.resigned is None:
                waits = game.turn == self.seat
                game.push("pass" if waits else self._bots_move(game.turn))

    def _bots_move(self, seat: int | None) -> Move:
        return self.bot(self.match._shown_to(self.bot, seat))

    def _tell(self) -> None:
        events = self.match.game.events(self.seat, self._told)
        self._told += len(events)
        for line in narrate(events, self.ink):
            print(line)

    def _show(self) -> None:
        view = self.match.game.view(self.seat)
        print("\n" + draw_text(view._picture(), self.ink))
        if view.legal_moves():
            print(draw_menu(view, self.ink))

    def _keep(self) -> None:
        """Save, if there is a file. A failure is reported, and play goes on."""
        try:
            if self.file is not None:
                self.file.keep(self.match)
        except KozyrError as error:
            print(self.ink.say("save.failed", error=refusal(error, self.ink)))

    def _converse(self, prompt: str, answer: Callable[[str], bool]) -> None:
        """Carry out commands until `answer` accepts a line, or the player resigns or undoes."""
        # Saving here, and not on the way out, also survives Ctrl-C and a closed window.
        self._keep()
        ply = self.match.game.ply
        while self.match.resigned is None and self.match.game.ply == ply:
            typed = ask(self.ink.say(prompt))
            try:
                if not self._command(typed) and answer(typed):
                    return
            except KozyrError as error:
                print(refusal(error, self.ink))

    def _move(self, typed: str) -> bool:
        game = self.match.game
        if not typed:
            if game.turn == self.seat:
                print(self.ink.say("play.type_move"))
            return game.turn != self.seat
        game.push(read_move(game.view(self.seat), typed, self.ink.language), self.seat)
        return True

    def _next_deal(self, typed: str) -> bool:
        if typed:
            print(self.ink.say("play.deal_over"))
            return False
        print()
        self.match.next_game()
        self._told = 0
        return True

    def _command(self, typed: str) -> bool:
        word, _, rest = typed.partition(" ")
        match "save" if command_of(word) == "save" else command_of(typed):
            case "help":
                print(self.ink.say("play.help", moves=phrase(f"help.{self.match.rules.name}")))
            case "undo":
                self._undo()
            case "table":
                self._show()
            case "hint":
                advice = Advice(self.match.tracker(self.seat), _HINT_ITERATIONS, 0)
                print(*advice.lines(self.ink), sep="\n")
            case "score":
                print(draw_score_sheet(self.match, self.ink))
            case "save":
                self._save(_file_name(rest.strip()))
            case "resign":
                self.match.resign(self.seat)
            case "quit":
                raise _Quit
            case _:
                return False
        return True

    def _undo(self) -> None:
        """Back to the player's last choice in this deal."""
        game = self.match.game
        game._refuse_if_closed()
        for made, (seat, move) in reversed([*enumerate(game.history)]):
            if seat == self.seat and _has_choice(game._before(made), seat):
                while game.ply > made:
                    game.pop()
                self._told = len(game.events(seat))
                print(self.ink.say("play.undone", move=move._label()))
                return
        raise NothingToUndoError(phrase("console.no_undo"))

    def _save(self, name: str) -> None:
        file = SaveFile(name, self.file.comments if self.file else None) if name else self.file
        if file is None:
            raise KozyrError(phrase("save.no_name"))
        if self.file is not None and file.path == self.file.path:
            file = self.file
        file.write(self.match)
        self.file = file
        print(self.ink.say("save.saved", file=harmless(file.name)))
