// Bad input throws a typed error, changes nothing, and never reaches a trap.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as kozyr from "kozyr";
import { analyse, ExpertBot, review, solve } from "kozyr/search";
import { dice, playedOn } from "./support.js";

const { Durak, DurakRules, dumps, fromText, KozyrError, loads, Match, parseRules, viewFromDict } =
  kozyr;
const LINES = [
  "perevodnoy players=4 teams=true free_order=true",
  "durak trump_exchange=true",
  "pisti bluff=true",
  "dost-kazigi came_from=giver",
  "dost-kazigi-next-seat carry=run",
];
const JUNK = [
  undefined,
  null,
  -1,
  0.5,
  99,
  255,
  2 ** 32,
  NaN,
  Infinity,
  -1n,
  2n ** 64n,
  "",
  "x",
  "__proto__",
  "constructor",
  true,
  [],
  [[]],
  {},
  { length: 1e9 },
  Symbol("x"),
  () => 1,
  new Uint8Array(9),
];

/** What the call gives, or undefined if it is refused in the right way. */
function tried(call, input) {
  try {
    return call();
  } catch (error) {
    const isOurs =
      error instanceof KozyrError ||
      (error instanceof TypeError && / must be /.test(error.message));
    assert.ok(
      isOurs,
      `${error.stack}\nfrom ${call} on ${typeof input === "string" ? input : typeof input}`,
    );
    if (error instanceof KozyrError) assert.ok(error.messageIn("ru") && error.messageIn("tr"));
  }
}

function exercise(game) {
  for (const seat of game.awaited) {
    for (const move of game.legalMoves(seat)) game.copy().push(move, seat);
    assert.deepEqual(game.view(seat).sample(1).view(seat).toDict(), game.view(seat).toDict());
  }
  assert.equal(fromText(game.toText()).key(), game.key());
  kozyr.perft(game, 3);
  game.events(0);
}

function mutated(text, roll) {
  const words = text.split(/\b/);
  for (let changes = 1 + roll(2); changes; changes--) {
    const other = [words[roll(words.length)], "", String(roll(9)), "-", "/", ";", "\n", "300"];
    words[roll(words.length)] = other[roll(2) && roll(other.length)];
  }
  return words.join("");
}

test("junk in the place of any argument", () => {
  const game = playedOn("durak", 1, 5);
  const [view, match, before] = [game.view(game.turn), new Match(new DurakRules()), dumps(game)];
  const calls = [
    ...[
      kozyr.parseCard,
      kozyr.parseCards,
      kozyr.cardName,
      parseRules,
      fromText,
      loads,
      dumps,
      viewFromDict,
      kozyr.describe,
    ],
    ...["players", "attackLimit", "trumps", "transfer", "games"].map(
      (name) => (x) => new DurakRules({ [name]: x }),
    ),
    ...["seed", "deck", "dealer", "leader"].map(
      (name) => (x) => new Durak(undefined, { [name]: x }),
    ),
    ...["seed", "deck", "dealer", "names"].map(
      (name) => (x) => new Match(game.rules, { [name]: x }),
    ),
    ...["level", "iterations", "seconds", "seed"].map(
      (name) => (x) => new ExpertBot({ [name]: x }),
    ),
    ...["legalMoves", "hand", "exposed", "view", "tracker", "events", "refusal", "copy"].map(
      (name) => (x) => game[name](x),
    ),
    ...["sample", "movesWith", "refusal"].map((name) => (x) => view[name](x)),
    ...["move", "deal", "replace", "title", "describeOptions"].map(
      (name) => (x) => game.rules[name](x),
    ),
    ...["concede", "resign", "rename", "nextGame"].map((name) => (x) => match[name](x)),
    ...Object.keys(view.toDict()).map((key) => (x) => viewFromDict({ ...view.toDict(), [key]: x })),
    ...game
      .events(0)
      .flatMap((event) =>
        Object.keys(event).map((key) => (x) => kozyr.describe({ ...event, [key]: x })),
      ),
    ...[Durak, DurakRules, Match].map((Class) => (x) => new Class(x)),
    (x) => new Durak(undefined, x),
    (x) => new kozyr.DurakView(x),
    (x) => new kozyr.PistiRules({ cardPoints: { J: x } }),
    (x) => new kozyr.PistiRules({ cardPoints: x }),
    (x) => game.copy().push(x),
    (x) => game.copy().push("take", x),
    (x) => Object.assign(game.copy(), { names: x }),
    (x) => loads(new Uint8Array(3), { encoding: x }),
    (x) => kozyr.perft(x, 1),
    (x) => kozyr.perft(fromText("durak; hands 6c/7c; trump h"), x),
    (x) => kozyr.playouts(x, 1),
    (x) => kozyr.playouts(game, 1, { seed: x }),
    (x) => solve(x),
    (x) => solve(game, { maxNodes: 1, tableMb: x }),
    (x) => analyse(x),
    (x) => new ExpertBot().move(x),
    (x) => review(game, x, { iterations: 1 }),
    (x) => review(game, 0, { iterations: 1, progress: x }),
  ];
  for (const call of calls) {
    const refused = JUNK.filter(
      (junk) => tried(() => call(junk) ?? true, String(call)) === undefined,
    );
    assert.ok(refused.length > 0 || /describe/.test(call), String(call));
  }
  assert.deepEqual([dumps(game), match.game.ply, match.isOver()], [before, 0, false]);
});

