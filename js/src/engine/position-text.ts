// A position on one line: the rules, then clauses such as `hands 6c 7d / 8h`, split by `;`.

import { bare, brief, writtenNumber } from "../base/arguments.js";
import { NotationError, PositionError } from "../base/errors.js";
import { Phrase } from "../base/wording.js";
import {
  Board,
  type Clause,
  type Clauses,
  numberClause,
  placeClause,
  placesClause,
  seatClause,
  writeGroups,
  writeWords,
} from "./clauses.js";
import { core, type Given } from "./core.js";
import { Start, unsound } from "./dealing.js";
import type { Game } from "./game.js";
import { Position } from "./position.js";
import type { Rules } from "./rules.js";
import { parseRules } from "./rules-text.js";

const MAX_PLY = 1_000_000_000;

export function writeClauses(clauses: Clauses): string[] {
  return Object.entries(clauses).flatMap(([key, value]) => {
    if (value === true) return [key];
    const text = Array.isArray(value)
      ? writeWords(value)
      : value === false
        ? ""
        : String(value ?? "");
    return text ? [`${key} ${text}`] : [];
  });
}

export function writePosition(position: Position): string {
  const { rules, facts, details } = position;
  const clauses = writeClauses({
    hands: writeGroups(details.hands),
    turn: facts.turn ?? "-",
    ...rules._kind.writeClauses(position),
    stock: details.stock,
    dealer: facts.dealer,
    ply: facts.ply,
  });
  return [rules, ...clauses].join("; ");
}

function textsOf(clauses: string[], known: string[]): Map<string, string> {
  const texts = new Map<string, string>();
  for (const clause of clauses.map((text) => text.trim()).filter(Boolean)) {
    const [key, text = ""] = clause.split(/\s(.*)/s);
    const name = key.toLowerCase().replaceAll("_", "-").replace(/:$/, "");
    if (!known.includes(name)) {
      throw new NotationError(new Phrase("position.unknown_clause", { text: brief(name), known }));
    }
    if (texts.has(name)) throw new NotationError(new Phrase("position.clause_twice", { name }));
    texts.set(name, text.trim());
  }
  return texts;
}

function inClause<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (!(cause instanceof NotationError)) throw cause;
    throw cause._reword((error) => new Phrase("position.in_clause", { name, error }));
  }
}

export function readPosition(rules: Rules, clauses: string[]): Position {
  const readers: Record<string, Clause> = {
    hands: placesClause("hand", "seat"),
    stock: placeClause("stock"),
    dealer: seatClause,
    ply: numberClause(MAX_PLY),
    turn: () => [],
    ...rules._kind.clauses,
  };
  const texts = textsOf(clauses, Object.keys(readers));
  if (!texts.has("hands"))
    throw new NotationError(new Phrase("position.no_clause", { name: "hands" }));
  const written = texts.get("turn");
  const turn =
    written === undefined
      ? written
      : written === "-"
        ? null
        : inClause("turn", () => writtenNumber(written));
  rules._kind.completeClauses?.(texts, rules, turn);
  const [board, given, bytes] = [new Board(rules), {} as Given, rules._blank.slice()];
  for (const [name, read] of Object.entries(readers)) {
    const text = texts.get(name);
    if (text !== undefined)
      given[name] = inClause(name, () => read(text, board, name.replaceAll("-", "_")));
  }
  const { result: fault } = core.call("wasm_compose", [bytes], { given });
  if (fault) throw unsound(fault);
  const position = new Position(rules, bytes);
  if (turn === undefined || turn === position.facts.turn) return position;
  const key = position.facts.over ? "position.no_turn" : "position.wrong_turn";
  throw new PositionError(new Phrase(key, { turn: position.facts.turn }));
}

/** Read a line written by `game.toText()`, and check that the position can be. */
export function fromText(text: string): Game {
  const [title, ...clauses] = bare(text, "a position").split(";");
  if (!clauses.length)
    throw new NotationError(new Phrase("position.not_position", { text: brief(text) }));
  const rules = parseRules(title);
  return new rules._kind.Game(rules as never, new Start(readPosition(rules, clauses)) as never);
}
