import { expect, type Seed } from "../base/arguments.js";
import { type Card, parseCard } from "../base/cards.js";
import { IllegalMoveError, PositionError } from "../base/errors.js";
import type { ViewDict } from "../generated/dicts.js";
import { core } from "./core.js";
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
    return this.seat === null ? [] : this._position.cards.hands[this.seat];
  }

  /** The cards that are somewhere out of the seat's sight. */
  get unseen(): readonly Card[] {
    return this._position.cards.unseen;
  }

  legalMoves(): Move[] {
    return this._isClosed ? [] : this._position.legalMoves(this.seat);
  }

  /** The move to make for this seat if it runs out of time. Null if it need not move. */
  defaultMove(): Move | null {
    return this._isClosed || this.seat === null ? null : this._position.defaultMove(this.seat);
  }

  /** The features that Python's `view.encode` writes, in `out` or else in a new array. */
  encode(out = new Float32Array(this.rules._setup.num_features)): Float32Array {
    const size = this.rules._setup.num_features;
    expect(out instanceof Float32Array && out.length === size, "out", `${size} float32s`, out);
    core.change("wasm_encode", this._position.bytes, out);
    return out;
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
    return new Start(this._position.sample(seed)).game(this._endings);
  }

  /** The view on one line, with `??` for each unseen card. `viewFromText` reads it. */
  toText(): string {
    return this._position.line();
  }

  /** All that the view holds, as Python's `view.to_dict()` gives it. */
  toDict(): ViewDict {
    const { rules, seat, _position: position } = this;
    const hand = seat === null ? [] : core.told<ViewDict>("wasm_hand", position.bytes, seat).hand;
    const moves = this.legalMoves().map((move) => move.toString());
    const own = { seat, hand, legal_moves: moves, game: rules.name, rules: rules.toString() };
    const dict = position.addFacts(own, this._endings);
    dict.line = this.toText();
    return dict;
  }

  toJSON(): ViewDict {
    return this.toDict();
  }
}

/** The position is that seat's view already. */
export function viewOf(position: Position, seat: number | null, endings: Endings = {}): View {
  const parts = [position, seat, endings] as never[];
  return new position.rules._kind.View(...parts);
}
