"""A free-order Durak table: a server, and clients that see only their own JSON.

    python examples/durak_table.py [SEED]

The server states no rule of the game. Replace the loop in `main` with sockets and a clock, and
it is an online table.
"""

import json
import random
import sys

import kozyr


class Server:
    """Owns the match. All that goes in or out is JSON text."""

    def __init__(self, match: kozyr.Match) -> None:
        self.match = match
        self.sent = [0] * match.rules.players

    def update(self, seat: int) -> str:
        """What a seat has not yet been told, and the table as it now sees it."""
        game = self.match.game
        events = game.events(seat, since=self.sent[seat])
        self.sent[seat] += len(events)
        view = game.view(seat).to_dict()
        return json.dumps({"events": events, "view": view, "match": self.match.to_dict()})

    def receive(self, seat: int, message: str, language: str = "en") -> str:
        """Play a client's move. `seat` comes from the connection, never from the message."""
        game = self.match.game
        try:
            request = json.loads(message)
            # A throw-in that missed its bout must not become the lead of the next.
            if any(event["type"] == "bout" for event in game.events(seat, request["seen"])):
                return json.dumps({"refused": "too_late", "message": "that bout is over"})
            game.push(request["move"], seat)
        except kozyr.IllegalMoveError as error:
            return json.dumps({"refused": error.reason, "message": error.message(language)})
        except (ValueError, TypeError, KeyError):
            return json.dumps({"refused": "unreadable", "message": "send a move, and seen"})
        return json.dumps({"refused": None})

    def time_out(self) -> None:
        """Nobody has moved in time, so move for the seat that holds up the table."""
        game = self.match.game
        move = game.default_move()
        if move is not None:
            game.push(move)

    def next_game(self) -> None:
        self.match.next_game()
        self.sent = [0] * len(self.sent)


class Client:
    """Knows nothing of kozyr: it picks one of the moves that it is offered, unless it dozes."""

    def __init__(self, rng: random.Random, alertness: float) -> None:
        self.rng = rng
        self.alertness = alertness
        self.received: list[dict] = []
        self.seen = 0

    def read(self, message: str) -> None:
        self.received.append(json.loads(message))
        for event in self.received[-1].get("events", ()):
            self.seen = event["index"] + 1

    def answer(self) -> str | None:
        moves = self.received[-1]["view"]["legal_moves"]
        if moves and self.rng.random() < self.alertness:
            return json.dumps({"move": self.rng.choice(moves), "seen": self.seen})
        return None


def main(seed: int | None = None) -> tuple[Server, list[Client]]:
    rng = random.Random(seed)
    rules = kozyr.DurakRules(players=4, transfer=True, free_order=True, games=2)
    match = kozyr.Match(rules, seed=seed, names=["North", "East", "South", "West"])
    server = Server(match)
    clients = [Client(rng, alertness) for alertness in (0.9, 0.9, 0.9, 0.5)]
    while True:
        for seat, client in enumerate(clients):
            client.read(server.update(seat))
        if match.is_over():
            break
        if match.game.is_over():
            server.next_game()
            continue
        # All answer the same position, so a move can arrive too late and be refused.
        answers = [(seat, text) for seat, client in enumerate(clients) if (text := client.answer())]
        rng.shuffle(answers)
        for seat, text in answers:
            reply = server.receive(seat, text)
            clients[seat].read(reply)
            if json.loads(reply)["refused"]:
                print(f"seat {seat} sent {text} and got {reply}")
        if not answers:
            server.time_out()
    for line in match.score_sheet():
        print(f"seat {line.dealer} dealt, and the scores were {line.scores}")
    print(f"winners: {match.winners()}")
    return server, clients


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else None)
