"""The table server, as a process of its own, with real clients."""

import json
import random
import re
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import kozyr
from support import texts

EXAMPLE = Path(__file__).parents[1] / "examples" / "table"
PATIENCE = 60


class Server:
    def __init__(self, stack, folder):
        self.stack, self.database, self.log = stack, folder / "tables.sqlite", folder / "log"

    def run(self, script, *arguments):
        pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
        command = [sys.executable, "-uX", "utf8", EXAMPLE / script, *arguments]
        with self.log.open("a") as log:
            process = subprocess.Popen(command, **pipes, stderr=log, encoding="utf-8")
        self.stack.enter_context(process)
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        self.stack.callback(watchdog.cancel)
        self.stack.callback(process.kill)
        return process

    def start(self, *options):
        usual = "--port=0", "--bot=greedy", "--pause=0", f"--database={self.database}"
        self.process = self.run("server.py", *usual, *options)
        self.url = self.process.stdout.readline().strip()
        assert self.url.startswith("ws://127.0.0.1:")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def rows(self):
        with closing(sqlite3.connect(self.database)) as database:
            return database.execute("SELECT * FROM tables").fetchall()

    def match(self):
        return kozyr.loads(self.rows()[0][1])

    def table(self, rules, players):
        """Its players, and then a spectator."""
        clients = [Client(self) for _ in range(players + 1)]
        assert clients[0].ask("open", rules=rules) == {"ok": {"table": 1}}
        for seat, client in enumerate(clients[:-1]):
            held = client.ask("sit", table=1, name=f"P{seat}")["ok"]
            client.seat, client.token = held["seat"], held["token"]
        for client in clients:
            client.join()
        return clients


@pytest.fixture
def server(tmp_path):
    with ExitStack() as stack:
        yield (server := Server(stack, tmp_path))
    assert server.log.read_text() == ""


class Client:
    def __init__(self, server):
        self.server, self.seat, self.token, self.rng = server, None, None, random.Random(1)
        self.updates, self.acknowledged = [], []
        self.connect()

    def connect(self):
        socket = connect(self.server.url, proxy=None, max_queue=None, compression=None)
        self.socket = self.server.stack.enter_context(socket)

    def receive(self):
        message = json.loads(self.socket.recv(PATIENCE))
        self.updates += [message] * ("cursor" in message)
        return message

    def send(self, text):
        self.socket.send(text)
        while "cursor" in (message := self.receive()):
            pass
        return message

    def ask(self, do, **parts):
        return self.send(json.dumps({"do": do, **parts}))

    def join(self):
        cursor = self.updates[-1]["cursor"] if self.updates else None
        assert self.ask("join", table=1, token=self.token, cursor=cursor) == {"ok": {}}

    def follow(self, until=lambda update: update["match"]["over"], *, playing=False):
        while not until(update := self.updates[-1]):
            if not (playing and update["moves"]):
                self.receive()
                continue
            move = self.rng.choice(update["moves"])["label"]
            reply = self.ask("move", move=move, cursor=update["cursor"])
            assert reply.get("reason") in (None, "too_late")
            if "ok" in reply:  # Its own update comes just before.
                (event,) = (e for e in self.updates[-1]["events"] if e["type"] == "move")
                self.acknowledged.append((update["match"]["game_number"], event))

    def check(self, match):
        """It had each event once and no card that its seat had not seen, and lost no move."""
        games = match.games()
        told = [game.events(self.seat) for game in games]
        assert [e for update in self.updates for e in update["events"]] == sum(told, [])  # noqa: RUF017
        assert all(told[deal - 1][event["index"]] == event for deal, event in self.acknowledged)
        for update in reversed(self.updates):
            game = games[update["match"]["game_number"] - 1]
            while game.ply > update["view"]["ply"]:
                game.pop()
            view, text = game.view(self.seat), json.dumps(update, ensure_ascii=False)
            named = re.findall(r"\b(?:[2-9TJQKA][cdhs]\b|(?:10|[2-9JQKA])[♣♦♥♠])", text)
            # All saw the bottom card, though its place is in doubt again once the dealer bluffs.
            shown = [view.bottom_card] if isinstance(view, kozyr.PistiView) else []
            assert view.hand <= kozyr.CardSet(set(named)) <= (DECK - view.unseen) | set(shown)
            assert set(update["view"]["hand"]) == texts(view.hand)


