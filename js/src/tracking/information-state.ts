// What a seat knows after one move, as the core keeps it. It never changes, so trackers share their past.

import { checkedSeed, type Seed } from "../base/arguments.js";
import { type Card, cardIndex } from "../base/cards.js";
import { PositionError } from "../base/errors.js";
import { Phrase } from "../base/wording.js";
import { core, outOfMemory } from "../engine/core.js";
import { Start } from "../engine/dealing.js";
import { addPosition } from "../engine/events.js";
import type { Game } from "../engine/game.js";
import { Items } from "../engine/items.js";
import type { Move } from "../engine/moves.js";
import { type Endings, emptyPosition, Position, WAYS } from "../engine/position.js";
import { isWellRead } from "../engine/position-text.js";
import type { Rules } from "../engine/rules.js";
import { type View, viewOf } from "../engine/view.js";
import { NONE } from "../generated/declared.js";
import type { Event } from "../generated/dicts.js";

/** What a seat sees of a deal. */
interface VisibleDeal {
  hand: Card[];
  centre: Card[];
  bottom: Card | null;
  dealer: number | null;
  leader: number | null;
  appointed: boolean;
  lowestTrump: Card | null;
}

/** What all the states of one seat in one deal have in common. */
interface Origin {
  rules: Rules;
  seat: number | null;
  isDeal: boolean;
  appointed: boolean;
}

const [ILLEGAL, NO_DEAL] = [1, 1];
const SEEN_MOVE = 3; // Its 16-bit words: the id as seen, the id as made, and the seat.

function cardArguments(cards: Card[]): [Uint8Array, number] {
  return [Uint8Array.from(cards, cardIndex), cards.length];
}

function emptyState(): Uint8Array {
  return new Uint8Array(core.ask("wasm_tracker_size"));
}

function checkFit(fit: number, problem = () => new Phrase("tracker.no_deal")): void {
  if (fit) throw fit === NO_DEAL ? new PositionError(problem()) : outOfMemory();
}

export class InformationState {
  /** The items of the events that led to it, which the core has just told. */
  readonly #told = core.items().copy();
  #view?: View;

  private constructor(
    readonly origin: Origin,
    readonly bytes: Uint8Array,
    readonly before?: InformationState,
    readonly endings: Endings = {},
  ) {}

  static ofDeal(rules: Rules, seat: number | null, sights: VisibleDeal): InformationState {
    const { hand, centre, bottom, dealer, leader, appointed, lowestTrump } = sights;
    const seats = [seat, dealer, leader].map((number) => number ?? NONE);
    const shown = [bottom, lowestTrump].map((card) => (card ? cardIndex(card) : NONE));
    const values = [...seats, appointed, ...shown, ...[hand, centre].flatMap(cardArguments)];
    const bytes = emptyState();
    isWellRead(core.change("wasm_observe_sights", bytes, rules._blank, ...values));
    return new InformationState({ rules, seat, isDeal: true, appointed }, bytes);
  }

  static ofView(view: View): InformationState {
    const { seat, _position: position, _endings: endings } = view;
    return InformationState.ofStart(new Start(position), seat).ended(endings);
  }

  private static ofStart({ position, isDeal, appointed }: Start, seat: number | null) {
    const bytes = emptyState();
    core.change("wasm_observe_start", bytes, position.bytes, seat ?? NONE, isDeal, appointed);
    return new InformationState({ rules: position.rules, seat, isDeal, appointed }, bytes);
  }

  /** After so many of a game's moves. Each step keeps its own, so only new moves take time. */
  static of(game: Game, seat: number | null, moves: number): InformationState {
    const { _steps: steps, _start: start } = game;
    let made = moves;
    while (made && !steps[made - 1].states?.has(seat)) made--;
    let state = steps[made - 1]?.states?.get(seat) ?? InformationState.ofStart(start, seat);
    for (; made < moves; made++) {
      const [step, before] = [steps[made], game._before(made).bytes];
      const bytes = state.bytes.slice();
      core.change(
        "wasm_observe_move",
        bytes,
        before,
        step.seat,
        step.move.action,
        step.after.bytes,
      );
      state = new InformationState(state.origin, bytes, state);
      step.states = (step.states ?? new Map()).set(seat, state);
    }
    return state;
  }

