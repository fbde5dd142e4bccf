import { expect, type Seed } from "../base/arguments.js";
import { type Card, parseCard } from "../base/cards.js";
import { IllegalMoveError, PositionError } from "../base/errors.js";
import type { ViewDict } from "../generated/dicts.js";
import { Start } from "./dealing.js";
import type { Game } from "./game.js";
import type { Move, MoveLike } from "./moves.js";
import { type Endings, Position } from "./position.js";
import { isAccepted, refusalOf, State } from "./state.js";

/** A game from one seat, made by `game.view(seat)` or `viewFromDict`. It never changes.
 *
 * It does not contain the cards that the seat has not seen, so it is safe to hand out. */
export abstract class View extends State {
  /** @internal */ readonly _position: Position;
  /** @internal */ readonly _endings: Endings;
  /** Null for a spectator. */
  readonly seat: number | null;

  /** @internal */
  constructor(position: Position, seat: number | null, endings: Endings) {
    super();
    expect(position instanceof Position, "a view", "made by game.view(seat)", position);
    this._position = position;
    this._endings = endings;
    this.seat = seat;
    Object.freeze(this);
  }

  get hand(): readonly Card[] {
    return this.seat === null ? [] : this._position.details.hands[this.seat];
  }

  /** The cards that are somewhere out of the seat's sight. */
  get unseen(): readonly Card[] {
    return this._position.details.unseen;
  }

  legalMoves(): Move[] {
    return this._isClosed ? [] : this._position.legalMoves(this.seat);
  }

  /** The legal moves that play or show a card, for a tap on it. */
  movesWith(card: Card): Move[] {
    const tapped = parseCard(card);
    return this.legalMoves().filter((move) => move.cards.includes(tapped));
  }

  /** The error that the game would throw for this seat's move, or null if it is legal. */
  refusal(move: MoveLike): IllegalMoveError | null {
    if (this.seat === null) throw new PositionError("a spectator has no moves");
    return refusalOf(() => {
      if (this._isClosed) throw new IllegalMoveError("game_over");
      this._position.sample(0).after(move, this.seat);
    });
  }

  isLegal(move: MoveLike): boolean {
    return isAccepted(() => this.refusal(move));
  }

  /** A game that has this very view, with the unseen cards dealt at random. */
  sample(seed?: Seed | null): Game {
    const start = new Start(this._position.sample(seed));
    const game = new this.rules._kind.Game(this.rules as never, start as never);
    game._endings = this._endings;
    return game;
  }

  /** All that the view holds, as Python's `view.to_dict()` gives it. */
  toDict(): ViewDict {
    const { rules, seat, hand } = this;
    const own = { seat, hand, legal_moves: this.legalMoves().map(String) };
    const table = { game: rules.name, rules: String(rules), sides: rules.sides };
    return structuredClone({ ...own, ...table, ...(this._facts as object) }) as ViewDict;
  }

  toJSON(): ViewDict {
    return this.toDict();
  }
}

export function viewOf(position: Position, seat: number | null, endings: Endings = {}): View {
  const parts = [position.view(seat), seat, endings] as never[];
  return new position.rules._kind.View(...parts);
}
