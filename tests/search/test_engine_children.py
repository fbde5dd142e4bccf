"""No process of an engine outlives the engine, or its host."""

import shlex
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

import kozyr
from kozyr.bots import EngineBot

pytestmark = pytest.mark.skipif(sys.platform == "emscripten", reason="it has no processes")
# Each generation starts the next, and holds a connection to the test for as long as it lives.
ENGINE = """
import json, os, socket, subprocess, sys, time
port, leaves, then, generation = sys.argv[1:]
if generation == "1":
    eval(leaves)
if generation != "2":
    later = [sys.executable, "-S", *sys.argv[:4], str(int(generation) + 1)]
    child = subprocess.Popen(later, stdin=subprocess.PIPE)
life = socket.create_connection(("127.0.0.1", int(port)))
if generation == "0":
    while len(os.listdir(os.path.dirname(__file__))) < 3:
        time.sleep(0.01)
    move = json.loads(input())["view"]["legal_moves"][0]
    exec(then)
open(f"{__file__}.{generation}", "w").close()
time.sleep(60)
"""
WAYS_TO_LEAVE = ["None", *["os.setpgid(0, 0)", "os.setsid()"] * (sys.platform == "linux")]


class Family:
    def __init__(self, leaves, folder, server):
        self.leaves, self.script, self.server, self.lives = leaves, folder / "engine.py", server, []
        self.script.write_text(ENGINE)
        server.settimeout(30)

    def command(self, then):
        port = str(self.server.getsockname()[1])
        return [sys.executable, "-S", str(self.script), port, self.leaves, then, "0"]

    def await_all(self):
        self.lives += [self.server.accept()[0] for _ in range(3 - len(self.lives))]

    def assert_all_end(self):
        self.await_all()
        for life in self.lives:
            life.settimeout(10)
            with life, suppress(ConnectionResetError):
                assert life.recv(1) == b""


@pytest.fixture(params=WAYS_TO_LEAVE)
def family(request, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield Family(request.param, tmp_path, server)


@pytest.mark.parametrize("frozen", ["pass", "sys.frozen = True; sys.executable = 'none'"])
@pytest.mark.parametrize("end", ["pass", "os.kill(os.getpid(), 9)"])
def test_no_child_outlives_its_parent(family, frozen, end):
    stubborn = family.command("print(move, flush=True); os.closerange(0, 3)")
    script = f"""import os, sys, kozyr.bots; {frozen}
print((bot := kozyr.bots.EngineBot({stubborn}))(kozyr.Pisti(seed=1).view(0)), flush=True); {end}"""
    done = subprocess.run([sys.executable, "-c", script], timeout=30, capture_output=True)
    assert done.stdout.decode().strip() == str(kozyr.Pisti(seed=1).legal_moves()[0])
    family.assert_all_end()


@pytest.mark.parametrize("frozen", [False, True])
@pytest.mark.parametrize(
    ("then", "timeout", "cause"),
    [("pass", 2, "made no move in 2 s"), ("sys.exit(3)", 30, "ended with the status 3")],
)
def test_a_child_that_holds_the_pipes_delays_no_failure(
    family, frozen, then, timeout, cause, monkeypatch
):
    bot = EngineBot(family.command(then), timeout=timeout)
    if frozen:
        monkeypatch.setattr(sys, "frozen", True, raising=False)
    with pytest.raises(kozyr.KozyrError, match=cause):
        bot(kozyr.Pisti(seed=1).view(0))
    family.assert_all_end()


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C reaches the whole console")
def test_ctrl_c_to_the_command_alone_ends_a_hung_engine(family):
    run = [sys.executable, "-m", "kozyr", "arena", "durak", "--deals=1", "--processes=2"]
    with subprocess.Popen(
        [*run, "--seconds=30", "--bots", f"cmd:{shlex.join(family.command('pass'))},greedy"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # Ignored after `&`.
    ) as host:
        family.await_all()
        host.send_signal(signal.SIGINT)
        assert host.wait(20) == -signal.SIGINT
    family.assert_all_end()
