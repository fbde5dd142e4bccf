// Moves and their text. The core assigns the ids.

import { bare, brief, expect, settings } from "../base/arguments.js";
import { type Card, parseCard, parseCards } from "../base/cards.js";
import { IllegalMoveError, languageOf, NotationError, reworded } from "../base/errors.js";
import { listed, Phrase, Wording } from "../base/wording.js";
import type { MoveDict } from "../generated/dicts.js";
import { core, NO_MOVE, textArguments } from "./core.js";
import type { Kind } from "./kind.js";

/** A move, its action id or its text. */
export type MoveLike = Move | number | string;
type Parts = Pick<Move, "kind" | "cards" | "target" | "source" | "destination">;

export interface MoveTable {
  byId: Move[];
  byText: Map<string, Move>;
  /** By each kind whose card others do not see, the move that stands for all its like. */
  secrets: Map<string, Move>;
}

const MAX_MOVE_TEXT = 200;

/** There is one object for each move, so moves compare with `===`. */
export class Move {
  /** Its id, which is the same as in Python. */
  readonly action: number;
  /** What sort of move it is, such as "attack", "beat" or "take". */
  readonly kind: string;
  /** The cards that it plays or shows from the hand. */
  readonly cards: readonly Card[];
  /** The card that a beat names in free order. */
  readonly target: Card | null;
  /** The seat whose pile is handed on. */
  readonly source: number | null;
  /** The seat that gets the cards. */
  readonly destination: number | null;
  readonly #text: string;

  /** @internal */
  constructor(action: number, parts: Parts, text: string) {
    this.action = action;
    this.kind = parts.kind;
    this.cards = Object.freeze(parts.cards);
    this.target = parts.target;
    this.source = parts.source;
    this.destination = parts.destination;
    this.#text = text;
    Object.freeze(this);
  }

  /** A button's text in "en", "ru" or "tr". */
  label(language = "en", options: { names?: readonly string[] | null } = {}): string {
    const { cards, target, source, destination } = this;
    const given = settings(options, ["names"]).names ?? [];
    expect(
      Array.isArray(given) && given.every((name) => typeof name === "string"),
      "names",
      "a list of strings",
      given,
    );
    // Two buttons must not read alike, so a name that could be another seat's gives way.
    const plain = new Wording(languageOf(language));
    const taken = [...given, ...given.map((_, number) => plain.say("word.seat", { number }))];
    const names = given.map((name) => (taken.indexOf(name) < taken.lastIndexOf(name) ? "" : name));
    const key = `label.${this.kind}${target ? "_on" : ""}` as const;
    return new Wording(languageOf(language), { names }).say(key, {
      cards,
      target,
      source,
      destination,
    });
  }

  toDict(): MoveDict {
    return { move: this.#text, ...this, cards: [...this.cards] };
  }

  /** The text that `push` reads. */
  toString(): string {
    return this.#text;
  }

  toJSON(): string {
    return this.#text;
  }
}

const TABLES = new Map<Kind, MoveTable>();

export function tableOf(game: Kind): MoveTable {
  let table = TABLES.get(game);
  if (table) return table;
  table = { byId: [], byText: new Map(), secrets: new Map() };
  for (let action = 0; ; action++) {
    const text = core.text(core.ask("wasm_move", game.declared.number, action));
    if (!text) break;
    const parts = core.items().dict<Parts & { secret: boolean }>();
    const move = new Move(action, parts, text);
    table.byId.push(move);
    table.byText.set(text, move);
    if (parts.secret) table.secrets.set(move.kind, move);
  }
  TABLES.set(game, table);
  return table;
}

/** As kozyr writes it, for the core to read. */
function respelled(game: Kind, text: string): string {
  const cards = (part: string) => {
    const [played, target] = part.split(/\/(.*)/s);
    return parseCards(played).join("+") + (target === undefined ? "" : `/${parseCard(target)}`);
  };
  const [head, rest] = text.split(/:(.*)/s);
  const [word, colon] = [head.trim().toLowerCase(), rest === undefined ? "" : ":"];
  if (game.declared.moveKinds.includes(word)) return word + colon + cards(rest ?? "");
  return cards(head) + colon + (rest ?? "").toLowerCase().replace("–", "-").replace(/\s/g, " ");
}

function read(game: Kind, typed: string): Move {
  const text = bare(typed, "a move", MAX_MOVE_TEXT);
  const examples = listed("or", game.moveExamples.map(brief));
  const error = new Phrase("typed.not_move", { text: brief(text), examples });
  const withCause = (cause: unknown) => new Phrase("typed.with_cause", { error, cause });
  const written = reworded(withCause, () => respelled(game, text));
  const action = core.ask("wasm_read_move", game.declared.number, ...textArguments(written));
  if (action !== NO_MOVE) return tableOf(game).byId[action];
  const [refusal] = core.items().list<Phrase>();
  if (!refusal) throw new NotationError(error);
  throw new IllegalMoveError(refusal.key.replace("refusal.", ""), refusal.details);
}

export function moveOf(game: Kind, move: MoveLike): Move {
  const { byId, byText } = tableOf(game);
  if (typeof move === "string") return byText.get(move) ?? read(game, move);
  if (move instanceof Move) {
    if (byId[move.action] === move) return move;
    throw new IllegalMoveError("wrong_game", { move: String(move) });
  }
  expect(Number.isInteger(move), "a move", "a Move, an action id or text", move);
  if (byId[move]) return byId[move];
  throw new IllegalMoveError("unknown_move", { move: brief(move) });
}
