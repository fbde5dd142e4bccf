import {
  checkedNames,
  checkedSeed,
  expect,
  type Seed,
  seatAmong,
  settings,
} from "../base/arguments.js";
import type { Cards } from "../base/cards.js";
import { IllegalMoveError, KozyrError } from "../base/errors.js";
import type { MatchDict, ScoreLine, Update } from "../generated/dicts.js";
import type { Tracker } from "../tracking/tracker.js";
import { core } from "./core.js";
import { checkedCursor, stepOf, Trail } from "./cursors.js";
import type { Deal } from "./dealing.js";
import type { Game } from "./game.js";
import type { MoveLike } from "./moves.js";
import { Rules } from "./rules.js";

export interface MatchSettings {
  /** It fixes the first dealer and every deal. Whoever has it can work them all out. */
  seed?: Seed | null;
  /** Of the first deal, in place of the lot. */
  dealer?: number | null;
  /** Of the first deal, in place of the shuffle. */
  deck?: Cards | null;
  names?: readonly string[] | null;
}

function childSeed(seed: bigint, index: number): bigint {
  return BigInt.asUintN(64, core.ask<bigint>("wasm_derive_seed", seed, index));
}

/** Deals played one after another: play `game` to its end, then call `nextGame()`. */
export class Match<Dealt extends Game = Game> {
  readonly rules: Rules;
  readonly seed: bigint | null;
  /** Free text by name. Each deal has its own `game.tags`. */
  readonly tags = new Map<string, string>();
  readonly #played: { game: Dealt; line: ScoreLine; trail: Trail }[] = [];
  #names: readonly string[] | null;
  #game: Dealt;

  constructor(rules: { deal(): Dealt } & Rules, given: MatchSettings = {}) {
    expect(rules instanceof Rules, "rules", "a game's rules", rules);
    const {
      seed = null,
      dealer,
      deck,
      names,
    } = settings(given, ["seed", "dealer", "deck", "names"]);
    this.rules = rules;
    this.seed = seed === null ? null : checkedSeed(seed);
    this.#names = checkedNames(names, rules.players);
    const lot = Number(childSeed(checkedSeed(seed), 0) % BigInt(rules.players));
    this.#game = this.#deal(1, { dealer: dealer ?? lot, deck });
  }

  /** The present deal. `concede`, `resign` and `finish` close it to moves and to `pop`. */
  get game(): Dealt {
    return this.#game;
  }

  get names(): readonly string[] | null {
    return this.#names;
  }

  /** The seat that resigned, or null. */
  get resigned(): number | null {
    return this.#game._endings.resigned ?? null;
  }