  get view(): View {
    if (!this.#view) {
      const [bytes, { rules, seat }] = [emptyPosition(), this.origin];
      core.change("wasm_tracker_view", bytes, this.bytes);
      this.#view = viewOf(new Position(rules, bytes), seat, this.endings);
    }
    return this.#view;
  }

  /** From the first state to this one. */
  chain(): InformationState[] {
    const states = [];
    for (let state: InformationState | undefined = this; state; state = state.before)
      states.push(state);
    return states.reverse();
  }

  /** Those that led to it from the one before. */
  events(): Event[] {
    const events = new Items(this.#told, 0, this.#told.length, this.origin.rules).list<Event>();
    if (!this.before && !this.origin.isDeal) addPosition(events, this.view);
    return events;
  }

  /** After a move that brings `cards` into sight. If they are `complete`, they may include known ones. */
  followed(seat: number, move: Move, isSecret: boolean, cards: Card[], complete: boolean) {
    this.view._refuseIfClosed();
    const [bytes, refused, { rules }] = [this.bytes.slice(), emptyPosition(), this.origin];
    const entry = [seat, move.action, isSecret, complete, ...cardArguments(cards)];
    const outcome = core.change("wasm_follow", bytes, refused, ...entry);
    if (outcome >> 16 === ILLEGAL)
      new Position(rules, refused).after(rules.move(outcome & 0xffff), seat);
    if (outcome >> 16) throw new PositionError(core.items().phrase());
    return new InformationState(this.origin, bytes, this);
  }

  /** After those of the endings that it does not have yet. */
  ended(endings: Endings): InformationState {
    let state: InformationState = this;
    for (const [number, way] of WAYS.entries()) {
      if (!(way in endings) || way in state.endings) continue;
      const [bytes, seat] = [state.bytes.slice(), endings[way]];
      core.change("wasm_observe_ending", bytes, number, seat === true ? 0 : Number(seat));
      state = new InformationState(this.origin, bytes, state, { ...state.endings, [way]: seat });
    }
    return state;
  }

  /** Itself, if some deal fits all that it has seen. */
  checked(): InformationState {
    checkFit(core.ask("wasm_check_tracker", this.bytes), () => core.items().phrase());
    return this;
  }

  sample(seed?: Seed | null): Game {
    const bytes = emptyPosition();
    checkFit(core.change("wasm_tracker_sample", bytes, this.bytes, checkedSeed(seed)));
    return new Start(new Position(this.origin.rules, bytes)).game(this.endings);
  }

  /** A sample with its history. */
  retraced(seed?: Seed | null): Game {
    const [{ rules, isDeal, appointed }, [first, ...later]] = [this.origin, this.chain()];
    const moved = later.filter((state) => !state.view._isClosed);
    const [moves, start] = [new Uint16Array(SEEN_MOVE * moved.length), rules._blank.slice()];
    const moveAt = (index: number) => moves.subarray(SEEN_MOVE * index, SEEN_MOVE * (index + 1));
    for (const [index, { bytes }] of moved.entries())
      core.change("wasm_last_move", moveAt(index), bytes);
    const values = [moves, moved.length, first.bytes, this.bytes, checkedSeed(seed)];
    checkFit(core.change("wasm_retrace", start, ...values));
    const game = new Start(new Position(rules, start), isDeal, appointed).game();
    for (const [, made, seat] of moved.map((_, index) => moveAt(index)))
      game.push(made, seat & 255);
    game._endings = this.endings;
    return game;
  }
}
