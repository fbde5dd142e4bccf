// What each game adds to the shared layer: how its moves, positions and events are written.
// No rule is among it.

import type { Card } from "../base/cards.js";
import type { ViewDict } from "../generated/dicts.js";
import type { Clause, Clauses } from "./clauses.js";
import type { Told } from "./events.js";
import type { Game } from "./game.js";
import type { Move } from "./moves.js";
import type { Declaration } from "./options.js";
import type { Position } from "./position.js";
import type { Rules } from "./rules.js";
import type { View } from "./view.js";

export interface Kind<Dict extends ViewDict = ViewDict, Details = unknown> {
  declared: Declaration;
  Rules: new (options?: never) => Rules;
  Game: new (rules: never, start?: never) => Game;
  View: new (...parts: never[]) => View;

  moveExamples: string[];
  writeMove(move: Move): string;
  /** The text as `writeMove` would have it, if it names a move. */
  respellMove(text: string): string;
  conflictDetails?(rules: Rules): Record<string, unknown>;
  refusalDetails?(position: Position<Dict, Details>, reason: string, move: Move): object;

  /** How the game's own clauses of a position line are read. */
  clauses: Record<string, Clause>;
  writeClauses(position: Position<Dict, Details>): Clauses;
  /** Add what a line leaves to be understood. `turn` is undefined if it does not give one. */
  completeClauses?(texts: Map<string, string>, rules: Rules, turn?: number | null): void;
  /** Positions that a view may be of, the likeliest first. `hidden` lists cards that it has not seen. */
  guesses(view: Dict, rules: Rules, hidden: (seen: Card[]) => Card[]): Iterable<Clauses>;

  /** What the `score` event takes from a view's dict. */
  scoreFacts: string[];
  opening(
    position: Position<Dict, Details>,
    deck: readonly Card[],
    appointed: boolean,
  ): Iterable<Told>;
  /** First the fields that the game adds to the `move` event, then the events that follow. */
  step(
    before: Position<Dict, Details>,
    seat: number,
    move: Move,
    after: Position<Dict, Details>,
  ): Iterable<Told>;
}

export const KINDS = new Map<string, Kind>();

export function register<Dict extends ViewDict, Details>(kind: Kind<Dict, Details>): void {
  KINDS.set(kind.declared.name, kind as unknown as Kind);
}
