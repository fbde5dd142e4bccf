import { readFileSync } from "node:fs";
import { DostKazigi, Durak, Pisti, parseRules } from "kozyr";

export const DATA = new URL("../../tests/data/", import.meta.url);
export const LANGUAGES = ["en", "ru", "tr"];
export const GAMES = { Pisti, Durak, DostKazigi };

function jsonLines(url) {
  return readFileSync(url, "utf8").trim().split("\n").map(JSON.parse);
}

export function knownCases(...names) {
  return names.flatMap((name) => jsonLines(new URL(name, DATA)));
}

/** What test/answers.py printed. */
export function pythonCases(kind) {
  const all = jsonLines(new URL("../.build/answers.jsonl", import.meta.url));
  return all.filter((found) => found.kind === kind);
}

/** From a class's name and Python's keyword arguments. */
export function rulesFor(game, options) {
  const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  const entries = Object.entries(options).map(([name, value]) => [camel(name), value]);
  return new GAMES[game]().rules.replace(Object.fromEntries(entries));
}

/** Seeded numbers below a bound. */
export function dice(seed) {
  let state = seed;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}

export function playedOn(line, seed, moves) {
  const [game, roll] = [parseRules(line).deal(seed), dice(seed + 1)];
  while (game.ply < moves && !game.isOver()) {
    const legal = game.legalMoves();
    game.push(legal[roll(legal.length)]);
  }
  return game;
}
