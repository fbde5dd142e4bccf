import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Durak, dumps, fromText, loads, parseCards, parseRules, VERSION } from "kozyr";
import { analyse, ExpertBot, review, solve } from "kozyr/search";
import { playedOn } from "./support.js";

const HOME = fileURLToPath(new URL("..", import.meta.url));

test("text reads as people type and save it", () => {
  assert.deepEqual(parseCards("10♦, qS 6c7h 7♥️"), ["Td", "Qs", "6c", "7h", "7h"]);
  assert.deepEqual(parseCards("Д♠ 10б Тч"), ["Qs", "Td", "Ah"]);
  for (const [typed, line] of [
    [
      " Perevodnoy  Players = 3 attack-limit=None ",
      "durak players=3 transfer=true attack_limit=none",
    ],
    ["переводной дурак", "durak transfer=true"],
    ["DOST KAZIĞI penalties=10♦:3, j:1", "dost-kazigi penalties=Td:3,J:1"],
    ["durak protected_suit=♠", "durak protected_suit=s"],
  ]) {
    assert.equal(String(parseRules(typed)), line);
  }
  const game = playedOn("durak", 3, 9);
  game.names = ["Ада", "Can #2"];
  const record = dumps(game);
  const saved = `\ufeffFriday # at home\r\n\r\n${record.replaceAll("\n", "  # note\r\n").replace("moves:", "MOVES : 1.")}`;
  for (const form of [saved, Buffer.from(saved), Buffer.from(saved, "utf16le")]) {
    assert.equal(dumps(loads(form)), record);
  }
});

test("the public names are the pinned ones", () => {
  const printed = execFileSync("node", [join(HOME, "test", "public-names.js")], {
    encoding: "utf8",
  });
  assert.equal(printed, readFileSync(join(HOME, "test", "public-names.txt"), "utf8"));
  assert.equal(JSON.parse(readFileSync(join(HOME, "package.json"), "utf8")).version, VERSION);
});

test("a record keeps an appointed leader, and a name with a new emoji", () => {
  const game = new Durak(undefined, { seed: 2, leader: 1 });
  game.names = ["Ada \u{1fa77}", "\u202e\xa0"];
  assert.deepEqual(loads(dumps(game)).events(0), game.events(0));
  assert.ok(dumps(game).includes('name 0: "Ada \u{1fa77}"\nname 1: "\\u202e\\u00a0"'));
});

test("games without a seed differ", () => {
  assert.notDeepEqual(new Durak().deck, new Durak().deck);
});

test("a view and a tracker are the same whatever lies hidden", () => {
  const twins = ["Qc Kd Ah; stock 8c 8d Th", "8c 8d Ah; stock Qc Kd Th"].map((hidden) => {
    const game = fromText(`durak hand_size=3; trump h; hands 6c 7d 9s / 7s ${hidden}`);
    for (const move of ["9s", "take"]) game.push(move);
    return game;
  });
  const [one, other] = twins.map((game) => game.tracker(0));
  assert.notEqual(twins[0].key(), twins[1].key());
  const held = ({ _state }) => _state.chain().map((state) => [state.bytes, state.events()]);
  assert.equal(held(one).length, 3);
  assert.deepEqual(held(one), held(other));
});

test("the coach finds a blunder, and searches keep to a clock", () => {
  const game = fromText("durak; hands 9s Jc Qh / 9d 9h Qd; trump h");
  assert.deepEqual(analyse(game.view(0)).get(game.rules.move("Jc")), {
    expectedReturn: 1,
    uncertainty: 0,
    exact: true,
    matchChance: null,
  });
  game.push("9s");
  const [{ move, bestMove, loss }] = review(game, 0);
  assert.deepEqual([`${move}`, `${bestMove}`, loss], ["9s", "Jc", 2]);
  const long = playedOn("durak deck_size=52", 1, 6);
  assert.equal(solve(long, { maxSeconds: 0.02 }).exact, false);
  assert.ok(long.isLegal(new ExpertBot({ seconds: 0.02 }).move(long.tracker(long.turn))));
  assert.ok(
    long.isLegal(new ExpertBot({ iterations: 9, seconds: null }).move(long.view(long.turn))),
  );
});

test("the tarball works in an empty project, under Node and through Vite, and is small", (t) => {
  const project = mkdtempSync(join(tmpdir(), "kozyr-"));
  t.after(() => rmSync(project, { recursive: true }));
  const run = (program, ...words) =>
    execFileSync(program, words, { cwd: project, encoding: "utf8" });
  const tool = (name) => join(HOME, "node_modules", ".bin", name);
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  run("npm", "pack", "--silent", "--ignore-scripts", HOME);
  run("npm", "install", "--silent", "--offline", `./kozyr-${VERSION}.tgz`);

  const readme = readFileSync(join(HOME, "README.md"), "utf8");
  const examples = [...readme.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code).join("");
  const printed = [...examples.matchAll(/console\.log.*; \/\/ (.*)/g)]
    .map(([, line]) => `${line}\n`)
    .join("");
  for (const name of ["examples.js", "typed.ts"]) writeFileSync(join(project, name), examples);
  assert.equal(run("node", "examples.js"), printed);
  run(
    tool("tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "typed.ts",
  );

  writeFileSync(join(project, "old.cts"), examples);
  run(tool("tsc"), "--strict", "--module", "commonjs", "--target", "es2022", "old.cts");
  assert.equal(run("node", "--no-warnings", "old.cjs"), printed);
  assert.equal(run("node", "-p", 'require("kozyr/package.json").version'), `${VERSION}\n`);
  const resolved = run(
    "node",
    "--conditions=workerd",
    "-p",
    `require("module").createRequire(require.resolve("kozyr")).resolve("#wasm/rules")`,
  );
  assert.match(resolved, /workerd.rules\.js/);

  const bundle = (code) => {
    writeFileSync(join(project, "index.html"), `<script type="module">${code}</script>`);
    run(tool("vite"), "build", "--logLevel", "error");
    return join(project, "dist", "assets", readdirSync(join(project, "dist", "assets"))[0]);
  };
  writeFileSync(
    join(project, "vite.config.js"),
    "export default { build: { modulePreload: false } };",
  );
  const zipped = (file) => gzipSync(readFileSync(file)).length;
  const rules = zipped(bundle('import * as kozyr from "kozyr"; console.log(kozyr);'));
  const whole = bundle(examples);
  assert.equal(run("node", whole), printed);
  t.diagnostic(`gzipped: the rules ${rules} bytes, and with the search ${zipped(whole)}`);
  assert.ok(rules < 100_000 && zipped(join(HOME, ".build", "search.wasm")) < 1_000_000);
});
