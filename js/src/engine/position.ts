// One position of the core, or a seat's view of one. It never changes.

import { brief, checkedSeed, type Seed } from "../base/arguments.js";
import { type Card, without } from "../base/cards.js";
import { IllegalMoveError } from "../base/errors.js";
import { MAX_MOVES, NONE, POSITION_BYTES, REFUSALS } from "../generated/declared.js";
import type { ViewDict } from "../generated/dicts.js";
import { core } from "./core.js";
import type { Move, MoveLike } from "./moves.js";
import type { Rules } from "./rules.js";

const REFUSED = -100; // Less the number of the refusal.

/** What every game's position tells beyond a view's dict. A view has stand-ins for what is `unseen`. */
export interface Cards {
  hands: readonly (readonly Card[])[];
  stock: readonly Card[];
  unseen: readonly Card[];
}

/** How the table was closed, if it was. */
export interface Endings {
  conceded?: number;
  resigned?: number;
  finished?: true;
}

export function emptyPosition(): Uint8Array {
  return new Uint8Array(POSITION_BYTES);
}

export class Position<Dict extends ViewDict = ViewDict, Details = unknown> {
  #facts?: Dict;
  #details?: Cards & Details;

  constructor(
    readonly rules: Rules,
    readonly bytes: Uint8Array,
  ) {}

  /** A view's dict, but for the keys that name the viewer or the rules. */
  get facts(): Dict {
    this.#facts ??= core.call<Dict>("wasm_facts", [this.bytes]).told;
    return this.#facts;
  }

  get details(): Cards & Details {
    this.#details ??= core.call<Cards & Details>("wasm_details", [this.bytes]).told;
    return this.#details;
  }

  /** A concession leaves the position itself as it stood, and decides the result. */
  closedFacts(endings: Endings): Dict {
    if (!Object.keys(endings).length) return this.facts;
    const { facts } = this.outcome(endings);
    const { turn, over, scores, returns } = facts;
    const result = { turn, over, scores, returns, ...("fool" in facts && { fool: facts.fool }) };
    return { ...this.facts, ...result, awaited: [], ...endings };
  }

  outcome({ conceded }: Endings): Position<Dict, Details> {
    return (conceded !== undefined && this.concededBy(conceded)) || this;
  }

  /** Null if the seat cannot give up. */
  concededBy(seat: number): Position<Dict, Details> | null {
    const bytes = this.bytes.slice();
    return core.call("wasm_concede", [bytes, seat]).result ? new Position(this.rules, bytes) : null;
  }

  legalMoves(seat: number | null): Move[] {
    const actions = new Uint16Array(MAX_MOVES);
    const { result: count } = core.call("kozyr_legal_moves", [this.bytes, seat ?? NONE, actions]);
    return Array.from(actions.subarray(0, count), (action) => this.rules.move(action));
  }

  /** The next position. The details of a refusal are public or the mover's own, so none leaks. */
  after(
    given: MoveLike,
    seat: number | null,
    names?: readonly string[] | null,
  ): Position<Dict, Details> {
    const [move, bytes] = [this.rules.move(given), this.bytes.slice()];
    const { result } = core.call("kozyr_play", [bytes, seat ?? NONE, move.action]);
    if (!result) return new Position(this.rules, bytes);
    const reason = REFUSALS[REFUSED - result];
    if (reason === "unknown_move" && typeof given !== "number") {
      throw new IllegalMoveError("option_off", { move: String(move) });
    }
    if (reason === "unknown_move" || reason === "game_over" || seat === null) {
      throw new IllegalMoveError(reason, { move: brief(move.action) });
    }
    const missing = reason === "not_in_hand" && {
      missing: without(move.cards, this.details.hands[seat]),
    };
    const own = this.rules._kind.refusalDetails?.(this, reason, move);
    const details = { seat, turn: this.facts.turn, cards: move.cards, ...missing, ...own };
    throw new IllegalMoveError(reason, details, names);
  }

  view(seat: number | null): Position<Dict, Details> {
    return this.#made("kozyr_view", seat ?? NONE);
  }

  /** Of a view. */
  sample(seed?: Seed | null): Position<Dict, Details> {
    return this.#made("kozyr_sample", checkedSeed(seed));
  }

  key(): bigint {
    const key = new BigUint64Array(1);
    core.call("kozyr_key", [this.bytes, key]);
    return key[0];
  }

  #made(call: string, argument: number | bigint): Position<Dict, Details> {
    const bytes = emptyPosition();
    core.call(call, [bytes, this.bytes, argument]);
    return new Position(this.rules, bytes);
  }
}