DECK = kozyr.CardSet.from_mask(2**52 - 1)


@pytest.mark.parametrize(
    "rules",
    [
        "durak players=3 deck_size=24 transfer=true free_order=true games=2 stalemate_bouts=5",
        "pisti players=2 bluff=true target=1",
        "dost-kazigi players=3 hands=1",
    ],
)
def test_a_whole_match_through_a_crash(server, rules):
    def crash(update):
        if update["view"]["ply"] >= 8:
            server.kill()

    def play(client):
        with suppress(ConnectionClosed):
            client.follow(playing=True) if client.token else client.follow(crash)

    server.start()
    clients = server.table(rules, kozyr.parse_rules(rules).players)
    with ThreadPoolExecutor(len(clients)) as pool:
        list(pool.map(play, clients))
        assert not server.match().is_over()
        server.start()
        for client in clients:
            client.connect()
            client.join()
        list(pool.map(lambda client: client.follow(playing=True), clients))
    assert server.match().is_over()
    for client in clients:
        assert bool(client.acknowledged) == bool(client.token)
        client.check(server.match())


def test_the_clock_moves_for_a_sleeper_and_the_bot_for_a_leaver(server):
    server.start("--timeout=0.005")
    sleeper, leaver, _, spectator = clients = server.table("dost-kazigi players=4 hands=1", 3)
    clients[2].socket.close()
    assert leaver.ask("leave") == sleeper.ask("start") == {"ok": {}}
    spectator.follow()
    assert sorted(spectator.updates[-1]["away"]) == [1, 2, 3]
    game = server.match().games()[0]
    while game.ply:
        move = game.pop()
        chosen = kozyr.bots.GreedyBot()(game.view(game.turn)) if game.turn else game.default_move()
        assert move == chosen
    leaver.join()
    assert sorted(leaver.updates[-1]["away"]) == [2, 3]


def test_an_open_series_is_finished_by_agreement(server):
    server.start()
    one, other, spectator = server.table("durak", 2)
    assert one.ask("concede") == one.ask("rename", name="\ud800'); --") == {"ok": {}}
    one.follow(lambda update: update["match"]["game_number"] == 2)
    one.ask("finish")
    lobby = spectator.ask("lobby")["ok"]
    assert [(t["votes"], t["match"]["names"][0]) for t in lobby["tables"]] == [
        ([0], "\ud800'); --")
    ]
    assert lobby["options"]["durak"] == kozyr.DurakRules.describe_options()
    other.ask("finish")
    assert (server.match().winners(), spectator.ask("lobby")["ok"]["tables"]) == ([1], [])


def test_bad_messages_get_an_error_and_change_nothing(server):
    server.start()
    *players, spectator = server.table("durak", 2)
    (player,) = (client for client in players if client.updates[-1]["moves"])
    rows, update = server.rows(), player.updates[-1]
    move = {"do": "move", "move": update["view"]["legal_moves"][0], "cursor": update["cursor"]}
    requests = [
        *({}, [], None, {"do": "fly"}, {"do": "move"}, move | {"padding": " " * 5000}),
        *(move | {"move": value} for value in ("fly", "pass", None, "6c" * 500)),
        *(move | {"cursor": value} for value in (None, -1, 5, "1", 1e99, True)),
        *({"do": "open", "rules": value} for value in ("chess", "durak players=9", 1)),
        *({"do": "join", "table": value} for value in (2, 10**30, "1", [])),
        *({"do": "join", "table": 1, "token": value} for value in ("", "ы\ud800", 1, [None])),
        {"do": "join", "table": 1, "cursor": 5},
        {"do": "sit", "table": 1, "name": "Late"},
        {"do": "rename", "name": "a" * 201},
    ]
    for message in "", "{", "[" * 4000, b"\xff", *map(json.dumps, requests):
        for client in player, spectator:
            assert client.send(message).keys() == {"error", "reason"}
    for client in spectator, players[1 - player.seat]:
        assert "error" in client.ask(**move, seat=player.seat)
    with pytest.raises(ConnectionClosed, match="message too big"):
        spectator.send(" " * 70_000)
    assert server.rows() == rows
    assert player.ask(**move) == {"ok": {}}


