// What every part of the page is drawn from, and how it calls seats, moves and events.

import { cardSymbol, describe, type Event, type Move, type View } from "kozyr";
import type { Sitting } from "./sitting.js";
import type { Words } from "./words.js";

export class Scene {
  readonly view: View;
  readonly events: Event[];

  constructor(
    readonly sitting: Sitting,
    readonly words: Words,
  ) {
    this.view = sitting.view;
    this.events = sitting.match.game.events(sitting.seat);
  }

  name(seat: number): string {
    const given = this.sitting.match.names?.[seat].replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\ufffd");
    return given || this.words.say(seat === this.sitting.seat ? "you" : "seat", { number: seat });
  }

  symbol(card: string): string {
    return cardSymbol(card, this.words.language);
  }

  /** The package's labels give seats as numbers, where the page has names. */
  label(move: Move): string {
    const [key, { words }] = [`move.${move.kind}`, this];
    if (!words.has(key)) return words.sentence(move.label(words.language));
    const [from, to] = [move.source, move.destination].map((seat) =>
      seat === null ? "" : this.name(seat),
    );
    return words.say(key, {
      cards: move.cards.map((card) => this.symbol(card)).join(" "),
      from,
      to,
    });
  }

  tell(events: Event[]): string[] {
    const audience = { names: this.sitting.match.names, viewer: this.sitting.seat };
    const told = events.filter((event) => !("count" in event && event.count === 0));
    return told.map((event) => this.words.sentence(describe(event, this.words.language, audience)));
  }

  /** Whose turn it is, or how things ended. */
  status(): string {
    const { view, words, sitting } = this;
    if (sitting.match.isOver()) {
      const names = sitting.match.winners().map((seat) => this.name(seat));
      return words.say("matchOver", { names: names.join(", ") });
    }
    if (view.turn === null) return this.tell(this.events.slice(-1))[0];
    return view.turn === view.seat
      ? words.say("yourTurn")
      : words.say("theirTurn", { name: this.name(view.turn) });
  }

  /** A refusal, a hint or a question. */
  notice(): string {
    const [{ error, hint, selected }, { words }] = [this.sitting.passing, this];
    if (error) return words.error(error, this.sitting.seat);
    if (hint) return words.say("hinted", { move: this.label(hint) });
    return selected ? words.say("choose", { card: this.symbol(selected) }) : "";
  }
}
