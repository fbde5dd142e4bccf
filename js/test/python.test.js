// The package against Python's kozyr, on random games under random options.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, gunzipSync } from "node:zlib";
import {
  describe,
  dumps,
  fromText,
  loads,
  Match,
  parseCards,
  parseRules,
  playouts,
  Tracker,
  viewFromDict,
} from "kozyr";
import { analyse, ExpertBot } from "kozyr/search";
import { LANGUAGES, pythonCases } from "./support.js";

const games = pythonCases("game");

function checkMoment(game, { text, key, view, sample, defaults, features, attempts }) {
  assert.deepEqual([game.toText(), String(game.key())], [text, key]);
  assert.deepEqual(game.view(view.seat).toDict(), view);
  assert.equal(game.view(view.seat).sample(game.ply).toText(), sample);
  assert.deepEqual([fromText(text).toText(), String(fromText(text).key())], [text, key]);
  const moves = [game.defaultMove(), game.view(view.seat).defaultMove()];
  assert.deepEqual(JSON.parse(JSON.stringify(moves)), defaults);
  if (features) assert.deepEqual([...game.view(view.seat).encode()], features);
  for (const { seat, action, refusal } of attempts) {
    const error = game.refusal(action, seat);
    const messages = LANGUAGES.map((language) => error?.messageIn(language, { viewer: seat }));
    assert.deepEqual(error && { reason: error.reason, details: error.details, messages }, refusal);
  }
}

function checkStory(game, { seat, language, events, told, cut, samples }) {
  const trackers = [
    Tracker.fromEvents(events.slice(0, cut ?? undefined), seat),
    game.tracker(seat),
  ];
  const drawn = (tracker) => [false, true].map((history) => dumps(tracker.sample(3, { history })));
  assert.deepEqual(trackers.flatMap(drawn), samples);
  trackers[0].update(events);
  assert.deepEqual(trackers[0].view.toDict(), game.view(seat).toDict());
  assert.deepEqual(game.events(seat), events);
  assert.deepEqual(game.events(seat, 5), events.slice(5));
  assert.deepEqual(
    events.map((event) => describe(event, language, { names: game.names, viewer: seat })),
    told,
  );
}

test("every move's parts and labels, and every option", () => {
  for (const { game, moves, options } of pythonCases("declared")) {
    const rules = parseRules(game);
    for (const expected of moves) {
      const move = rules.move(expected.action);
      assert.deepEqual(
        { ...move.toDict(), labels: LANGUAGES.map((code) => move.label(code)) },
        expected,
      );
      assert.equal(rules.move(` ${expected.move.toUpperCase()} `), move);
    }
    assert.deepEqual(
      LANGUAGES.map((code) => rules.describeOptions(code)),
      options,
    );
  }
});

test("deals, positions, keys, views, refusals, events and records", () => {
  for (const expected of games) {
    const game = parseRules(expected.rules).deal(BigInt(expected.seed));
    game.names = expected.names;
    assert.equal(String(game.rules), expected.rules);
    for (const step of expected.steps) {
      checkMoment(game, step);
      game.push(step.move, step.seat);
    }
    checkMoment(game, expected.end);
    checkStory(game, expected.story);
    checkStory(fromText(expected.late), expected.lateStory);
    assert.equal(dumps(game), expected.record);
    assert.equal(dumps(loads(expected.record)), expected.record);
    for (const { move, text } of expected.steps.toReversed()) {
      assert.deepEqual([String(game.pop()), game.toText()], [move, text]);
    }
  }
});

test("playouts from rules, a game and a view", () => {
  for (const expected of games) {
    const seed = BigInt(expected.seed);
    const game = parseRules(expected.rules).deal(seed);
    const found = [game.rules, game, game.view(0)].map((start) => playouts(start, 40, { seed }));
    assert.deepEqual(found, expected.playouts);
  }
});

test("a view's dict alone lists and checks the seat's moves", () => {
  const reasons = new Set();
  for (const { view: dict, sample, attempts } of games.flatMap(({ steps, end }) => [
    ...steps,
    end,
  ])) {
    const view = viewFromDict({ ...dict, added_later: 1 });
    assert.deepEqual(view.toDict(), dict);
    assert.equal(view.sample(dict.ply).toText(), sample);
    for (const { action, refusal } of attempts.filter(({ seat }) => seat === dict.seat)) {
      assert.equal(view.refusal(action)?.reason, refusal?.reason, JSON.stringify([action, dict]));
      reasons.add(refusal?.reason);
    }
  }
  assert.ok(reasons.size > 30, `${reasons.size} reasons`);
});

