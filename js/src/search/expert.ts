import { checkedSeed, expect, numberIn, positive, type Seed, settings } from "../base/arguments.js";
import { KozyrError } from "../base/errors.js";
import { Phrase } from "../base/wording.js";
import { outOfMemory } from "../engine/core.js";
import type { Move } from "../engine/moves.js";
import { Tracker } from "../engine/tracker.js";
import { View } from "../engine/view.js";
import { searchCore } from "./core.js";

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
  const usual = seconds === undefined ? 10_000 : MAX_ITERATIONS;
  return {
    iterations: numberIn(iterations ?? usual, "iterations", 1, MAX_ITERATIONS),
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

export function consult<Answer>(
  call: string,
  seen: View | Tracker,
  budget: Budget,
  ...more: number[]
): Answer {
  const { iterations, seconds, seed } = checkedBudget(budget);
  const clues = seen instanceof Tracker ? seen._clues : [];
  const views = [viewOnTurn(seen)._position, ...clues.map((clue) => clue.view)];
  const bytes = Uint8Array.from(views.flatMap((view) => [...view.bytes]));
  const given = { clues: clues.map(({ mover, action }) => [mover, action]) };
  const values = [bytes, iterations, checkedSeed(seed), ...more];
  const { result, told } = searchCore.call<Answer>(call, values, { given, seconds });
  if (!result) throw outOfMemory();
  return told;
}

/** The strongest player at its top `level`, 5, which is the default. Level 1 is a beginner. */
export class ExpertBot {
  readonly #level: number;
  readonly #budget: Budget;

  constructor(given: Budget & { level?: number } = {}) {
    const top = searchCore.call("wasm_top_level", []).result;
    const { level = top, ...budget } = settings(given, [...BUDGET_KEYS, "level"]);
    this.#level = numberIn(level, "level", 1, top);
    this.#budget = checkedBudget(budget);
  }

  /** The move for the seat, which must have one. From a tracker, it also infers hands from the play. */
  move(seen: View | Tracker): Move {
    const view = viewOnTurn(seen);
    const [first, second] = view.legalMoves();
    if (!second) return first;
    return view.rules.move(
      consult<{ move: number }>("wasm_expert_move", seen, this.#budget, this.#level).move,
    );
  }
}
