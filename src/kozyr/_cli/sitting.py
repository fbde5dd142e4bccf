"""One person at a terminal, playing a match. All that is printed comes from that seat's view
and events."""

from __future__ import annotations

from collections.abc import Callable

from kozyr._base.captions import harmless
from kozyr._base.errors import KozyrError
from kozyr._base.ink import Ink
from kozyr._cli.console import ask, refusal
from kozyr._cli.move_menu import draw_menu, read_move
from kozyr._cli.save_file import SaveFile
from kozyr._engine.match import Match
from kozyr._engine.moves import Move
from kozyr._engine.narration import narrate
from kozyr._engine.phrasing import Phrasing
from kozyr._engine.text_picture import draw_text
from kozyr._engine.view import View

_HELP = """\
Type a move's number, or the move:
{}
Or a command:
  table        show the table again
  score        show the score sheet
  save [FILE]  save now, and from then on at every turn
  resign       give up the match
  quit         leave"""
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "«": "»"}


def _file_name(typed: str) -> str:
    """Without the quotes around it, if it has them."""
    closing = _QUOTES.get(typed[:1])
    if closing and not typed[1:].endswith(closing):
        raise KozyrError(f"the file's name starts with a quote, so it must end with {closing}")
    return typed[1:-1] if closing else typed


class _Quit(Exception):
    pass


class Sitting:
    def __init__(
        self, match: Match, seat: int, bot: Callable[[View], Move], ink: Ink, file: SaveFile | None
    ) -> None:
        self.match, self.seat, self.bot, self.ink, self.file = match, seat, bot, ink, file
        self._told = 0

    def play(self) -> None:
        match = self.match
        print(f"{self.ink.strong(str(match.rules))}: you are seat {self.seat}. Type help for help.")
        if match.game.ply:
            self._told = len(match.game.events(self.seat))
        try:
            while not match.is_over():
                self._play_deal()
                self._tell()
                self._keep()
                print(f"\n{match}")
                if not match.is_over():
                    self._converse("Enter for the next deal> ", self._next_deal)
                    if match.is_over():
                        self._tell()
                        self._keep()
                        print(f"\n{match}")
        except _Quit:
            if self.file is not None:
                self.file.keep(match)
                print(f"Saved. Go on with: {self.file.resume_command()}")

    def _play_deal(self) -> None:
        game = self.match.game
        while self.match.resigned is None:
            self._tell()
            if game.is_over():
                self._show()
                return
            kinds = {move.kind for move in game.view(self.seat).legal_moves()}
            ply = game.ply
            # In free order, a seat off turn is offered its throw-ins before the next bot moves.
            if kinds - {"pass"}:
                self._show()
                waiting = "" if game.turn == self.seat else " (Enter to wait)"
                self._converse(f"your move{waiting}> ", self._move)
                if game.ply != ply:
                    self._keep()  # Ctrl-C may come while a bot thinks.
                print()
            if game.ply == ply and self.match.resigned is None:
                waits = game.turn == self.seat
                game.push("pass" if waits else self.bot(game._shown_to(self.bot, game.turn)))

    def _tell(self) -> None:
        events = self.match.game.events(self.seat, self._told)
        self._told += len(events)
        for line in narrate(self.match.rules, events, self.match.names, self.ink):
            print(line)

    def _show(self) -> None:
        view = self.match.game.view(self.seat)
        print("\n" + draw_text(view._picture() | {"names": self.match.names}, self.ink))
        if view.legal_moves():
            print(draw_menu(view, self.ink))

    def _keep(self) -> None:
        """Save, if there is a file. A failure is reported, and play goes on."""
        try:
            if self.file is not None:
                self.file.keep(self.match)
        except KozyrError as error:
            print(f"Not saved: {harmless(str(error))}. Type save FILE to save elsewhere.")

    def _converse(self, prompt: str, answer: Callable[[str], bool]) -> None:
        """Carry out commands until `answer` accepts a line, or the player resigns."""
        # Saving here, and not on the way out, also survives Ctrl-C and a closed window.
        self._keep()
        while self.match.resigned is None:
            typed = ask(prompt)
            try:
                if not self._command(typed) and answer(typed):
                    return
            except KozyrError as error:
                print(refusal(error, self.ink.language))

    def _move(self, typed: str) -> bool:
        game = self.match.game
        if not typed:
            if game.turn == self.seat:
                print("Type a move or its number, or help.")
            return game.turn != self.seat
        game.push(read_move(game.view(self.seat), typed, self.ink.language), self.seat)
        return True

    def _next_deal(self, typed: str) -> bool:
        if typed:
            print("The deal is over. Press Enter for the next, or type quit.")
            return False
        print()
        self.match.next_game()
        self._told = 0
        return True

    def _command(self, typed: str) -> bool:
        word, _, rest = typed.partition(" ")
        match word.lower(), rest.strip():
            case "help" | "?", "":
                print(_HELP.format(self.match.rules._part(Phrasing).help))
            case "table", "":
                self._show()
            case "score", "":
                print(self.match)
            case "save", name:
                self._save(_file_name(name))
            case "resign", "":
                self.match.resign(self.seat)
            case "quit" | "exit", "":
                raise _Quit
            case _:
                return False
        return True

    def _save(self, name: str) -> None:
        file = SaveFile(name) if name else self.file
        if file is None:
            raise KozyrError("name a file, as in: save match.txt")
        if self.file is not None and file.path == self.file.path:
            file = self.file
        file.write(self.match)
        self.file = file
        print(f"Saved to {harmless(file.name)}.")
