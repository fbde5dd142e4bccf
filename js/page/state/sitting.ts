// One person's match against bots: whose move is due, and which frame is on show.

import { type Card, DurakView, dumps, type Match, type Move, type MoveLike } from "kozyr";
import { SETTLE_MS, untouchedAfter } from "../touch.js";
import { closesTable, type Frame, frameOf, mustPass, split } from "./frames.js";
import { ask, dropQuestion } from "./thinker.js";
import type { Mistake, Question } from "./worker.js";

/** The expert's levels from 1 up, as `kozyr play` names them. */
export const LEVELS = ["beginner", "easy", "medium", "strong", "hard"];
export const USUAL_LEVEL = "medium";
const PAUSE_MS = 750;
const HOLD_MS = 1000;
const RETRY_MS = 2000;

export interface Host {
  readonly quick: boolean;
  /** The match has changed. If a newer one is stored, the host stops this sitting instead. */
  save(): void;
  draw(): void;
}

/** What is on show beside the frame, until the next move. */
interface Extras {
  selected?: Card;
  hint?: Move;
  refusal?: Error;
  workerFailed?: boolean;
  /** The share that is done, until there is a result. */
  review?: number | Mistake[];
}

export class Sitting {
  readonly seat: number;
  readonly level: number;
  frame: Frame;
  extras: Extras = {};
  #stops = 0;

  /** The seat and the level are tags of the match, as in the saves of `kozyr play`. */
  constructor(
    readonly match: Match,
    readonly host: Host,
  ) {
    const [seat, level] = [Number(match.tags.get("seat")), match.tags.get("level") ?? ""];
    this.seat = match.game.handSizes[seat] === undefined ? 0 : seat;
    this.level = 1 + LEVELS.indexOf(LEVELS.includes(level) ? level : USUAL_LEVEL);
    match.tags.set("seat", String(this.seat)).set("level", LEVELS[this.level - 1]);
    this.frame = match.game.ply
      ? frameOf(match, this.seat, "resume")
      : frameOf(match, this.seat, "deal", 0);
  }

  /** Whether the table waits for the person to choose. */
  get onTurn(): boolean {
    const { view, played } = this.frame;
    return !played && view.turn === this.seat && view.awaited.length > 0 && !mustPass(view);
  }

  get canUndo(): boolean {
    const closed = ["concede", "resign", "finish"];
    const { choices, events } = this.frame;
    return choices.length > 0 && !events.some((event) => closed.includes(event.type));
  }

  /** Play the card, or offer its several moves, or say why it has none. */
  tap(card: Card): void {
    if (this.frame.played) return;
    const [first, second] = this.frame.view.movesWith(card);
    if (second) this.select(card);
    else this.play(first ?? this.#meantBy(card));
  }

  select(selected?: Card): void {
    this.#show({ hint: this.extras.hint, selected });
  }

  async play(move: MoveLike): Promise<void> {
    if (this.frame.played) return;
    const refusal = this.match.game.refusal(move, this.seat);
    if (refusal) return this.#show({ hint: this.extras.hint, refusal });
    this.stop();
    this.extras = {};
    await this.#push(move, this.seat, SETTLE_MS);
    this.resume();
  }

  undo(): void {
    const [{ game }, ply] = [this.match, this.frame.choices.at(-1) ?? 0];
    if (!this.canUndo) return;
    this.#change("undo", Infinity, () => {
      while (game.ply >= ply) game.pop();
    });
  }

  nextDeal(): void {
    this.#change("deal", 0, () => this.match.nextGame());
  }

  endMatch(): void {
    this.#change("move", this.frame.events.length, () => this.match.finish());
  }

  async hint(): Promise<void> {
    const answer = this.onTurn && (await this.#ask<string>("hint", this.seat));
    if (answer) this.#show({ hint: this.match.rules.move(answer) });
  }

  async review(): Promise<void> {
    this.#show({ review: 0 });
    const progress = (review: number) => this.#show({ review });
    const review = await this.#ask<Mistake[]>("review", this.seat, progress);
    if (review) this.#show({ review });
  }

  closeReview(): void {
    dropQuestion();
    this.#show({});
  }

  /** Let the bots move, until the person has a choice. */
  async resume(delay = 0): Promise<void> {
    const { game } = this.match;
    if (delay) await this.#wait(delay);
    while (game.awaited.length && !this.onTurn) {
      const seat = game.turn as number;
      const pause = this.#wait(this.host.quick ? 0 : PAUSE_MS);
      const [only, other] = game.legalMoves();
      const [move] = await Promise.all([other ? this.#ask<string>("move", seat) : only, pause]);
      await this.#wait(move ? 0 : RETRY_MS);
      if (move) await this.#push(move, seat, 0);
    }
  }

  /** Whatever is waiting or thinking never goes on. */
  stop(): void {
    this.#stops++;
    dropQuestion();
  }

  #wait(ms: number, stops = this.#stops): Promise<void> {
    return new Promise((goOn) => untouchedAfter(ms).then(() => stops === this.#stops && goOn()));
  }

  /** A move that clears the table lies on it first. The person's own always does, for `least` ms. */
  async #push(move: MoveLike, seat: number, least: number): Promise<void> {
    const [before, stops] = [this.frame, this.#stops];
    this.match.game.push(move, seat);
    this.host.save();
    let after = frameOf(this.match, this.seat, "move", before.events.length);
    const hold = !closesTable(after) ? least : this.host.quick ? SETTLE_MS : HOLD_MS;
    if (hold) {
      [this.frame, after] = split(before, after);
      this.#show({ selected: this.extras.selected });
    }
    if (hold || stops !== this.#stops) await this.#wait(hold, stops);
    this.frame = after;
    const { selected } = this.extras;
    this.#show(selected && after.view.movesWith(selected).length > 1 ? { selected } : {});
  }

  #change(cause: Frame["cause"], told: number, act: () => void): void {
    this.stop();
    act();
    this.frame = frameOf(this.match, this.seat, cause, told);
    this.resume();
    this.host.save();
    this.#show({});
  }

  #show(extras: Extras): void {
    this.extras = extras;
    this.host.draw();
  }

  async #ask<Answer>(task: Question["task"], seat: number, progress?: (share: number) => void) {
    const question = { task, seat, level: this.level, record: dumps(this.match) };
    return ask<Answer>(question, progress).catch(() => this.#show({ workerFailed: true }));
  }

  /** The move whose refusal best explains why a card cannot be played. */
  #meantBy(card: Card): string {
    const { view } = this.frame;
    if (!(view instanceof DurakView) || view.defender !== this.seat || !view.table.length)
      return card;
    const [target] = view.table.find(([, cover]) => !cover) ?? view.table[0];
    if (view.rules.transfer && card[0] === target?.[0]) return `transfer:${card}`;
    return view.rules.freeOrder ? `beat:${card}/${target}` : `beat:${card}`;
  }
}