def test_a_change_that_cannot_be_stored_stops_the_server_untold(server):
    server.start()
    player, *_ = server.table("durak", 2)
    with closing(sqlite3.connect(server.database)) as database:
        database.execute(
            "CREATE TRIGGER no_room BEFORE INSERT ON tables BEGIN SELECT RAISE(FAIL, 'full'); END"
        )
    with pytest.raises(ConnectionClosed):
        player.ask("resign")
    assert (server.process.wait(PATIENCE), player.updates[-1]["match"]["over"]) == (1, False)
    assert "table 1 cannot be saved: full" in server.log.read_text()
    server.log.write_text("")


def test_the_terminal_plays_and_reconnects(server):
    def read_until(start):
        return next(line for line in terminal.stdout if line.startswith(start))

    server.start()
    options = f"--server={server.url}", "--language=ru", "--open=dost-kazigi players=2 hands=1"
    terminal = server.run("client.py", *options, "--name=Даша")
    read_until("free seats")
    print("/start", file=terminal.stdin, flush=True)
    read_until("?")
    server.kill()
    server.start(f"--port={server.url.rpartition(':')[2]}")
    for _ in range(24):
        print(read_until("?")[2:].split("|")[-1].strip(), file=terminal.stdin, flush=True)
    assert re.search(r"Даша +Bot 1\n", terminal.stdout.read())  # The score sheet.
    assert (terminal.wait(PATIENCE), server.match().is_over()) == (0, True)


def test_a_second_server_on_one_database_refuses_to_start(server):
    server.start()
    command = [sys.executable, EXAMPLE / "server.py", "--port=0", f"--database={server.database}"]
    second = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (second.returncode, second.stdout) == (1, "")
    assert "another server is using it" in second.stderr


def test_an_open_query_holds_up_no_change(server):
    server.start()
    player, *_ = server.table("durak", 2)
    with closing(sqlite3.connect(server.database)) as browser:
        browser.execute("BEGIN")
        browser.execute("SELECT * FROM tables").fetchone()
        assert player.ask("rename", name="Ada") == {"ok": {}}
    assert server.match().names[0] == "Ada"


def test_only_the_named_sites_pages_may_connect(server):
    server.start("--origin=https://cards.example")
    with pytest.raises(InvalidStatus, match="403"):
        connect(server.url, proxy=None, origin="https://other.example")
    with connect(f"{server.url}/ru?v=1", proxy=None, origin="https://cards.example") as socket:
        socket.send('{"do": "lobby"}')
        assert "Число игроков" in str(json.loads(socket.recv(PATIENCE)))


def test_the_bot_makes_no_move_for_a_player_who_is_back(server):
    server.start("--pause=0.5")
    *players, spectator = server.table("pisti players=2", 2)
    player = players[spectator.updates[-1]["view"]["turn"]]
    player.ask("leave")
    time.sleep(0.2)
    player.join()
    time.sleep(0.8)
    assert server.match().game.ply == 0


def test_a_vote_is_complete_when_the_last_other_player_leaves(server):
    server.start("--pause=60")
    one, other, _ = server.table("durak", 2)
    one.ask("finish")
    assert not server.match().is_over()
    other.ask("leave")
    assert server.match().is_over()
