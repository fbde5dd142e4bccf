"""One table: its match, who holds its seats, its clock, and its row in the database."""

import asyncio
import json
import secrets
import sqlite3
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from websockets.asyncio.server import ServerConnection, broadcast

import kozyr


@dataclass
class House:
    """What all the tables share."""

    database: sqlite3.Connection
    bot: Callable[[kozyr.Tracker], kozyr.Move]
    timeout: float
    pause: float
    tables: dict[int, "Table"] = field(default_factory=dict)

    def load(self) -> None:
        self.database.execute("PRAGMA journal_mode = WAL")  # So that no reader holds up a write.
        self.database.execute("PRAGMA synchronous = FULL")
        self.database.execute(
            "CREATE TABLE IF NOT EXISTS tables (number INTEGER PRIMARY KEY, record, tokens, away)"
        )
        for number, record, tokens, away in self.database.execute("SELECT * FROM tables"):
            seats = json.loads(tokens), set(json.loads(away))
            self.tables[number] = Table(self, number, kozyr.loads(record), *seats)

    def open_table(self, rules: kozyr.Rules) -> int:
        number = max(self.tables, default=0) + 1
        self.tables[number] = Table(self, number, kozyr.Match(rules), [None] * rules.players, set())
        self.tables[number].changed()
        return number


@dataclass(eq=False)
class Guest:
    """A connection. At a table, one without a seat is a spectator."""

    socket: ServerConnection
    language: str
    table: "Table | None" = None
    seat: int | None = None
    cursor: int | None = None

    def depart(self) -> None:
        if self.table:
            self.table.guests.remove(self)
            self.table.wind_clock()
        self.table = self.seat = None


@dataclass
class Table:
    house: House
    number: int
    match: kozyr.Match
    tokens: list[str | None]  # None for a free seat.
    away: set[int]  # The bot plays these seats, until their tokens come back.
    votes: set[int] = field(default_factory=set)  # To finish the match.
    guests: set[Guest] = field(default_factory=set)
    clock: asyncio.Task[None] | None = None
    cursor: int | None = None  # The moment that the clock runs for.

    def seating(self) -> dict[str, object]:
        free = [seat for seat, token in enumerate(self.tokens) if token is None]
        return {"table": self.number, "free": free, "away": [*self.away], "votes": [*self.votes]}

    def sit(self, name: str) -> int:
        if None not in self.tokens:
            raise ValueError("this table is full")
        seat = self.tokens.index(None)
        self.match.rename(seat, name)
        self.tokens[seat] = secrets.token_hex(16)
        return seat

    def seat_of(self, token: str) -> int:
        for seat, held in enumerate(self.tokens):
            if held and token.isascii() and secrets.compare_digest(held, token):
                return seat
        raise ValueError("that token holds no seat at this table")

    def admit(self, guest: Guest, seat: int | None, cursor: int | None) -> None:
        self.match.update(seat, cursor)  # A bad cursor is refused before anything changes.
        guest.depart()
        guest.table, guest.seat, guest.cursor = self, seat, cursor
        self.guests.add(guest)
        if seat in self.away:
            self.away.remove(seat)
            self.changed()
        else:
            self.tell(guest)
            self.wind_clock()

    def changed(self) -> None:
        """Nobody hears of a change until it is on disk."""
        all_agree = self.votes and len(self.votes | self.away) == len(self.tokens)
        if all_agree and not self.match.is_over():
            self.match.finish()
        row = (
            self.number,
            kozyr.dumps(self.match),
            json.dumps(self.tokens),
            json.dumps([*self.away]),
        )
        try:
            with self.house.database as database:
                database.execute("REPLACE INTO tables VALUES (?, ?, ?, ?)", row)
        except sqlite3.Error as error:  # To go on would be to tell of what is not stored.
            sys.exit(f"table {self.number} cannot be saved: {error}")
        for guest in self.guests:
            self.tell(guest)
        self.wind_clock()

    def tell(self, guest: Guest) -> None:
        seat, language, names = guest.seat, guest.language, self.match.names
        update, view = self.match.update(seat, guest.cursor), self.match.game.view(seat)
        guest.cursor = update["cursor"]
        # Labels call seats by number.
        numbered = names and [f"{number} {name}" for number, name in enumerate(names)]
        words = {
            "said": [
                kozyr.describe(e, language, names=names, viewer=seat) for e in update["events"]
            ],
            "moves": [m.to_dict() | {"label": m.label(language)} for m in view.legal_moves()],
            "picture": view.to_str(names=numbered, language=language),
            "sheet": None if view.awaited else self.match.to_str(language=language),
        }
        # Unlike `send`, this does not wait, so a slow guest holds nobody up.
        broadcast([guest.socket], json.dumps(update | self.seating() | words))

    def wind_clock(self) -> None:
        """It starts again at each move, and stands while a seat is free or the room is empty."""
        running = self.guests and None not in self.tokens and not self.match.is_over()
        cursor = self.match.update(None, self.cursor)["cursor"] if running else None
        if cursor != self.cursor:
            if self.clock:
                self.clock.cancel()
            self.cursor, self.clock = cursor, cursor and asyncio.create_task(self.keep_time())

    async def keep_time(self) -> None:
        if (seat := self.match.game.turn) is None:
            await asyncio.sleep(self.house.pause)
            self.match.next_game()
            self.votes.clear()
        else:
            self.match.push(await self.move_for(seat), seat)
        self.changed()

    async def move_for(self, seat: int) -> kozyr.Move:
        """The default move once the time is up, or the bot's as soon as the seat is away."""
        game, house = self.match.game, self.house
        deadline = time.monotonic() + house.timeout
        while True:
            while seat not in self.away and time.monotonic() < deadline:
                await asyncio.sleep(0.05)
            if seat not in self.away and any(guest.seat == seat for guest in self.guests):
                return game.default_move()
            if seat not in self.away:
                self.away.add(seat)
                self.changed()
                deadline += house.timeout  # For a player who comes back while the bot thinks.
            # It thinks within the pause: a quick pass would show that it had no choice.
            thinking = asyncio.to_thread(house.bot, self.match.tracker(seat))
            move, _ = await asyncio.gather(thinking, asyncio.sleep(house.pause))
            if seat in self.away:
                return move
