// Moves and their text. The core assigns the ids.

import { bare, brief, expect } from "../base/arguments.js";
import type { Card } from "../base/cards.js";
import { IllegalMoveError, languageOf, NotationError } from "../base/errors.js";
import { listed, Phrase, Wording } from "../base/wording.js";
import type { MoveDict } from "../generated/dicts.js";
import { core } from "./core.js";
import type { Kind } from "./kind.js";

/** A move, its action id or its text. */
export type MoveLike = Move | number | string;
type Parts = Pick<Move, "cards" | "target" | "source" | "destination"> & { kind: number };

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
  constructor(game: Kind, action: number, parts: Parts) {
    this.action = action;
    this.kind = game.declared.moveKinds[parts.kind];
    this.cards = parts.cards;
    this.target = parts.target;
    this.source = parts.source;
    this.destination = parts.destination;
    this.#text = game.writeMove(this);
    Object.freeze(this);
  }

  /** A button's text in "en", "ru" or "tr". */
  label(language = "en"): string {
    const { cards, target, source: start, destination: end } = this;
    const key = `label.${this.kind}${target ? "_on" : ""}` as const;
    return new Wording(languageOf(language)).say(key, { cards, target, start, end });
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

const TABLES = new Map<Kind, { byId: Move[]; byText: Map<string, Move> }>();

function tableOf(game: Kind) {
  let table = TABLES.get(game);
  if (table) return table;
  table = { byId: [], byText: new Map() };
  for (let action = 0; ; action++) {
    const { result, told } = core.call<Parts>("wasm_move", [game.declared.number, action]);
    if (!result) break;
    table.byId[action] = new Move(game, action, told);
    table.byText.set(String(table.byId[action]), table.byId[action]);
  }
  TABLES.set(game, table);
  return table;
}

function read(game: Kind, typed: string): Move {
  const text = bare(typed, "a move", MAX_MOVE_TEXT);
  const examples = listed("or", game.moveExamples.map(brief));
  const error = new Phrase("typed.not_move", { text: brief(text), examples });
  let respelt: string;
  try {
    respelt = game.respellMove(text);
  } catch (cause) {
    if (!(cause instanceof NotationError)) throw cause;
    throw cause._reword((words) => new Phrase("typed.with_cause", { error, cause: words }));
  }
  const move = tableOf(game).byText.get(respelt);
  if (move) return move;
  throw new NotationError(error);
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
