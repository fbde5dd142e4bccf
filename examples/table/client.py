"""A terminal for server.py. It needs no kozyr. Without --open or --table, it lists the tables.

At a table, type a move, or /start, /concede, /resign, /finish, /leave or /rename NAME.
"""

import argparse
import json
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from websockets import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect


def show(update: dict[str, Any]) -> None:
    print("", *update["said"], update["picture"], sep="\n")
    if update["sheet"]:
        print(update["sheet"])
    if update["away"]:
        print(f"seats that the bot plays: {update['away']}")
    if update["votes"]:
        print(f"seats that would /finish: {update['votes']}")
    if update["free"]:
        print(f"free seats: {update['free']}. Wait, or /start with bots")
    elif update["moves"]:
        print("?", " | ".join(move["label"] for move in update["moves"]))


class Terminal:
    socket: ClientConnection

    def __init__(self, url: str) -> None:
        self.url, self.cursor, self.over = url, None, False

    def connect(self) -> ClientConnection:
        return connect(self.url, proxy=None, max_size=None)

    def receive(self) -> dict[str, Any]:
        message = json.loads(self.socket.recv())
        if "cursor" in message:
            self.cursor, self.over = message["cursor"], message["match"]["over"]
            show(message)  # Only now, or a quick answer would carry the old cursor.
        elif "error" in message:
            print(message["error"])
        return message

    def ask(self, do: str, **parts: object) -> Any:
        self.socket.send(json.dumps({"do": do, **parts}))
        while "ok" not in (message := self.receive()):
            if "error" in message:
                sys.exit(1)
        return message["ok"]

    def read_keyboard(self) -> None:
        for line in filter(None, map(str.strip, sys.stdin)):
            request = {"do": "move", "move": line, "cursor": self.cursor}
            if line.startswith("/"):
                do, _, name = line[1:].partition(" ")
                request = {"do": do, "name": name}
            try:
                self.socket.send(json.dumps(request))
            except ConnectionClosed:
                print("not sent: there is no connection")

    def follow(self, table: int, token: str | None) -> None:
        keyboard = threading.Thread(target=self.read_keyboard, daemon=True)
        while not self.over:
            try:
                with self.connect() as self.socket:
                    self.ask("join", table=table, token=token, cursor=self.cursor)
                    if keyboard.ident is None:
                        keyboard.start()
                    while not self.over:
                        self.receive()
            except (OSError, WebSocketException):
                print("reconnecting")
                time.sleep(1)


def main(args: argparse.Namespace) -> None:
    terminal = Terminal(f"{args.server}/{args.language}")
    with terminal.connect() as terminal.socket:
        table = terminal.ask("open", rules=args.open)["table"] if args.open else args.table
        if table is None:
            for one in terminal.ask("lobby")["tables"]:
                print(
                    one["table"], one["match"]["rules"], one["match"]["names"], "free:", one["free"]
                )
            return
        if args.name is not None:
            args.token = terminal.ask("sit", table=table, name=args.name)["token"]
            print(f"to come back: --table {table} --token {args.token}")
    terminal.follow(table, args.token)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="ws://127.0.0.1:8765")
    parser.add_argument("--language", choices=["en", "ru", "tr"], default="en")
    where, who = parser.add_mutually_exclusive_group(), parser.add_mutually_exclusive_group()
    where.add_argument("--open", metavar="RULES", help="a new table, such as 'durak players=3'")
    where.add_argument("--table", type=int)
    who.add_argument("--name", help="take a free seat; without this or a token, watch")
    who.add_argument("--token", help="go back to a seat")
    try:
        with suppress(KeyboardInterrupt):
            main(parser.parse_args())
    except (OSError, WebSocketException) as error:
        sys.exit(f"no connection to the server: {error}")