test("matches", () => {
  for (const expected of pythonCases("match")) {
    const stored = loads(expected.record);
    assert.equal(dumps(stored), expected.record);
    assert.deepEqual(
      [stored.toDict(), stored.game.view(0).toDict()],
      [expected.dict, expected.view],
    );
    assert.deepEqual(viewFromDict(expected.view).toDict(), expected.view);
    checkStory(stored.game, expected.story);
    for (const { cursor, update } of expected.polls)
      assert.deepEqual(stored.update(1, cursor), update);
    const match = new Match(stored.rules, { seed: BigInt(expected.seed) });
    const decks = stored.games().map((played, index) => {
      const game = index ? match.nextGame() : match.game;
      for (const [seat, move] of played.history) game.push(move, seat);
      const { conceded } = played.view(null).toDict();
      if (conceded !== undefined) match.concede(conceded);
      return game.deck;
    });
    assert.deepEqual(decks, expected.decks);
  }
});

test("a move that comes late", () => {
  const match = new Match(parseRules("durak players=4 free_order=true"), { seed: 1 });
  const [{ tries }] = pythonCases("late");
  for (const { move, seat, cursor, reason } of tries) {
    if (reason) assert.throws(() => match.push(move, seat, { cursor }), { reason });
    else match.push(move, seat, { cursor });
  }
  assert.ok(match.game.isOver() && tries.some(({ reason }) => reason === "too_late"));
});

test("cards are spelled alike", () => {
  for (const [text, cards] of Object.entries(pythonCases("spelling")[0].cards)) {
    if (cards) assert.deepEqual(parseCards(text), cards, text);
    else assert.throws(() => parseCards(text), { name: "NotationError" }, text);
  }
});

test("a table that is entered by hand", () => {
  const tracker = new Tracker(parseRules("durak"), 0, "6c 7c 8d 9s Qh Ah", {
    bottom: "7h",
    leader: 0,
  });
  tracker.push("8d");
  assert.throws(() => tracker.push("beat:6h"), /contradicts the first lead/);
  assert.throws(() => tracker.push("beat:Qh"), /Q♥ is in seat 0's hand/);
  assert.throws(() => tracker.push("beat:6d"), { reason: "does_not_beat" });
  tracker.push("beat:9d");
  assert.throws(() => tracker.push("pass"), /seat 0's draw shows 1 new card, not 0/);
  const earlier = tracker.copy();
  tracker.push("pass", 0, { cards: "Kd" });
  assert.equal(tracker.view.hand.join(" "), "6c 7c 9s Qh Kd Ah");
  tracker.pop();
  assert.deepEqual(tracker.view.toDict(), earlier.view.toDict());
});

test("the expert at each level, and the coach, from a view and from a deal's or a match's tracker", () => {
  const budget = { iterations: 40, seed: 7 };
  const answers = (seen) => ({
    moves: [1, 2, 3, 4, 5].map((level) => String(new ExpertBot({ level, ...budget }).move(seen))),
    analysis: [...analyse(seen, budget)].map(([move, e]) => [
      `${move}`,
      e.expectedReturn,
      e.uncertainty,
      e.matchChance,
    ]),
  });
  for (const expected of pythonCases("search")) {
    const match = loads(expected.record);
    const { game } = match;
    assert.deepEqual(
      [game.view(game.turn), game.tracker(game.turn), match.tracker(game.turn)].map(answers),
      expected.answers,
    );
  }
});

test("a network of one's own is played by, unless it is wrong or damaged", () => {
  const file = (name) =>
    gunzipSync(readFileSync(new URL(`../../src/kozyr/networks/${name}.gz`, import.meta.url)));
  const games = Array.from({ length: 60 }, (_, seed) => parseRules("durak").deal(seed));
  const moves = (network) => {
    const bot = new ExpertBot({ level: 4, seed: 1, network });
    return games.map((game) => `${bot.move(game.view(game.turn))}`);
  };
  assert.deepEqual(moves(file("durak")), moves());
  // Perevodnoy's inputs start with Durak's, and a zlib stream ends with the checksum.
  const another = file("perevodnoy").subarray(0, file("durak").length);
  another.set(deflateSync(another.subarray(12)).subarray(-4).reverse(), 8);
  assert.notDeepEqual(moves(another), moves());
  assert.throws(() => moves(file("pisti")), /another game or table/);
  assert.throws(() => moves(file("durak").subarray(0, -1)), /damaged or cut short/);
  assert.throws(() => moves(new Uint8Array(0)), /not a network's file/);
});
