import { bare, expect, type Seed, seatAmong, seatOrNull, settings } from "../base/arguments.js";
import { type Card, type Cards, parseCard, parseCards } from "../base/cards.js";
import { IllegalMoveError, NotationError, NothingToUndoError } from "../base/errors.js";
import { Phrase } from "../base/wording.js";
import type { Game } from "../engine/game.js";
import type { MoveLike } from "../engine/moves.js";
import { Rules } from "../engine/rules.js";
import { View } from "../engine/view.js";
import type { Event, MatchDict } from "../generated/dicts.js";
import { InformationState } from "./information-state.js";
import { allEvents, followed } from "./told-events.js";

/** What a seat sees of a deal at a real table, beside its hand. */
export interface DealSeen {
  /** In the order in which they were turned up. */
  centre?: Cards;
  /** The shown bottom card. In Durak, the turned trump. */
  bottom?: Card | null;
  dealer?: number | null;
  /** It is taken to have the lowest trump, unless it was `appointed`. */
  leader?: number | null;
  appointed?: boolean;
  /** The card, if the rules show it. */
  lowestTrump?: Card | null;
}

const DEAL_KEYS = ["centre", "bottom", "dealer", "leader", "appointed", "lowestTrump"] as const;

/** All that one seat has seen, in order, and nothing else. Seat null is a spectator. */
export class Tracker {
  /** @internal */ _state: InformationState;
  /** How the match stands, as `match.toDict()` gives it. While it is set, the expert and the coach play for the match. */
  match: MatchDict | null = null;

  constructor(rules: Rules, seat: number | null, hand: Cards = [], deal: DealSeen = {}) {
    expect(rules instanceof Rules, "rules", "a game's rules", rules);
    const { centre = [], appointed = false, ...given } = settings(deal, DEAL_KEYS);
    expect(typeof appointed === "boolean", "appointed", "true or false", appointed);
    const seatOf = (name: string, number: unknown) => seatOrNull(number, rules.players, name);
    const cardOf = (card: Card | null = null) => (card === null ? null : parseCard(card));
    this._state = InformationState.ofDeal(rules, seatOf("seat", seat), {
      hand: parseCards(hand),
      centre: parseCards(centre),
      bottom: cardOf(given.bottom),
      dealer: seatOf("dealer", given.dealer),
      leader: seatOf("leader", given.leader),
      appointed,
      lowestTrump: cardOf(given.lowestTrump),
    }).checked();
  }

  /** @internal */
  static _at(state: InformationState): Tracker {
    return Object.assign(Object.create(Tracker.prototype), { _state: state, match: null });
  }

  /** From a seat's events of one deal, from the first on, as they come out of JSON. */
  static fromEvents(events: Iterable<Event>, seat: number | null): Tracker {
    expect(seat !== undefined, "seat", "an integer or null", seat);
    return Tracker._at(followed(undefined, events, seat));
  }

  /** A tracker that starts at this view, and knows nothing of the play before it. */
  static fromView(view: View): Tracker {
    expect(view instanceof View, "view", "a view", view);
    return Tracker._at(InformationState.ofView(view));
  }

  /** What the seat has seen, as `game.events(seat)` gives it. `fromEvents` reads it back. */
  events(since = 0): Event[] {
    expect(Number.isInteger(since) && since >= 0, "since", "a count of events", since);
    return allEvents(this._state).slice(since);
  }

  /** The seat's view of the game as it stands. */
  get view(): View {
    return this._state.view;
  }

  /** Take in later events. Those that it already has are passed over. */
  update(events: Iterable<Event>): void {
    this._state = followed(this._state, events, null);
  }

  /** Enter any seat's move, by default that of the seat on turn. A rival's card played face down is "bluff".
   *
   * `cards` are those that it brings into sight, in order: what this seat is then dealt or draws, or face-down cards that it is shown. */
  push(move: MoveLike, seat?: number | null, given: { cards?: Cards } = {}): void {
    const [{ view }, cards] = [this, parseCards(settings(given, ["cards"]).cards ?? [])];
    const { rules } = view;
    view._refuseIfClosed();
    const secret =
      typeof move === "string" && rules._moves.secrets.get(bare(move, "a move").toLowerCase());
    const [played, mover] = [secret || rules.move(move), seat ?? view.turn];
    if (mover === null) throw new IllegalMoveError("game_over");
    if (secret && mover === view.seat) throw new NotationError(new Phrase("tracker.own_secret"));
    const moving = seatAmong(mover, rules.players);
    this._state = this._state.followed(moving, played, Boolean(secret), cards, false).checked();
  }

  /** Take back the last move. */
  pop(): void {
    if (!this._state.before) throw new NothingToUndoError(new Phrase("position.no_undo"));
    this._state = this._state.before;
  }

  /** An independent tracker at the same moment. */
  copy(): Tracker {
    return Object.assign(Tracker._at(this._state), { match: this.match });
  }

  /** A game, uniform over the deals that fit all that the seat has seen. With `history`, it has the moves so far. */
  sample(seed?: Seed | null, options: { history?: boolean } = {}): Game {
    const { history } = settings(options, ["history"]);
    return history ? this._state.retraced(seed) : this._state.sample(seed);
  }
}
