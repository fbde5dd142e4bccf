import { checkedSeed, expect, numberIn, positive, type Seed, settings } from "../base/arguments.js";
import { KozyrError } from "../base/errors.js";
import { Phrase } from "../base/wording.js";
import type { Move } from "../engine/moves.js";
import { View } from "../engine/view.js";
import { Tracker } from "../tracking/tracker.js";
import { searchCore, searching } from "./core.js";

/** Whichever ends first. Without either, 10,000 iterations. */
export interface Budget {
  /** One is about the work of a random game. */
  iterations?: number | null;
  seconds?: number | null;
  /** With a seed and no clock, the answer depends on nothing but what the seat has seen. */
  seed?: Seed | null;
}

export const BUDGET_KEYS = ["iterations", "seconds", "seed"] as const;
const MAX_ITERATIONS = 2 ** 31 - 1;

export function checkedBudget({ iterations = null, seconds = null, seed = null }: Budget) {
  const usual = seconds === null ? 0 : MAX_ITERATIONS; // For 0, the core takes its default.
  return {
    iterations: iterations === null ? usual : numberIn(iterations, "iterations", 1, MAX_ITERATIONS),
    seconds: seconds === null ? Infinity : positive(seconds, "seconds"),
    seed: seed === null ? null : checkedSeed(seed),
  };
}

/** The view, whose seat has a move to make. */
export function viewOnTurn(seen: View | Tracker): View {
  const view = seen instanceof Tracker ? seen.view : seen;
  expect(view instanceof View, "view", "a view or a tracker", seen);
  if (view.legalMoves().length) return view;
  view._refuseIfClosed();
  if (view.seat === null) throw new KozyrError("a spectator has no moves");
  throw new KozyrError(
    new Phrase(view.isOver() ? "position.over" : "position.no_move", { seat: view.seat }),
  );
}

/** As the core's `Standing`: four options, six totals, and the number of finished deals. */
function standingOf({ match, view: { rules } }: Tracker): BigInt64Array | 0 {
  if ((match ?? null) === null) return 0;
  const line = match?.rules ?? `${rules}`;
  if (line !== `${rules}`) throw new KozyrError(`a match of '${line}' has no deal of '${rules}'`);
  const deals = numberIn(match?.game_number, "a match's game_number", 1, 2 ** 53) - 1;
  const totals = deals ? match?.score_sheet?.[deals - 1]?.totals : Array(rules.players).fill(0);
  expect(totals?.length === rules.players, "a match's totals", "one for each seat", totals);
  const words = new BigInt64Array(12).fill(BigInt(deals), 10);
  words.set(rules._matchWords);
  words.set(
    Array.from(totals, (total) => BigInt(numberIn(total, "a total", 0, 2 ** 53))),
    4,
  );
  return words;
}

function checkedNetwork(network: Uint8Array): Uint8Array {
  expect(network instanceof Uint8Array, "network", "a file's bytes, in a Uint8Array", network);
  const cause = [
    undefined,
    "it is not a network's file, as kozyr's trainer writes them",
    "it is damaged or cut short",
  ][searchCore.ask("wasm_network_fault", network, network.length)];
  if (cause) throw new KozyrError(`the network cannot be used: ${cause}`);
  return new Uint8Array(network);
}

export function consult(
  call: string,
  seen: View | Tracker,
  { iterations, seconds, seed }: ReturnType<typeof checkedBudget>,
  last: number | Float64Array,
  network?: Uint8Array,
): number {
  let state = seen instanceof Tracker ? seen._state : undefined;
  const values = [
    viewOnTurn(seen)._position.bytes,
    state?.bytes ?? 0,
    iterations,
    checkedSeed(seed),
    seen instanceof Tracker ? standingOf(seen) : 0,
    network ?? 0,
    network?.length ?? 0,
  ];
  searchCore.host.earlierTracker = () => {
    state = state?.before;
    return state?.bytes;
  };
  return searching(seconds, () => searchCore.change(call, ...values, last));
}

/** The strongest player at its top `level`, 5, which is the default. Level 1 is a beginner.
 *
 * `network` has the bytes of a file from kozyr's trainer, to play by. */
export class ExpertBot {
  readonly #level: number;
  readonly #network?: Uint8Array;
  readonly #budget: ReturnType<typeof checkedBudget>;

  constructor(given: Budget & { level?: number; network?: Uint8Array } = {}) {
    const top = searchCore.ask("wasm_top_level");
    const {
      level = top,
      network,
      ...budget
    } = settings(given, [...BUDGET_KEYS, "level", "network"]);
    this.#network = network === undefined ? network : checkedNetwork(network);
    this.#level = numberIn(level, "level", 1, top);
    this.#budget = checkedBudget(budget);
  }

  /** The move for the seat, which must have one. From a tracker, it also infers hands from the play. */
  move(seen: View | Tracker): Move {
    const view = viewOnTurn(seen);
    const [first, second] = view.legalMoves();
    if (!second) return first;
    return view.rules.move(
      consult("wasm_expert_move", seen, this.#budget, this.#level, this.#network),
    );
  }
}
