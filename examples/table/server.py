"""A table server for every game and option. It states no rule: see docs/topics/table-server.md.

pip install websockets && python examples/table/server.py
"""

import argparse
import asyncio
import json
import os
import sqlite3
import sys
from contextlib import closing, suppress
from functools import partial
from urllib.parse import urlsplit

from table import Guest, House, Table
from websockets import ConnectionClosed
from websockets.asyncio.server import ServerConnection, serve

import kozyr
from kozyr import bots

MAX_MESSAGE = 4096
GAMES = kozyr.PistiRules, kozyr.DurakRules, kozyr.DostKazigiRules
BOTS = {"expert": bots.ExpertBot, "greedy": bots.GreedyBot}


def table_numbered(house: House, number: int) -> Table:
    if number not in house.tables:
        raise ValueError("there is no such table")
    return house.tables[number]


def carry_out(house: House, guest: Guest, request: object) -> dict[str, object]:
    match request:
        case {"do": "lobby"}:
            tables = (table for table in house.tables.values() if not table.match.is_over())
            return {
                "tables": [table.seating() | {"match": table.match.to_dict()} for table in tables],
                "options": {game.name: game.describe_options(guest.language) for game in GAMES},
            }
        case {"do": "open", "rules": str(rules)}:
            return {"table": house.open_table(kozyr.parse_rules(rules))}
        case {"do": "sit", "table": int(number), "name": str(name)}:
            table = table_numbered(house, number)
            seat = table.sit(name)
            table.changed()
            return {"seat": seat, "token": table.tokens[seat]}
        case {"do": "join", "table": int(number), **rest}:
            table, token = table_numbered(house, number), rest.get("token")
            seat = None if token is None else table.seat_of(str(token))
            table.admit(guest, seat, rest.get("cursor"))
        case _ if guest.table and guest.seat is not None:
            play(guest.table, guest.seat, request)
            guest.table.changed()
        case _:
            raise ValueError("without a seat, the requests are lobby, open, sit and join")
    return {}


def play(table: Table, seat: int, request: object) -> None:
    """The seat comes from the connection, never from the request."""
    match request:
        case {"do": "rename", "name": str(name)}:
            table.match.rename(seat, name)
        case {"do": "leave"}:
            table.away.add(seat)
        case {"do": "start"}:
            while None in table.tokens:
                table.away.add(table.sit(f"Bot {table.tokens.index(None)}"))
        case _ if None in table.tokens:
            raise ValueError("a seat is still free: wait, or start with bots")
        case {"do": "move", "move": str(move), "cursor": int(cursor)}:
            table.match.push(move, seat, cursor=cursor)
            table.away.discard(seat)
        case {"do": "concede"}:
            table.match.concede(seat)
        case {"do": "resign"}:
            table.match.resign(seat)
        case {"do": "finish"}:
            if table.match.is_over():
                raise ValueError("the match is over")
            table.votes.add(seat)
        case _:
            raise ValueError("that is no request, or a part of it is missing")


def answer(house: House, guest: Guest, message: str | bytes) -> dict[str, object]:
    try:
        if len(message) > MAX_MESSAGE:
            raise ValueError(f"a message may have at most {MAX_MESSAGE} characters")
        return {"ok": carry_out(house, guest, json.loads(message))}
    except kozyr.IllegalMoveError as error:
        return {"error": error.message(guest.language, viewer=guest.seat), "reason": error.reason}
    except kozyr.KozyrError as error:
        return {"error": error.message(guest.language), "reason": "bad_request"}
    except (ValueError, TypeError, RecursionError) as error:
        return {"error": str(error), "reason": "bad_request"}


async def attend(house: House, socket: ServerConnection) -> None:
    guest = Guest(socket, urlsplit(socket.request.path).path.strip("/") or "en")
    if guest.language not in ("en", "ru", "tr"):
        await socket.close(1008, "the path is a language: /en, /ru or /tr")
        return
    try:
        with suppress(ConnectionClosed):
            async for message in socket:
                await socket.send(json.dumps(answer(house, guest, message)))
    finally:
        guest.depart()


def sole_use_of(database: str) -> sqlite3.Connection:
    """A lock that ends with this process. It is on a file apart, so that others can still read."""
    lock = sqlite3.connect(f"{os.path.realpath(database)}-lock", timeout=0)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            sys.exit(f"{database}: another server is using it")
        raise
    return lock


async def main(args: argparse.Namespace) -> None:
    with closing(sole_use_of(args.database)), closing(sqlite3.connect(args.database)) as database:
        house = House(database, BOTS[args.bot](), args.timeout, args.pause)
        house.load()
        # A browser says which site's page is calling, and any other program says nothing.
        settings = {
            "origins": [None, *(site.rstrip("/") for site in args.origin)],
            "max_size": 2**16,
        }
        async with serve(partial(attend, house), args.host, args.port, **settings) as server:
            print(f"ws://{args.host}:{server.sockets[0].getsockname()[1]}", flush=True)
            await server.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="A table server.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8765)
    parser.add_argument("--database", default="tables.sqlite", help="it holds every card and token")
    parser.add_argument(
        "--origin", action="append", default=[], help="a site whose pages may connect"
    )
    parser.add_argument("--timeout", type=float, default=60, help="seconds for a move")
    parser.add_argument("--pause", type=float, default=1, help="seconds for a bot, and for dealing")
    parser.add_argument("--bot", choices=BOTS, default="expert")
    args = parser.parse_args()
    os.umask(0o077)  # So that other users cannot read the database.
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(main(args))
    except (sqlite3.Error, kozyr.KozyrError) as error:
        sys.exit(f"{args.database}: {error}")
    except (OSError, OverflowError) as error:
        sys.exit(f"cannot listen on {args.host}, port {args.port}: {error}")
