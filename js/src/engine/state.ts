// What games and views share: the facts of the table.

import { seatAmong } from "../base/arguments.js";
import type { Card } from "../base/cards.js";
import { IllegalMoveError, KozyrError, NotationError } from "../base/errors.js";
import { Phrase } from "../base/wording.js";
import { VIEW_KEYS, type ViewDict } from "../generated/dicts.js";
import { deepFrozen } from "./items.js";
import { camel } from "./options.js";
import { type Endings, type Position, packed } from "./position.js";
import type { Rules } from "./rules.js";

type Camel<Key> = Key extends `${infer Head}_${infer Tail}`
  ? `${Head}${Capitalize<Camel<Tail>>}`
  : Key;
type Frozen<Value> = Value extends (infer Item)[] ? readonly Frozen<Item>[] : Value;
type NotOwn = keyof ViewDict | "conceded";
/** The keys of a view's dict that only its game has, as properties. */
export type OwnFacts<Dict> = {
  readonly [Key in Exclude<keyof Dict, NotOwn> as Camel<Key>]: Key extends "score_breakdown"
    ? () => Frozen<Dict[Key]>
    : Frozen<Dict[Key]>;
};

export abstract class State {
  /** @internal */ abstract readonly _position: Position;
  /** @internal */ abstract readonly _endings: Endings;

  /** @internal */
  get _facts(): ViewDict {
    const { _position: position, _endings: endings } = this;
    return this._isClosed ? deepFrozen(position.addFacts({}, endings)) : position.facts;
  }

  /** @internal */
  get _isClosed(): boolean {
    return packed(this._endings) !== 0;
  }

  /** @internal */
  _refuseIfClosed(): void {
    for (const [way, seat] of Object.entries(this._endings)) {
      const cause = new Phrase(`status.${way}`, { seat });
      throw new KozyrError(new Phrase("position.closed", { cause }));
    }
  }

  get rules(): Rules {
    return this._position.rules;
  }

  /** How many moves have been made. */
  get ply(): number {
    return this._facts.ply;
  }

  get dealer(): number {
    return this._facts.dealer;
  }

  /** The seat on turn, or null at the end. */
  get turn(): number | null {
    return this._facts.turn;
  }

  /** The seats that may move. There are several only in Durak's free order. */
  get awaited(): readonly number[] {
    return this._facts.awaited;
  }

  get handSizes(): readonly number[] {
    return this._facts.hand_sizes;
  }

  get stockSize(): number {
    return this._facts.stock_size;
  }

  /** The cards of a hand that everyone has seen. */
  exposed(seat: number): readonly Card[] {
    return this._facts.exposed[seatAmong(seat, this.rules.players)];
  }

  isOver(): boolean {
    return this._facts.over;
  }

  /** Each seat's score so far. In Durak, the fool has 1. */
  scores(): number[] {
    return [...this._facts.scores];
  }

  /** What the game was worth to each seat: more is better, and all are 0 until the end. */
  returns(): number[] {
    return [...this._facts.returns];
  }
}

/** The refusal that `attempt` throws, or null. */
export function refusalOf(attempt: () => unknown): IllegalMoveError | null {
  try {
    attempt();
    return null;
  } catch (error) {
    if (error instanceof IllegalMoveError) return error;
    throw error;
  }
}

/** Text that is no move at all is not legal. */
export function isAccepted(refusal: () => IllegalMoveError | null): boolean {
  try {
    return refusal() === null;
  } catch (error) {
    if (error instanceof NotationError) return false;
    throw error;
  }
}

/** A subclass of games or of views, with a property for each of the game's own facts. */
export function withFacts<Instance>(Base: abstract new (...parts: never[]) => State, game: string) {
  abstract class WithFacts extends Base {}
  const isShared = (key: string) => Object.values(VIEW_KEYS).every((keys) => keys.includes(key));
  for (const key of VIEW_KEYS[game].filter((key) => !isShared(key) && key !== "conceded")) {
    const read = function (this: State) {
      return this._facts[key as keyof ViewDict];
    };
    const asInPython = key === "score_breakdown" ? { value: read } : { get: read };
    Object.defineProperty(WithFacts.prototype, camel(key), asInPython);
  }
  return WithFacts as unknown as abstract new (
    ...parts: unknown[]
  ) => Instance;
}
