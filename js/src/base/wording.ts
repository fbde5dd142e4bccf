// Filling in a language's messages. docs/topics/languages.md describes their fields.

import { LANGUAGES, MESSAGE_KEYS, type MessageKey, UNPRINTABLE } from "../generated/languages.js";

export interface Language {
  plurals: string[];
  corners: string[];
  suits: string[];
  ranks: string[];
  ofSuits: string[];
  games: Record<string, string[]>;
  /** In the order of `MESSAGE_KEYS`. */
  messages: string[];
}

/** Seats are called by their `names`, and the seat `viewer` is "you". */
export interface Audience {
  names?: readonly string[] | null;
  viewer?: number | null;
  /** Options are called by their labels on a form, and not by their names in code. */
  atForm?: boolean;
}

export const RANKS = "23456789TJQKA";
export const SUITS = "cdhs";
export const SUIT_SYMBOLS = "♣♦♥♠";
export const SEAT_FIELDS = "seat turn dealer attacker defender source destination receiver".split(
  " ",
);
export const CARD_FIELDS = ["card", "target", "given", "taken"];
const SYMBOL_FIELDS = [...CARD_FIELDS, "cards", "missing", "exchange", "trump"];

/** A message that is not in any language yet. */
export class Phrase {
  constructor(
    readonly key: MessageKey,
    readonly details: Readonly<Record<string, unknown>> = {},
  ) {}
}

export function listed(word: "and" | "or", items: readonly unknown[]): unknown {
  const [first, last] = [items.slice(0, -1), items.at(-1)];
  return first.length ? new Phrase(`word.${word}`, { first, last }) : last;
}

/** Control and direction characters could reorder the text around a name. */
function harmless(name: string): string {
  return name.replace(/\p{Zs}/gu, " ").replace(new RegExp(UNPRINTABLE, "gu"), "\ufffd");
}

const MESSAGE_PLACES = new Map(MESSAGE_KEYS.map((key, place) => [key, place]));

export function messageIn(language: Language, key: string): string | undefined {
  return language.messages[MESSAGE_PLACES.get(key) ?? -1];
}

/** Those that a message names, in its own text or as its `name`. */
export function optionsIn(key: string, details: Readonly<Record<string, unknown>>): string[] {
  const named =
    messageIn(LANGUAGES.en, key)
      ?.match(/\{_\w+/g)
      ?.map((field) => field.slice(2)) ?? [];
  const given = typeof details.name === "string" ? [details.name.split("[")[0]] : [];
  return [...named, ...given].filter((name) => MESSAGE_PLACES.has(`option.${name}`));
}

export class Wording {
  constructor(
    readonly language: Language = LANGUAGES.en,
    readonly audience: Audience = {},
  ) {}

  say(key: MessageKey, details: Readonly<Record<string, unknown>> = {}): string {
    const message = messageIn(this.language, key);
    if (typeof message !== "string") throw new RangeError(`there is no message ${key}`);
    return message.replace(/\{(\w+)(?::([^}]*))?\}/g, (_, name: string, forms?: string) => {
      if (name[0] === "_") return this.#option(name.slice(1));
      if (name === "name" && optionsIn(key, details).length)
        return String(details.name).replace(/^\w+/, (option) => this.#option(option));
      if (details[name] === undefined) throw new RangeError(`${key} needs ${name}`);
      const [text, form] = this.#field(name, details[name]);
      return forms ? forms.split("|")[form].replaceAll("#", () => text) : text;
    });
  }

  write(value: unknown): string {
    if (value instanceof Phrase) return this.say(value.key, value.details);
    if (Array.isArray(value)) return value.map((item) => this.write(item)).join(", ");
    return value === null ? "-" : String(value);
  }

  /** Of a card, or of a suit. */
  symbol(card: string): string {
    const corner = card.length > 1 ? this.language.corners[RANKS.indexOf(card[0])] : "";
    return corner + SUIT_SYMBOLS[SUITS.indexOf(card.slice(-1))];
  }

  /** Its text, and which of a message's forms goes with it. */
  #field(name: string, value: unknown): [string, number] {
    const { viewer = null } = this.audience;
    if (SEAT_FIELDS.includes(name)) return [this.#seat(value as number), Number(value === viewer)];
    if (name === "seats") {
      const seats = value as number[];
      const names = seats.map((seat) => this.#seat(seat));
      return [this.write(listed("and", names)), seats.length > 1 ? 2 : Number(seats[0] === viewer)];
    }
    if (name === "trump" && value === null) return ["", 1];
    if (SYMBOL_FIELDS.includes(name) && (typeof value === "string" || Array.isArray(value))) {
      const cards: string[] = [value].flat();
      return [cards.map((card) => this.symbol(card)).join(" "), 0];
    }
    const [text, { plurals }] = [this.write(value), this.language];
    const form = plurals.findIndex((pattern) => new RegExp(pattern).test(text));
    return [text, form < 0 ? plurals.length : form];
  }

  #option(name: string): string {
    if (!this.audience.atForm) return name;
    return this.say("word.option", { label: this.say(`option.${name}`) });
  }

  #seat(seat: number): string {
    if (seat === this.audience.viewer) return this.say("word.you");
    return harmless(this.audience.names?.[seat] ?? "") || this.say("word.seat", { number: seat });
  }
}