  /** Change a seat's name. In a match without names, the others get "". */
  rename(seat: number, name: string): void {
    const names = [...(this.#names ?? Array(this.rules.players).fill(""))];
    names[seatAmong(seat, names.length)] = name;
    this.#names = checkedNames(names);
    for (const game of [this.#game, ...this.#played.map((played) => played.game)])
      game.names = names;
  }

  /** A copy of every deal so far, with its history. The last is the present one. */
  games(): Dealt[] {
    return [...this.#played.map((played) => played.game), this.#game].map(copyOf);
  }

  /** A line for each finished deal. */
  scoreSheet(): ScoreLine[] {
    const last = this.#game.isOver() ? [this.#line()] : [];
    return structuredClone([...this.#played.map((played) => played.line), ...last]);
  }

  /** Each seat's total over the finished deals. In Durak, how often it was the fool. */
  totals(): number[] {
    const [before, over] = [this.#played.at(-1)?.line.totals, this.#game.isOver()];
    return this.#game.scores().map((score, seat) => (before?.[seat] ?? 0) + (over ? score : 0));
  }

  /** The seats by place, best first. Partners and tied sides share a place. */
  standings(): number[][] {
    const [totals, { sides, high_score_wins }] = [this.totals(), this.rules._setup];
    const resigned = sides.find((seats) => seats.includes(this.resigned ?? -1));
    const gaveUp = (seat: number) => resigned?.includes(seat);
    const costs = totals.map((total, seat) =>
      gaveUp(seat) ? Number.MAX_VALUE : high_score_wins ? -total : total,
    );
    const places = [...new Set(costs)].sort((one, other) => one - other);
    return places.map((place) => costs.flatMap((cost, seat) => (cost === place ? [seat] : [])));
  }

  /** An open Durak series ends only by `finish` or `resign`. */
  isOver(): boolean {
    const { _endings: endings, _position: position } = this.#game;
    if (endings.resigned !== undefined || endings.finished) return true;
    if (!this.#game.isOver()) return false;
    const totals = BigInt64Array.from(this.totals(), BigInt);
    const values = [
      position.outcome(endings).bytes,
      this.rules._matchWords,
      this.#played.length + 1,
      totals,
    ];
    return core.ask("wasm_ends_match", ...values) !== 0;
  }

  /** Empty until the match is over. */
  winners(): number[] {
    return this.isOver() ? this.standings()[0] : [];
  }

  /** Deal the next game, which becomes `game`. `deck` overrides the shuffle. */
  nextGame(given: { deck?: Cards | null } = {}): Dealt {
    const [{ deck }, last] = [settings(given, ["deck"]), this.#game];
    this.#refuseIfOver("there is no next game");
    if (!last.isOver())
      throw new KozyrError("the present game is not over: finish it, or resign the match");
    const outcome = last._position.outcome(last._endings);
    const seats = core.told<Deal>("wasm_next_seats", outcome.bytes, this.rules._matchWords);
    const game = this.#deal(this.#played.length + 2, { ...seats, deck });
    const copy = copyOf(last);
    const trail = new Trail(copy, this.#trail().firstStep);
    this.#played.push({ game: copy, line: this.#line(), trail });
    this.#game = game;
    return game;
  }

  /** Give up the present deal of Durak. The seat is its fool, and the match goes on. */
  concede(seat: number): void {
    this.#refuseIfOver("nobody can concede");
    this.#game._close("conceded", seat);
  }

  /** End the match. The seat's side loses, and the finished deals rank the others. */
  resign(seat: number): void {
    this.#refuseIfOver("nobody can resign");
    this.#game._close("resigned", seat);
  }

  /** End the match as it stands. */
  finish(): void {
    this.#refuseIfOver("there is nothing to finish");
    this.#game._close("finished", true);
  }

  /** The state of the match. It has no card or seed, so all may see it. */
  toDict(): MatchDict {
    return {
      rules: String(this.rules),
      names: this.#names && [...this.#names],
      game_number: this.#played.length + 1,
      score_sheet: this.scoreSheet(),
      totals: this.totals(),
      standings: this.standings(),
      over: this.isOver(),
      winners: this.winners(),
      resigned: this.resigned,
    };
  }

  /** The seat's tracker of the present deal, which also knows how the match stands. */
  tracker(seat: number | null): Tracker {
    return Object.assign(this.#game.tracker(seat), { match: this.toDict() });
  }

  /** One moment, for JSON: a seat's `events` since `cursor`, through all the deals, its `view`, the `match`, and the
   * `cursor` to give next time. Seat null is a spectator. */
  update(seat: number | null, cursor?: number | null): Update {
    const [view, seen, present] = [this.#game.view(seat), checkedCursor(cursor), this.#trail()];
    const step = stepOf(seen ?? 0);
    const earlier = this.#played.map(({ trail }) => trail).filter((deal) => step <= deal.lastStep);
    const trails = [...earlier, present];
    if (seen && !trails[0].holds(seen)) {
      throw new KozyrError(
        "that cursor marks no moment of this match: its moves were undone, or it is another match's. Start again without one",
      );
    }
    return {
      events: trails.flatMap((trail) => trail.eventsAfter(step, view.seat)),
      view: view.toDict(),
      match: this.toDict(),
      cursor: present.cursor(present.lastStep),
    };
  }

  /** Play a seat's move in the present deal. Given the `cursor` of the update on which it was chosen, it is refused as
   * "too_late" if it no longer means what it did. */
  push(move: MoveLike, seat: number, given: { cursor?: number | null } = {}): void {
    const [mover, chosen] = [seatAmong(seat, this.rules.players), this.rules.move(move)];
    const [seen, trail] = [checkedCursor(settings(given, ["cursor"]).cursor), this.#trail()];
    if (seen !== null && (!trail.holds(seen) || trail.isLate(chosen, mover, stepOf(seen))))
      throw new IllegalMoveError("too_late", { seat: mover });
    this.#game.push(chosen, mover);
  }

  #trail(): Trail {
    return new Trail(this.#game, (this.#played.at(-1)?.trail.lastStep ?? 0) + 1);
  }

  #line(): ScoreLine {
    return { dealer: this.#game.dealer, scores: this.#game.scores(), totals: this.totals() };
  }

  #refuseIfOver(consequence: string): void {
    if (this.isOver()) throw new KozyrError(`the match is over, so ${consequence}`);
  }

  #deal(number: number, deal: Deal): Dealt {
    const seed =
      this.seed === null || (deal.deck ?? null) !== null ? null : childSeed(this.seed, number);
    const game = this.rules._game({ ...deal, seed });
    game.names = this.#names;
    return game as Dealt;
  }
}

/** A concession belongs to the deal, and the other endings to the match. */
function copyOf<Dealt extends Game>(game: Dealt): Dealt {
  const [copy, { conceded }] = [game.copy({ history: true }), game._endings];
  if (conceded !== undefined) copy._close("conceded", conceded);
  return copy;
}
