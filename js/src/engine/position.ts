// One position of the core, or a seat's view of one. It never changes.

import { brief, checkedSeed, type Seed } from "../base/arguments.js";
import type { Card } from "../base/cards.js";
import { IllegalMoveError } from "../base/errors.js";
import { NONE, POSITION_BYTES, REFUSALS } from "../generated/declared.js";
import type { ViewDict } from "../generated/dicts.js";
import { core, NO_MOVE } from "./core.js";
import { deepFrozen } from "./items.js";
import type { Move, MoveLike } from "./moves.js";
import type { Rules } from "./rules.js";

const REFUSED = -100; // Less the number of the refusal.

/** What every game's position tells beyond a view's dict. A view has stand-ins for what is `unseen`. */
interface Cards {
  hands: readonly (readonly Card[])[];
  stock: readonly Card[];
  unseen: readonly Card[];
}

/** How the table was closed, if it was. */
export interface Endings {
  readonly conceded?: number;
  readonly resigned?: number;
  readonly finished?: true;
}

/** In the order in which they can come. */
export const WAYS = ["conceded", "resigned", "finished"] as const;

/** As the core takes them: a byte for each, which is 1 more than its seat. 0 for an open table. */
export function packed({ conceded = -1, resigned = -1, finished }: Endings): number {
  return conceded + 1 + ((resigned + 1) << 8) + (finished ? 1 << 16 : 0);
}

export function emptyPosition(): Uint8Array {
  return new Uint8Array(POSITION_BYTES);
}

export class Position {
  #facts?: ViewDict;
  #cards?: Cards;

  constructor(
    readonly rules: Rules,
    readonly bytes: Uint8Array,
  ) {}

  /** A view's dict, but for the keys that need the viewer or any text. */
  get facts(): ViewDict {
    this.#facts ??= deepFrozen(this.addFacts({}, {}));
    return this.#facts;
  }

  get cards(): Cards {
    this.#cards ??= deepFrozen(core.told<Cards>("wasm_cards", this.bytes));
    return this.#cards;
  }

  addFacts(dict: Record<string, unknown>, endings: Endings): ViewDict {
    core.ask("wasm_facts", this.bytes, packed(endings));
    return core.items().dict(dict);
  }

  /** A game's line, with `?n` for the cards of any mask, or a view's. */
  line(numbered = 0n): string {
    return this.rules + core.text(core.ask("wasm_write", this.bytes, numbered));
  }

  /** A concession leaves the position itself as it stood, and decides the result. */
  outcome({ conceded }: Endings): Position {
    return (conceded !== undefined && this.concededBy(conceded)) || this;
  }

  /** Null if the seat cannot give up. */
  concededBy(seat: number): Position | null {
    const bytes = this.bytes.slice();
    return core.change("wasm_concede", bytes, seat) ? new Position(this.rules, bytes) : null;
  }

  legalMoves(seat: number | null): Move[] {
    return core.legalMoves(this.bytes, seat ?? NONE, this.rules._moves.byId);
  }

  defaultMove(seat: number | null): Move | null {
    const action = core.ask("wasm_timeout_move", this.bytes, seat ?? NONE);
    return action === NO_MOVE ? null : this.rules.move(action);
  }

  /** The next position. */
  after(given: MoveLike, seat: number | null, names?: readonly string[] | null): Position {
    const [move, bytes] = [this.rules.move(given), this.bytes.slice()];
    const result = core.change("kozyr_play", bytes, seat ?? NONE, move.action);
    if (!result) return new Position(this.rules, bytes);
    const reason = REFUSALS[REFUSED - result];
    if (reason === "unknown_move" && typeof given !== "number") {
      throw new IllegalMoveError("option_off", { move: String(move) });
    }
    if (reason === "unknown_move" || reason === "game_over" || seat === null) {
      throw new IllegalMoveError(reason, { move: brief(move.action) });
    }
    const values = [this.bytes, seat, move.action, REFUSED - result];
    throw new IllegalMoveError(reason, core.told("wasm_details", ...values), names);
  }

  view(seat: number | null): Position {
    return this.#made("kozyr_view", seat ?? NONE);
  }

  /** Of a view. */
  sample(seed?: Seed | null): Position {
    return this.#made("kozyr_sample", checkedSeed(seed));
  }

  key(): bigint {
    const key = new BigUint64Array(1);
    core.change("kozyr_key", this.bytes, key);
    return key[0];
  }

  #made(call: string, argument: number | bigint): Position {
    const bytes = emptyPosition();
    core.change(call, bytes, this.bytes, argument);
    return new Position(this.rules, bytes);
  }
}
