// What every part of the table is drawn from, and how it words seats, moves and the state of play.

import {
  type Card,
  cardSymbol,
  DurakView,
  describe,
  type Event,
  type Move,
  PistiView,
  type View,
} from "kozyr";
import { type Frame, mustPass } from "../state/frames.js";
import type { Sitting } from "../state/sitting.js";
import type { Words } from "../words.js";

export interface InScene {
  scene: Scene;
}

export class Scene {
  readonly view: View;

  constructor(
    readonly sitting: Sitting,
    readonly words: Words,
    readonly frame: Frame = sitting.frame,
  ) {
    this.view = frame.view;
  }

  name(seat: number): string {
    const given = this.sitting.match.names?.[seat].replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\ufffd");
    return given || this.words.say(seat === this.sitting.seat ? "you" : "seat", { number: seat });
  }

  symbols(...cards: Card[]): string {
    return cards.map((card) => cardSymbol(card, this.words.language)).join(" ");
  }

  suit(suit: string): string {
    return this.symbols(`A${suit}`).slice(-1);
  }

  /** The cards of the move on show that have left a seat's hand, and how many there are. */
  playedBy(seat: number): { cards: Card[]; count: number } {
    const { played } = this.frame;
    if (played?.seat !== seat || played.kind === "show") return { cards: [], count: 0 };
    return { cards: played.cards, count: played.kind === "bluff" ? 1 : played.cards.length };
  }

  /** The attack card that the defender must answer first. */
  target(): Card | undefined {
    const { view } = this;
    if (!(view instanceof DurakView) || view.taking || this.frame.played) return undefined;
    return view.table.find(([, cover]) => !cover)?.[0] ?? undefined;
  }

  /** Some of the package's labels are a bare card, or too long for a phone. */
  label(move: Move, withCard = true): string {
    const [key, { words }] = [`move.${move.kind}`, this];
    if (!words.has(key)) return words.sentence(move.label(words.language));
    const [from, to] = [move.source, move.destination].map((seat) =>
      seat === null ? "" : this.name(seat),
    );
    const text = words.say(key, { cards: this.symbols(...move.cards), from, to });
    return withCard ? text : text.replace(/^\S+: /, "");
  }

  tell(event: Event): string {
    const { words, sitting } = this;
    if (event.type === "move" && this.frame.forcedPasses.includes(event.ply))
      return words.say("status.mustPass");
    const audience = { names: sitting.match.names, viewer: sitting.seat };
    return words.sentence(describe(event, words.language, audience));
  }

  /** What the person is to do, whose turn it is, or how things ended. */
  status(): string {
    const { view, words, frame } = this;
    const last = frame.events.at(-1) as Event;
    if (frame.played) return this.tell(last);
    if (frame.match.over) {
      const names = frame.match.winners.map((seat) => this.name(seat)).join(", ");
      return words.say("status.matchOver", { names });
    }
    if (view.turn === null && view instanceof DurakView) return this.tell(last);
    if (view.turn === null) return words.say("status.dealOver");
    if (view.turn !== view.seat) {
      const mayThrow = view.legalMoves().some(({ kind }) => kind === "attack");
      return words.say(mayThrow ? "status.mayThrow" : "status.wait", {
        name: this.name(view.turn),
      });
    }
    if (view instanceof DurakView) return this.#durakTask(view);
    if (view instanceof PistiView && typeof view.bluffer === "number")
      return words.say("status.answer", { name: this.name(view.bluffer) });
    return words.say("status.play");
  }

  /** A refusal, a hint or a failure. */
  notice(): string {
    const [{ refusal, hint, workerFailed }, { words }] = [this.sitting.extras, this];
    if (refusal) return words.error(refusal, this.sitting.seat);
    if (workerFailed) return words.say("noWorker");
    return hint ? words.say("hinted", { move: this.label(hint) }) : "";
  }

  #durakTask(view: DurakView): string {
    const [{ words }, target, name] = [this, this.target(), this.name(view.defender ?? 0)];
    if (mustPass(view)) return words.say("status.mustPass");
    if (!view.table.length) return words.say("status.lead", { name });
    const can = (...kinds: string[]) => view.legalMoves().some(({ kind }) => kinds.includes(kind));
    if (!target && !can("attack")) return words.say("status.exchange");
    if (!target) return words.say(view.taking ? "status.throwMore" : "status.throw", { name });
    const [beats, transfers] = [can("beat"), can("transfer", "show")];
    const keys = transfers
      ? (["status.transfer", "status.beatOrTransfer"] as const)
      : (["status.take", "status.beat"] as const);
    return words.say(keys[Number(beats)], { card: this.symbols(target) });
  }
}

/** An event about no cards at all is not worth a line. */
export function isNews(event: Event): boolean {
  return !("count" in event && event.count === 0);
}
