// A position on one line: the rules, then clauses such as `hands 6c 7d / 8h`, split by `;`.

import { bare, brief, words, writtenNumber } from "../base/arguments.js";
import { parseCard, parseCards } from "../base/cards.js";
import { NotationError, PositionError, reworded } from "../base/errors.js";
import { Phrase, SUIT_SYMBOLS, SUITS } from "../base/wording.js";
import { core, textArguments } from "./core.js";
import { Start, unsound } from "./dealing.js";
import type { Game } from "./game.js";
import { Position } from "./position.js";
import type { Rules } from "./rules.js";
import { parseRules } from "./rules-text.js";

const [WELL_READ, REFUSED, UNSOUND] = [0, 2, 3];

/** Whether the core's `Reading` is a good one. It is false if the text may need respelling. */
export function isWellRead(reading: number): boolean {
  if (reading >= UNSOUND) throw unsound(reading - UNSOUND);
  if (reading !== REFUSED) return reading === WELL_READ;
  const words = core.items().phrase();
  const isNotation = words.key === "position.no_clause" || words.key === "position.cover_first";
  throw isNotation ? new NotationError(words) : new PositionError(words);
}

function respelledValue(text: string, form: string, ofView: boolean): string {
  if (form === "flag" && text)
    throw new NotationError(new Phrase("position.flag", { text: brief(text) }));
  if (form === "groups") {
    const groups = text.split("/").map((group) => respelledValue(group.trim(), "cards", ofView));
    return groups.join("/");
  }
  if (text === "-" || form === "flag") return text;
  if (form.startsWith("number")) {
    const numbers = form === "numbers" ? words(text) : [text];
    return numbers.map((word) => (word === "-" ? word : writtenNumber(word))).join(" ");
  }
  if (form === "suit") {
    const suit = [...SUITS, ...SUIT_SYMBOLS].indexOf(text.toLowerCase());
    if (suit < 0) throw new NotationError(new Phrase("typed.not_suit", { text: brief(text) }));
    return SUITS[suit & 3];
  }
  const parts = ofView ? text.split(/\?\??/) : [text];
  if (form === "card" && parts.length === 1) return parseCard(text);
  return parts.map((part) => parseCards(part).join(" ")).join(" ?? ");
}

/** From clauses as people write them, to the one spelling that the core reads. */
function respelled(rules: Rules, clauses: string[], ofView: boolean): string {
  const forms = core.told<Record<string, string>>("wasm_clauses", rules._blank, ofView);
  const known = Object.keys(forms).map((name) => name.replaceAll("_", "-"));
  const found = new Map<string, string>();
  for (const clause of clauses.map((text) => text.trim()).filter(Boolean)) {
    const [key, text = ""] = clause.split(/\s(.*)/s);
    const name = key.toLowerCase().replaceAll("_", "-").replace(/:$/, "");
    if (!known.includes(name)) {
      throw new NotationError(new Phrase("position.unknown_clause", { text: brief(name), known }));
    }
    if (found.has(name)) throw new NotationError(new Phrase("position.clause_twice", { name }));
    const inClause = (error: unknown) => new Phrase("position.in_clause", { name, error });
    const form = forms[name.replaceAll("-", "_")];
    const value = reworded(inClause, () => respelledValue(text.trim(), form, ofView));
    found.set(name, `${name} ${value}`);
  }
  return [...found.values()].join(";");
}

export function readLine(text: string, ofView: boolean): Position {
  const [title, ...clauses] = bare(text, "a position").split(";");
  if (clauses.length) {
    const rules = parseRules(title);
    const bytes = rules._blank.slice();
    const read = (line: string) =>
      isWellRead(core.change("wasm_read", bytes, ...textArguments(line), ofView));
    if (read(clauses.join(";")) || read(respelled(rules, clauses, ofView)))
      return new Position(rules, bytes);
  }
  throw new NotationError(new Phrase("position.not_position", { text: brief(text) }));
}

/** Read a line written by `game.toText()`, and check that the position can be. */
export function fromText(text: string): Game {
  return new Start(readLine(text, false)).game();
}
