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
  iterations?: number;
  seconds?: number;
  /** With a seed and no clock, the answer depends on nothing but what the seat has seen. */
  seed?: Seed | null;
}

export const BUDGET_KEYS = ["iterations", "seconds", "seed"] as const;
const MAX_ITERATIONS = 2 ** 31 - 1;

export function checkedBudget({ iterations, seconds, seed = null }: Budget) {
  const usual = seconds === undefined ? 0 : MAX_ITERATIONS; // For 0, the core takes its default.
  return {
    iterations:
      (iterations ?? null) === null ? usual : numberIn(iterations, "iterations", 1, MAX_ITERATIONS),
    seconds: seconds === undefined ? Infinity : positive(seconds, "seconds"),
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

export function consult(
  call: string,
  seen: View | Tracker,
  { iterations, seconds, seed }: ReturnType<typeof checkedBudget>,
  last: number | Float64Array,
): number {
  let state = seen instanceof Tracker ? seen._state : undefined;
  const values = [
    viewOnTurn(seen)._position.bytes,
    state?.bytes ?? 0,
    iterations,
    checkedSeed(seed),
  ];
  searchCore.host.earlierTracker = () => {
    state = state?.before;
    return state?.bytes;
  };
  return searching(seconds, () => searchCore.change(call, ...values, last));
}

/** The strongest player at its top `level`, 5, which is the default. Level 1 is a beginner. */
export class ExpertBot {
  readonly #level: number;
  readonly #budget: ReturnType<typeof checkedBudget>;

  constructor(given: Budget & { level?: number } = {}) {
    const top = searchCore.ask("wasm_top_level");
    const { level = top, ...budget } = settings(given, [...BUDGET_KEYS, "level"]);
    this.#level = numberIn(level, "level", 1, top);
    this.#budget = checkedBudget(budget);
  }

  /** The move for the seat, which must have one. From a tracker, it also infers hands from the play. */
  move(seen: View | Tracker): Move {
    const view = viewOnTurn(seen);
    const [first, second] = view.legalMoves();
    if (!second) return first;
    return view.rules.move(consult("wasm_expert_move", seen, this.#budget, this.#level));
  }
}
