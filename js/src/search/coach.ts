// What each move is worth, and what each decision cost.

import { expect, seatAmong, settings } from "../base/arguments.js";
import { Game } from "../engine/game.js";
import type { Move } from "../engine/moves.js";
import { Tracker } from "../engine/tracker.js";
import type { View } from "../engine/view.js";
import { BUDGET_KEYS, type Budget, checkedBudget, consult, viewOnTurn } from "./expert.js";

export interface Estimate {
  expectedReturn: number;
  /** Its standard error. */
  uncertainty: number;
  /** No card was in doubt, and the solver has proved it. */
  exact: boolean;
}

export interface Decision {
  /** Of the game, before the move. */
  ply: number;
  move: Move;
  bestMove: Move;
  /** The expected return that was given up. Count it only if it is over twice its `uncertainty`. */
  loss: number;
  uncertainty: number;
  analysis: Map<Move, Estimate>;
}

interface Answer {
  estimates: { move: number; value: number; error: number }[];
}

/** An estimate for each legal move, the best first, if all play on as the expert does. */
export function analyse(seen: View | Tracker, budget: Budget = {}): Map<Move, Estimate> {
  const { estimates } = consult<Answer>("wasm_analyse", seen, settings(budget, BUDGET_KEYS));
  const ranked = [...estimates].sort(
    (a, b) => b.value - a.value || a.error - b.error || a.move - b.move,
  );
  const { rules } = viewOnTurn(seen);
  return new Map(
    ranked.map(({ move, value, error }) => [
      rules.move(move),
      { expectedReturn: value, uncertainty: error, exact: !error },
    ]),
  );
}

function judge(then: Tracker, move: Move, budget: Budget): Decision {
  const analysis = analyse(then, budget);
  const [[bestMove, best]] = analysis;
  const made = analysis.get(move) as Estimate;
  const loss = best.expectedReturn - made.expectedReturn;
  const uncertainty = loss && Math.hypot(best.uncertainty, made.uncertainty);
  return {
    ply: then.view.ply,
    move,
    bestMove: loss ? bestMove : move,
    loss,
    uncertainty,
    analysis,
  };
}

/** Each choice that a seat made, in order, judged from what it knew then. The budget is for each.
 *
 * `progress` is called with how many are done, and of how many. */
export function review(
  game: Game,
  seat: number,
  given: Budget & { progress?: (done: number, total: number) => void } = {},
): Decision[] {
  expect(game instanceof Game, "game", "a game, such as match.game", game);
  const mover = seatAmong(seat, game.rules.players);
  const { progress, ...budget } = settings(given, [...BUDGET_KEYS, "progress"]);
  expect(
    progress === undefined || typeof progress === "function",
    "progress",
    "a function",
    progress,
  );
  checkedBudget(budget);
  const chosen = (made: number) =>
    game._steps[made].seat === mover && game._before(made).legalMoves(mover).length > 1;
  const choices = [...game._steps.keys()]
    .filter(chosen)
    .map((made) => [new Tracker(game, mover, made), game._steps[made].move] as const);
  return choices.map(([then, move], done) => {
    progress?.(done, choices.length);
    return judge(then, move, budget);
  });
}
