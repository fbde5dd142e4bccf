// A match as one run of steps, and the cursors that mark a place in it. They are Python's too.
//
// A step is a deal, a move or an ending. A cursor holds its step's number, counted from 1 through the
// match, and a check on what everyone had seen of that deal. So it needs no storing, and one whose
// moves have been undone is found out.

import { brief, numberIn } from "../base/arguments.js";
import { KozyrError } from "../base/errors.js";
import { POSITION_BYTES } from "../generated/declared.js";
import type { Event } from "../generated/dicts.js";
import { isEnding } from "../tracking/told-events.js";
import { core, outOfMemory } from "./core.js";
import { eventCount, eventsOf } from "./events.js";
import type { Game } from "./game.js";
import type { Move } from "./moves.js";
import { packed } from "./position.js";

const CHECKS = 2 ** 20;
const FACTOR = 251; // Of every cursor, so that a stray number is seldom taken for one.

export function checkedCursor(cursor: number | null = null): number | null {
  if (cursor === null || !(numberIn(cursor, "cursor") % FACTOR || cursor < 0)) return cursor;
  throw new KozyrError(`${brief(cursor)} is not a cursor: give the one from the last update`);
}

export function stepOf(cursor: number): number {
  return Math.floor(cursor / (FACTOR * CHECKS));
}

/** A spectator's information hash after so many moves. */
function hashAfter({ _steps: steps, _start: start }: Game, moves: number): bigint {
  let made = moves;
  while (made && steps[made - 1].hash === undefined) made--;
  let hash = steps[made - 1]?.hash ?? core.ask<bigint>("wasm_start_hash", start.position.bytes);
  for (const step of steps.slice(made, moves)) {
    hash = core.ask("wasm_move_hash", step.after.bytes, hash, step.seat, step.move.action);
    step.hash = hash;
  }
  return hash;
}

/** One deal's steps. */
export class Trail {
  constructor(
    readonly game: Game,
    readonly firstStep: number,
  ) {}

  get lastStep(): number {
    return this.firstStep + this.game._steps.length + Object.keys(this.game._endings).length;
  }

  cursor(step: number): number {
    const [moves, ended] = this.#passed(step);
    const values = [hashAfter(this.game, moves), packed(this.game._endings), ended];
    return (step * CHECKS + core.ask("wasm_cursor_check", ...values)) * FACTOR;
  }

  holds(cursor: number): boolean {
    const step = stepOf(cursor);
    return this.firstStep <= step && step <= this.lastStep && this.cursor(step) === cursor;
  }

  eventsAfter(step: number, seat: number | null): Event[] {
    const [moves, ended] = this.#passed(step);
    const events = eventsOf(this.game, seat, moves < 0 ? 0 : eventCount(this.game, moves));
    const starts = [...events.keys()].filter((index) => isEnding(events[index]));
    return ended ? events.slice(starts[ended] ?? events.length) : events;
  }

  /** Whether the move is no longer the one that was chosen at a step that it holds. */
  isLate(move: Move, seat: number, step: number): boolean {
    if (step === this.lastStep) return false;
    const [{ game }, [moves]] = [this, this.#passed(step)];
    const since = game._steps.length - moves;
    const positions = new Uint8Array(POSITION_BYTES * (since + 1));
    for (let index = 0; index <= since; index++)
      positions.set(game._before(moves + index).bytes, POSITION_BYTES * index);
    const late = core.ask(
      "wasm_is_late",
      positions,
      since,
      packed(game._endings),
      seat,
      move.action,
    );
    if (late < 0) throw outOfMemory();
    return late !== 0;
  }

  /** How many moves and endings have come by a step. */
  #passed(step: number): [number, number] {
    const moves = Math.min(step - this.firstStep, this.game._steps.length);
    return [moves, step - this.firstStep - moves];
  }
}
