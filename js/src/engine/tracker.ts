import type { Game } from "./game.js";
import type { Position } from "./position.js";
import { type View, viewOf } from "./view.js";

/** Another seat's move, with the view from before it. */
export interface Clue {
  view: Position;
  mover: number;
  action: number;
}

const MOST_CLUES = 24;

/** A seat's `view`, and the latest moves that it saw. It holds nothing that the seat has not seen. */
export class Tracker {
  readonly view: View;
  /** @internal The latest first, back to the last that was secret. */
  readonly _clues: Clue[] = [];

  /** @internal As things stood after so many `moves`. */
  constructor(game: Game, seat: number, moves: number) {
    this.view = viewOf(game._before(moves), seat, moves < game._steps.length ? {} : game._endings);
    for (let made = moves - 1; made >= 0 && this._clues.length < MOST_CLUES; made--) {
      const { seat: mover, move, after } = game._steps[made];
      if (mover === seat) continue;
      const { unseen } = after.view(seat).details;
      if (move.cards.some((card) => unseen.includes(card))) break;
      this._clues.push({ view: game._before(made).view(seat), mover, action: move.action });
    }
  }
}
