// Writing and reading the values of a position line's clauses.

import { brief, numberIn, seatAmong, words, writtenNumber } from "../base/arguments.js";
import { type Card, cardIndex, parseCard, parseCards, without } from "../base/cards.js";
import { NotationError, PositionError } from "../base/errors.js";
import { Phrase } from "../base/wording.js";
import { wholeDeck } from "./dealing.js";
import type { Rules } from "./rules.js";

type Word = Card | number | null;
/** True is written as the key alone. What is null, undefined, false or empty is left out. */
export type Clauses = Record<string, Word | boolean | undefined | readonly Word[]>;
/** It checks a clause's text, and gives the groups of numbers that the core takes. */
export type Clause = (text: string, board: Board, name: string) => number[][];

/** A position being read, which sees to it that each card has one place. */
export class Board {
  readonly #places = new Map<Card, Phrase>();

  constructor(readonly rules: Rules) {}

  place(cards: Card[], where: Phrase): number[] {
    const deck = wholeDeck(this.rules);
    for (const card of cards) {
      const place = this.#places.get(card);
      const key = !place ? "not_in_deck" : place === where ? "twice" : "in_both";
      if (place || !deck.includes(card)) {
        throw new PositionError(
          new Phrase(`position.${key}`, { card, place, other: where, size: deck.length }),
        );
      }
      this.#places.set(card, where);
    }
    return cards.map(cardIndex);
  }

  oneEach<T>(entries: T[], name: string, owner: "seat" | "side"): T[] {
    const count = owner === "seat" ? this.rules.players : this.rules.sides.length;
    if (entries.length === count) return entries;
    const found = entries.length < count ? entries.length : new Phrase("position.more");
    throw new PositionError(new Phrase(`position.each_${owner}`, { name, count, found }));
  }

  seat(text: string, name: string): number {
    return seatAmong(writtenNumber(text), this.rules.players, name);
  }
}

export function writeWords(values: readonly Word[]): string {
  return values.map((value) => value ?? "-").join(" ");
}

export function writeGroups(groups: readonly (readonly Card[])[]): string {
  return groups.map((cards) => writeWords(cards) || "-").join(" / ");
}

export function topLast(cards: readonly Card[], top: Card | null): Card[] {
  return top ? [...without(cards, [top]), top] : [...cards];
}

export function readCards(text: string): Card[] {
  return text.trim() === "-" ? [] : parseCards(text);
}

export function counter(text: string, name: string, most: number): number {
  return numberIn(writtenNumber(text), name, 0, most, PositionError);
}

export const seatClause: Clause = (text, board, name) => [[board.seat(text, name)]];
export const seatsClause: Clause = (text, board) => [
  words(text).map((seat) => board.seat(seat, "seat")),
];
export const cardClause: Clause = (text) => [[cardIndex(parseCard(text))]];
/** Cards that are in some other clause too. */
export const marksClause: Clause = (text) => [readCards(text).map(cardIndex)];

export const flagClause: Clause = (text) => {
  if (text) throw new NotationError(new Phrase("position.flag", { text: brief(text) }));
  return [[1]];
};

export function numberClause(most: number): Clause {
  return (text, _, name) => [[counter(text, name, most)]];
}

export function placeClause(place: "stock" | "table" | "pile" | "stack"): Clause {
  return (text, board) => [board.place(readCards(text), new Phrase(`place.${place}`))];
}

export function placesClause(
  place: "hand" | "captures" | "penalty_pile",
  owner: "seat" | "side",
): Clause {
  return (text, board, name) =>
    board
      .oneEach(text.split("/").map(readCards), name, owner)
      .map((cards, number) => board.place(cards, new Phrase(`place.${place}`, { number })));
}
