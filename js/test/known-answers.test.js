// The answers that other implementations gave, which the Python tests replay too.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { dumps, fromText, loads, perft } from "kozyr";
import { solve } from "kozyr/search";
import { DATA, GAMES, knownCases, rulesFor } from "./support.js";

function start({ game, rules, deck, dealer }) {
  return new GAMES[game](rulesFor(game, rules), { deck, dealer });
}

test("the recorded games", () => {
  for (const known of knownCases("games.jsonl", "house-games.jsonl")) {
    const game = start(known);
    for (const step of known.steps) {
      const [turn, seat, count, move] = step.split(" ");
      const moves = game.legalMoves(Number(seat)).map(String);
      assert.deepEqual([game.turn, moves.length], [Number(turn), Number(count)], step);
      assert.ok(moves.includes(move), step);
      game.push(move, Number(seat));
    }
    assert.deepEqual([game.isOver(), game.scores()], [true, known.scores]);
  }
});

test("the perft counts", () => {
  for (const known of knownCases("perft.jsonl", "house-perft.jsonl")) {
    const counts = known.counts.map((_, index) => perft(start(known), index + 1));
    assert.deepEqual(counts, known.counts);
  }
});

test("the values of moves", () => {
  for (const known of knownCases("durak-move-values.jsonl", "house-move-values.jsonl")) {
    const trump = known.trump ? `; trump ${known.trump}` : "";
    const game = fromText(
      `${rulesFor("Durak", known.rules)}; hands ${known.hands.join("/")}${trump}`,
    );
    assert.deepEqual(
      Object.fromEntries(solve(game, { allMoves: true }).moveValues),
      known.move_values,
    );
  }
});

test("the solved endgames", () => {
  const [head, ...rows] = readFileSync(new URL("durak-endgames.tsv", DATA), "utf8")
    .trim()
    .split("\n");
  assert.equal(rows.length, 220);
  for (const row of rows) {
    const known = Object.fromEntries(
      head.split("\t").map((name, at) => [name, row.split("\t")[at]]),
    );
    const game = fromText(`durak; hands ${known.attacker} / ${known.defender}; trump s`);
    const { value, exact, line } = solve(game);
    for (const move of line) game.push(move);
    assert.deepEqual([value, exact, game.returns()[0]], [Number(known.value), true, value]);
  }
});

test("stored records and position lines are written back as they were", () => {
  const names = readdirSync(new URL("formats", DATA)).filter((name) => name.endsWith(".txt"));
  assert.ok(names.length > 10);
  for (const name of names) {
    const text = readFileSync(new URL(`formats/${name}`, DATA), "utf8");
    if (!name.startsWith("positions")) assert.equal(dumps(loads(text)), text);
    else for (const line of text.trim().split("\n")) assert.equal(fromText(line).toText(), line);
  }
});
