// What each move is worth, and what each decision cost.

import { expect, seatAmong, settings } from "../base/arguments.js";
import { Game } from "../engine/game.js";
import { Match } from "../engine/match.js";
import type { Move } from "../engine/moves.js";
import type { View } from "../engine/view.js";
import { InformationState } from "../tracking/information-state.js";
import { Tracker } from "../tracking/tracker.js";
import { BUDGET_KEYS, type Budget, checkedBudget, consult, viewOnTurn } from "./expert.js";

export interface Estimate {
  expectedReturn: number;
  /** Its standard error. */
  uncertainty: number;
  /** No card was in doubt, and the solver has proved it. */
  exact: boolean;
  /** Of winning the match, or null for a single deal. The order, the uncertainties and a loss are then about this. */
  matchChance: number | null;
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

const ADVICE = 6; // The numbers in the core's `Advice`.

/** For each legal move, the best first: its estimate, and its loss with the uncertainty. */
function adviceFor(seen: View | Tracker, budget: Budget) {
  const view = viewOnTurn(seen);
  const moves = view.legalMoves();
  const numbers = new Float64Array(ADVICE * moves.length);
  consult("wasm_analyse", seen, checkedBudget(budget), numbers);
  return moves.map((_, index) => {
    const [action, expectedReturn, error, loss, uncertainty, chance] = numbers.subarray(
      ADVICE * index,
    );
    const estimate = {
      expectedReturn,
      uncertainty: error,
      exact: !error,
      matchChance: chance < 0 ? null : chance,
    };
    return { move: view.rules.move(action), estimate, loss, uncertainty };
  });
}

function analysisOf(advice: ReturnType<typeof adviceFor>): Map<Move, Estimate> {
  return new Map(advice.map(({ move, estimate }) => [move, estimate]));
}

/** An estimate for each legal move, the best first, if all play on as the expert does. */
export function analyse(seen: View | Tracker, budget: Budget = {}): Map<Move, Estimate> {
  return analysisOf(adviceFor(seen, settings(budget, BUDGET_KEYS)));
}

function judge(then: Tracker, move: Move, budget: Budget): Decision {
  const advice = adviceFor(then, budget);
  const [{ loss, uncertainty }] = advice.filter((each) => each.move === move);
  const bestMove = loss ? advice[0].move : move;
  return { ply: then.view.ply, move, bestMove, loss, uncertainty, analysis: analysisOf(advice) };
}

/** Each choice that a seat made, in order, judged from what it knew then. The budget is for each.
 * Of a match it reviews the present deal, by the chance of winning the match.
 *
 * `progress` is called with how many are done, and of how many. */
export function review(
  played: Game | Match,
  seat: number,
  given: Budget & { progress?: (done: number, total: number) => void } = {},
): Decision[] {
  const [game, match] = played instanceof Match ? [played.game, played.toDict()] : [played, null];
  expect(game instanceof Game, "game", "a game or a match", game);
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
  const trackerAt = (made: number) =>
    Object.assign(Tracker._at(InformationState.of(game, mover, made)), { match });
  const choices = [...game._steps.keys()]
    .filter(chosen)
    .map((made) => [trackerAt(made), game._steps[made].move] as const);
  return choices.map(([then, move], done) => {
    progress?.(done, choices.length);
    return judge(then, move, budget);
  });
}
