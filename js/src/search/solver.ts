import { expect, numberIn, positive, settings } from "../base/arguments.js";
import { KozyrError, RulesError } from "../base/errors.js";
import { Phrase } from "../base/wording.js";
import { Game } from "../engine/game.js";
import type { Move } from "../engine/moves.js";
import { searchCore, searching } from "./core.js";

export interface SolveSettings {
  /** Give every legal move's value too. */
  allMoves?: boolean;
  maxNodes?: number;
  maxSeconds?: number;
  /** The most that the table may grow to. The default is 64. */
  tableMb?: number;
}

/** Values are the `returns()` of the seat on turn. */
export interface Solution {
  /** Unless it is `exact`, only a guess between the `bounds`. */
  value: number;
  bestMove: Move;
  line: Move[];
  moveValues: Map<Move, number> | null;
  bounds: [lower: number, upper: number];
  nodes: number;
  /** False if the budget ran out. */
  exact: boolean;
}

const MAX_TABLE_MB = 1024;
const UNBOUNDED = 32000;

/** The value of a two-sided game under best play with all cards open, with the best move and line. */
export function solve(game: Game, given: SolveSettings = {}): Solution {
  expect(game instanceof Game, "game", "a game with all its cards (sample a view first)", game);
  const {
    allMoves = false,
    maxNodes = Number.MAX_SAFE_INTEGER,
    maxSeconds = Infinity,
    tableMb = 64,
  } = settings(given, ["allMoves", "maxNodes", "maxSeconds", "tableMb"]);
  const budget = BigInt(numberIn(maxNodes, "maxNodes", 1, Number.MAX_SAFE_INTEGER));
  const [seconds, { rules }] = [positive(maxSeconds, "maxSeconds"), game];
  if (positive(tableMb, "tableMb") > MAX_TABLE_MB)
    throw new KozyrError(`tableMb may be at most ${MAX_TABLE_MB}`);
  game._refuseIfClosed();
  if (rules.sides.length !== 2) {
    throw new RulesError(new Phrase("position.two_sides", { rules, players: rules.players }));
  }
  if (game.isOver()) throw new KozyrError(new Phrase("position.solved"));
  const found = new Float64Array(searchCore.ask("wasm_solution_size"));
  const values = [
    game._position.bytes.slice(),
    Boolean(allMoves),
    budget,
    tableMb * 2 ** 20,
    found,
  ];
  const size = searching(seconds, () => searchCore.change("wasm_solve", ...values));
  const [lower, upper, nodes, length, ...rest] = found.subarray(0, size);
  const line = rest.splice(0, length).map((action) => rules.move(action));
  const gains = new Map<Move, number>();
  while (rest.length) gains.set(rules.move(rest.shift() as number), rest.shift() as number);
  const bound = (gain: number) => (Math.abs(gain) >= UNBOUNDED ? gain * Infinity : gain);
  return {
    value: Math.min(Math.max(0, lower), upper),
    bestMove: line[0],
    line,
    moveValues: allMoves ? gains : null,
    bounds: [bound(lower), bound(upper)],
    nodes,
    exact: lower === upper && (!allMoves || gains.size === game.legalMoves().length),
  };
}
