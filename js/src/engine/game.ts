import {
  checkedNames,
  expect,
  numberIn,
  seatAmong,
  seatOrNull,
  settings,
  viewerAmong,
} from "../base/arguments.js";
import type { Card } from "../base/cards.js";
import { IllegalMoveError, KozyrError, NothingToUndoError } from "../base/errors.js";
import { Phrase } from "../base/wording.js";
import type { Event } from "../generated/dicts.js";
import { InformationState } from "../tracking/information-state.js";
import { Tracker } from "../tracking/tracker.js";
import { type Deal, dealt, Start } from "./dealing.js";
import { eventsOf } from "./events.js";
import type { Move, MoveLike } from "./moves.js";
import type { Endings, Position } from "./position.js";
import type { Rules } from "./rules.js";
import { isAccepted, refusalOf, State } from "./state.js";
import { type View, viewOf } from "./view.js";

interface Step {
  seat: number;
  move: Move;
  after: Position;
  /** These are of the game up to this move, and are filled in when they are first needed. */
  events?: number;
  hash?: bigint;
  states?: Map<number | null, InformationState>;
}

/** One deal, with every card in sight. Show players a `view`, never the game. */
export abstract class Game extends State {
  /** Free text by name, such as an event or a date. Records and copies carry it. */
  readonly tags = new Map<string, string>();
  /** @internal */ readonly _start: Start;
  /** @internal */ _steps: Step[] = [];
  /** @internal */ _endings: Endings = {};
  #names: readonly string[] | null = null;

  /** @internal */
  constructor(Own: new () => Rules, rules: Rules = new Own(), deal: Deal | Start = {}) {
    super();
    expect(rules instanceof Own, "rules", "of this game", rules);
    this._start = deal instanceof Start ? deal : dealt(rules, deal);
  }

  /** @internal */
  get _position(): Position {
    return this._before(this._steps.length);
  }

  /** @internal The position after so many of the history's moves. */
  _before(moves: number): Position {
    return moves ? this._steps[moves - 1].after : this._start.position;
  }

  /** The players' names by seat, or null. Records and refusals use them. */
  get names(): readonly string[] | null {
    return this.#names;
  }

  set names(names: readonly string[] | null) {
    this.#names = checkedNames(names, this.rules.players);
  }

  /** The cards as they were dealt, from the top down. Null if the game began from a position. */
  get deck(): readonly Card[] | null {
    return this._start.deck;
  }

  /** From the top down. */
  get stock(): readonly Card[] {
    return this._position.cards.stock;
  }

  get history(): [seat: number, move: Move][] {
    return this._steps.map(({ seat, move }) => [seat, move]);
  }

  hand(seat: number): readonly Card[] {
    return this._position.cards.hands[seatAmong(seat, this.rules.players)];
  }

  /** By default, those of the seat on turn. */
  legalMoves(seat?: number | null): Move[] {
    const mover = seatOrNull(seat, this.rules.players);
    return this._isClosed ? [] : this._position.legalMoves(mover);
  }

  /** Make a move, by default for the seat on turn. An illegal one throws, and changes nothing. */
  push(move: MoveLike, seat?: number | null): void {
    this._steps.push(this.#step(move, seat));
  }

  /** Undo the last move, and return it. */
  pop(): Move {
    this._refuseIfClosed();
    const step = this._steps.pop();
    if (step) return step.move;
    throw new NothingToUndoError(new Phrase("position.no_undo"));
  }

  /** Why `push` would refuse the move, or null if it is legal. */
  refusal(move: MoveLike, seat?: number | null): IllegalMoveError | null {
    return refusalOf(() => this.#step(move, seat));
  }

  isLegal(move: MoveLike, seat?: number | null): boolean {
    return isAccepted(() => this.refusal(move, seat));
  }

  /** What a seat may know. Null is a spectator. */
  view(seat: number | null): View {
    return this._viewAt(this._steps.length, viewerAmong(seat, this.rules.players), this._endings);
  }

  /** @internal */
  _viewAt(moves: number, seat: number | null, endings: Endings = {}): View {
    return viewOf(this._before(moves).view(seat), seat, endings);
  }

  /** All that a seat has seen so far, and nothing that it has not. Null is a spectator. */
  tracker(seat: number | null): Tracker {
    const state = InformationState.of(
      this,
      viewerAmong(seat, this.rules.players),
      this._steps.length,
    );
    return Tracker._at(state.ended(this._endings));
  }

  /** The move to make for a seat that runs out of time. Null if it need not move. */
  defaultMove(seat?: number | null): Move | null {
    const mover = seatOrNull(seat, this.rules.players);
    return this._isClosed ? null : this._position.defaultMove(mover);
  }

  /** What has happened, as a seat saw it, from event number `since`. Null is a spectator. */
  events(seat: number | null, since = 0): Event[] {
    const first = numberIn(since, "since", 0, Number.MAX_SAFE_INTEGER);
    return eventsOf(this, viewerAmong(seat, this.rules.players), first);
  }

  /** A stable 64-bit key of all that decides further play and the score. */
  key(): bigint {
    return this._position.key();
  }

  /** An independent game in the same position, with the moves so far if `history`. It is open. */
  copy(options: { history?: boolean } = {}): this {
    const whole = settings(options, ["history"]).history || !this._steps.length;
    const copy = (whole ? this._start : new Start(this._position)).game();
    copy._steps = whole ? [...this._steps] : [];
    copy.names = this.names;
    for (const [name, value] of this.tags) copy.tags.set(name, value);
    return copy as this;
  }

  /** The whole position on one line, hidden cards included. `fromText` reads it. */
  toText(): string {
    return this._position.line();
  }

  /** @internal Then it takes no move, and gives none back. */
  _close(way: keyof Endings, seat: number | true): void {
    const closer = way === "finished" || seatAmong(seat, this.rules.players);
    if (this._endings.resigned !== undefined || this._endings.finished) this._refuseIfClosed();
    if (way === "conceded" && (this.isOver() || !this._position.concededBy(Number(closer)))) {
      throw new KozyrError(
        `seat ${seat} cannot concede: that takes a game with one loser, and a seat that is still in it`,
      );
    }
    this._endings = { ...this._endings, [way]: closer };
  }

  #step(given: MoveLike, seat?: number | null): Step {
    const [move, mover] = [
      this.rules.move(given),
      seatOrNull(seat, this.rules.players) ?? this.turn,
    ];
    if (this._isClosed) throw new IllegalMoveError("game_over");
    const after = this._position.after(typeof given === "number" ? given : move, mover, this.names);
    return { seat: mover as number, move, after };
  }
}