test("damaged position lines, records and dicts are refused, or are sound", () => {
  const roll = dice(5);
  let accepted = 0;
  for (let round = 0; round < 2500; round++) {
    const game = playedOn(LINES[round % LINES.length], round % 300, roll(50));
    const [line, record] = [game.toText(), dumps(game)].map((text) => mutated(text, roll));
    const dict = mutated(JSON.stringify(game.view(0)), roll);
    const found = [tried(() => fromText(line), line), tried(() => loads(record), record)];
    if (round % 7 === 0) found.push(tried(() => viewFromDict(parsed(dict)).sample(1), dict));
    for (const sound of found.filter(Boolean)) {
      exercise(sound);
      accepted++;
    }
  }
  assert.ok(accepted > 500, `${accepted} were accepted`);
});

function parsed(json) {
  try {
    return JSON.parse(json);
  } catch {
    return {};
  }
}

test("refusals have their classes and name the cause", () => {
  for (const [call, name, message] of [
    [() => parseRules("durak players=7"), "RulesError", /players must be from 2 to 6, not 7/],
    [() => parseRules("podkidnoy perevodnoy"), "RulesError", /one game/],
    [() => new DurakRules({ player: 3 }), "RulesError", /no option 'player'/],
    [() => new DurakRules({ teams: true }), "RulesError", /four or six players, but players is 2/],
    [() => new Durak(undefined, { sead: 1 }), "TypeError", /one of seed/],
    [() => new Durak(parseRules("pisti")), "TypeError", /of this game/],
    [() => new Durak(undefined, { deck: "6c 6c" }), "PositionError", /6♣ twice/],
    [() => new Durak().pop(), "NothingToUndoError", /no move/],
    [() => new Durak().push("6c+7d"), "IllegalMoveError", /differ in rank/],
    [() => new Durak().push("beat:1x"), "NotationError", /not a move.*not a card/],
    [() => new Durak().push(parseRules("pisti").move(0)), "IllegalMoveError", /another game/],
    [() => kozyr.parseCards("T♠ Д♠"), "NotationError", /ambiguous/],
    [() => fromText("durak; hands 6c/6c; trump h"), "PositionError", /in both/],
    [() => loads("kozyr game 3"), "NotationError", /line 1: .*format 3/],
    [() => loads(new Uint8Array([0xc0, 0xe4, 0xe0])), "NotationError", /cp1251/],
    [() => solve(parseRules("dost-kazigi").deal(1)), "RulesError", /two sides/],
  ]) {
    assert.throws(call, { name, message });
  }
});

test("what is handed out cannot change a game", () => {
  const game = playedOn("durak", 1, 2);
  const before = game.view(0).toDict();
  assert.throws(() => game.hand(0).pop(), TypeError);
  assert.throws(() => game.table[0].pop(), TypeError);
  assert.throws(() => Object.assign(game.rules, { players: 9 }), TypeError);
  game.view(0).toDict().table.pop();
  game.events(0).at(-1).cards.pop();
  assert.deepEqual(
    [game.view(0).toDict(), game.events(0).at(-1).cards.length],
    [before, game.history[1][1].cards.length],
  );
});
