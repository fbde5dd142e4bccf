// One person's match against bots. It draws nothing, and calls `changed` when there is news.

import {
  type Card,
  DurakView,
  dumps,
  type Game,
  Match,
  type Move,
  type MoveLike,
  type View,
} from "kozyr";
import { Thinker } from "./thinker.js";
import type { Mistake, Question } from "./worker.js";

/** The expert's levels from 1 up, as `kozyr play` names them. */
export const LEVELS = ["beginner", "easy", "medium", "strong", "hard"];
export const USUAL_LEVEL = "medium";
const PAUSE_MS = 750;

/** What is on show until the next move. */
interface Passing {
  selected?: Card;
  hint?: Move;
  error?: unknown;
  /** The share that is done, until there is a result. */
  review?: number | Mistake[];
}

/** A dealt game becomes the first of a match. */
export function asMatch(record: Game | Match): Match | undefined {
  if (record instanceof Match) return record;
  const { rules, deck, dealer, names, history } = record;
  const match = deck ? new Match(rules, { deck, dealer, names }) : undefined;
  if (match?.game.turn !== (history[0]?.[0] ?? record.turn)) return undefined;
  for (const [seat, move] of history) match?.game.push(move, seat);
  return match;
}

export class Sitting {
  readonly seat: number;
  readonly level: number;
  passing: Passing = {};
  quick = false;
  readonly #thinker = new Thinker();
  #timer?: number;

  /** The seat and the level are tags of the match, as in the saves of `kozyr play`. */
  constructor(
    readonly match: Match,
    readonly changed: () => void,
  ) {
    const [seat, level] = [Number(match.tags.get("seat")), match.tags.get("level") ?? ""];
    this.seat = match.game.handSizes[seat] === undefined ? 0 : seat;
    this.level = 1 + LEVELS.indexOf(LEVELS.includes(level) ? level : USUAL_LEVEL);
    match.tags.set("seat", String(this.seat)).set("level", LEVELS[this.level - 1]);
  }

  /** The page draws from this alone, so it cannot show a hidden card. */
  get view(): View {
    return this.match.game.view(this.seat);
  }

  /** Play the card, or offer its several moves, or say why it has none. */
  tap(card: Card): void {
    const [first, second] = this.view.movesWith(card);
    if (second) this.#show({ selected: card === this.passing.selected ? undefined : card });
    else this.play(first ?? this.#meantBy(card));
  }

  play(move: MoveLike): void {
    const error = this.match.game.refusal(move, this.seat);
    if (error) this.#show({ error });
    else this.#change(() => this.match.game.push(move, this.seat));
  }

  get canUndo(): boolean {
    return this.#beforeLastChoice() !== undefined;
  }

  undo(): void {
    const [{ game }, ply] = [this.match, this.#beforeLastChoice()];
    this.#change(() => {
      while (ply !== undefined && game.ply > ply) game.pop();
    });
  }

  async hint(): Promise<void> {
    const answer = await this.#ask<string>("hint", this.seat);
    const hint = this.match.rules.move(answer);
    const [card] = hint.cards;
    this.#show({ hint, selected: card && this.view.movesWith(card).length > 1 ? card : undefined });
  }

  async review(): Promise<void> {
    this.#show({ review: 0 });
    const review = await this.#ask<Mistake[]>("review", this.seat, (share) =>
      this.#show({ review: share }),
    );
    this.#show({ review });
  }

  nextDeal(): void {
    this.#change(() => this.match.nextGame());
  }

  endMatch(): void {
    this.#change(() => this.match.finish());
  }

  /** Let the bots move, until it is the person's turn. */
  resume(): void {
    const { game } = this.match;
    const [turn] = game.awaited.includes(game.turn ?? -1) ? [game.turn as number] : [];
    if (turn === undefined || (turn === this.seat && !mustPass(game))) return;
    const due = performance.now() + (this.quick ? 0 : PAUSE_MS);
    const playSoon = (move: MoveLike) => {
      this.#timer = setTimeout(() => this.#change(() => game.push(move)), due - performance.now());
    };
    const [first, second] = game.legalMoves();
    if (second) this.#ask<string>("move", turn).then(playSoon);
    else playSoon(first);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#thinker.drop();
  }

  #change(act: () => void): void {
    this.stop();
    act();
    this.#show({});
    this.resume();
  }

  #show(passing: Passing): void {
    this.passing = passing;
    this.changed();
  }

  #ask<Answer>(
    task: Question["task"],
    seat: number,
    progress?: (share: number) => void,
  ): Promise<Answer> {
    const question = {
      task,
      seat,
      level: this.level,
      record: dumps(this.match.game),
      match: this.match.toDict(),
    };
    return new Promise((resolve) => {
      this.#thinker.ask<Answer>(question, progress).then(resolve, (error) => this.#show({ error }));
    });
  }

  /** The move whose refusal best explains why a card cannot be played. */
  #meantBy(card: Card): string {
    const { view } = this;
    if (!(view instanceof DurakView) || view.defender !== this.seat || !view.table.length)
      return card;
    const [target] = view.table.find(([, cover]) => !cover) ?? view.table[0];
    return view.rules.freeOrder ? `beat:${card}/${target}` : `beat:${card}`;
  }

  #beforeLastChoice(): number | undefined {
    const { game } = this.match;
    const { conceded, resigned, finished } = { conceded: undefined, ...this.view.toDict() };
    if ((conceded ?? resigned ?? finished) !== undefined) return undefined;
    const earlier = game.copy({ history: true });
    for (const [seat] of game.history.reverse()) {
      earlier.pop();
      if (seat === this.seat && !(earlier.turn === seat && mustPass(earlier))) return earlier.ply;
    }
    return undefined;
  }
}

/** With nothing to throw in, the person is not asked. */
function mustPass(game: Game): boolean {
  return game.legalMoves().every((move) => move.kind === "pass");
}
