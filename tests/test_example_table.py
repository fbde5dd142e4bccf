"""The example of an online table."""

import json
import re
import runpy
from pathlib import Path

import pytest

import kozyr
from support import texts

EXAMPLE = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "durak_table.py"))


@pytest.mark.parametrize("seed", range(3))
def test_a_match_is_played_and_no_client_gets_a_hidden_card(seed):
    server, clients = EXAMPLE["main"](seed)
    assert server.match.is_over()
    for seat, client in enumerate(clients):
        games = server.match.games()
        for update in reversed([message for message in client.received if "view" in message]):
            game = games[update["match"]["game_number"] - 1]
            while game.ply > update["view"]["ply"]:
                game.pop()
            named = set(re.findall(r"\b[2-9TJQKA][cdhs]\b", json.dumps(update)))
            assert texts(game.hand(seat)) <= named
            assert not named & texts(game.view(seat).unseen)


def test_timeouts_alone_finish_a_game():
    server = EXAMPLE["Server"](kozyr.Match(kozyr.DurakRules(players=3, free_order=True), seed=1))
    for _ in range(5000):
        server.time_out()
    assert server.match.game.is_over()


@pytest.mark.parametrize(
    "message", ["", "[]", "{}", '{"move": null, "seen": 9}', '{"move": "fly", "seen": 9}']
)
def test_nonsense_is_refused(message):
    server = EXAMPLE["Server"](kozyr.Match(kozyr.DurakRules(), seed=1))
    assert json.loads(server.receive(0, message))["refused"] == "unreadable"


def test_illegal_and_late_moves_are_refused():
    server = EXAMPLE["Server"](kozyr.Match(kozyr.DurakRules(free_order=True), seed=1))
    game = server.match.game
    seen = len(game.events(None))

    def send(move):
        reply = server.receive(game.turn, json.dumps({"move": str(move), "seen": seen}))
        return json.loads(reply)["refused"]

    assert send("pass") == "must_lead"
    assert [send(game.default_move()) for _ in range(4)] == [None, None, None, "too_late"]
