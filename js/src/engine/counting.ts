// Perft and random playouts.

import { checkedSeed, expect, numberIn, type Seed, settings } from "../base/arguments.js";
import { core, outOfMemory } from "./core.js";
import { Game } from "./game.js";
import { Rules } from "./rules.js";
import { View } from "./view.js";

export interface PlayoutResult {
  games: number;
  /** In all the games. */
  moves: number;
  meanReturns: number[];
}

const MAX_PERFT_DEPTH = 1000;
const MAX_PLAYOUTS = 10 ** 14;
const TOTALS_WORDS = 8; // Of kozyr_totals: the games, the moves, and six returns.

/** Count the move sequences of exactly `depth` moves by the seats on turn. */
export function perft(game: Game, depth: number): number {
  expect(game instanceof Game, "game", "a game", game);
  const plies = numberIn(depth, "depth", 0, MAX_PERFT_DEPTH);
  if (game._isClosed) return Number(plies === 0);
  const leaves = core.ask("wasm_perft", game._position.bytes, plies);
  if (leaves < 0) throw outOfMemory();
  return leaves;
}

/** Play `n` games with every move uniform over the legal ones.
 *
 * `start` is rules (a fresh deal each time), a game, or a view (a fresh sample each time). */
export function playouts(
  start: Rules | Game | View,
  n: number,
  options: { seed?: Seed | null } = {},
): PlayoutResult {
  const isState = start instanceof Game || start instanceof View;
  expect(isState || start instanceof Rules, "start", "rules, a game or a view", start);
  const games = numberIn(n, "n", 0, MAX_PLAYOUTS);
  const [seed, totals] = [
    checkedSeed(settings(options, ["seed"]).seed),
    new Float64Array(TOTALS_WORDS),
  ];
  if (isState) start._refuseIfClosed();
  const [call, origin] = isState
    ? ["kozyr_playouts", start._position.bytes]
    : ["kozyr_fresh_playouts", start._words];
  core.change(call, origin, BigInt(games), seed, totals);
  const { players } = isState ? start.rules : start;
  const moves = Number(new BigUint64Array(totals.buffer)[1]);
  return { games, moves, meanReturns: [...totals.subarray(2, 2 + players)] };
}
