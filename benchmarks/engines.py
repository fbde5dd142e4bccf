"""What a move through EngineBot costs, in bare round trips of its line through a pipe."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import kozyr
from harness import ratio
from kozyr.bots import EngineBot

PARSING = """
import json, sys
for line in sys.stdin:
    print(json.loads(line)["view"]["legal_moves"][0])
"""
# It finds the first legal move without reading the rest.
SCANNING = """
import sys
for line in sys.stdin.buffer:
    sys.stdout.buffer.write(line.partition(b'"legal_moves":["')[2].partition(b'"')[0] + b"\\n")
    sys.stdout.buffer.flush()
"""
ENGINES = {
    "jq": ["jq", "-r", "--unbuffered", ".view.legal_moves[0]"],
    "Python, parsing": [sys.executable, "-uc", PARSING],
    "Python, scanning": [sys.executable, "-c", SCANNING],
}


def play(rules: kozyr.Rules, bot: EngineBot, deals: int) -> None:
    for seed in range(deals):
        game = rules.deal(seed)
        while not game.is_over():
            game.push(bot(game.tracker(0)) if game.turn == 0 else game.legal_moves()[0])


def cost(rules: kozyr.Rules, command: list[str], deals: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "requests")
        with EngineBot(["sh", "-c", 'tee "$0" | "$@"', log, *command]) as logged:
            play(rules, logged, deals)
        lines = log.read_bytes().splitlines(keepends=True)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as bare, EngineBot(command) as bot:

        def round_trips() -> None:
            for line in lines:
                bare.stdin.write(line)
                bare.stdin.flush()
                bare.stdout.readline()

        return ratio(lambda: play(rules, bot, deals), round_trips, 7)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=30)
    deals = parser.parse_args().deals
    for line in "pisti", "durak", "perevodnoy players=6", "dost-kazigi":
        costs = (f"{n} {cost(kozyr.parse_rules(line), c, deals):.2f}" for n, c in ENGINES.items())
        print(f"{line:22}", *costs, sep="   ")


if __name__ == "__main__":
    main()
