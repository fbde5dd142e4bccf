// A card is its text, such as "Td". To the core it is rank * 4 + suit.

import { LANGUAGES } from "../generated/languages.js";
import { bare, brief, expect } from "./arguments.js";
import { languageOf, NotationError } from "./errors.js";
import { Phrase, RANKS, SUIT_SYMBOLS, SUITS, Wording } from "./wording.js";

export type Card = string;
/** An array of cards, or a text of them. */
export type Cards = string | readonly Card[];

export const CARDS: readonly Card[] = [...RANKS].flatMap((r) => [...SUITS].map((s) => r + s));
const MAX_CARDS = 1000;

/** Every way to write a card, in lower case. The letters of one card are of one language. */
const SPELLINGS = new Map(
  CARDS.flatMap((card, index) => [
    [card.toLowerCase(), card] as const,
    [card[0].toLowerCase() + SUIT_SYMBOLS[index & 3], card] as const,
    ...Object.values(LANGUAGES).flatMap(({ corners, suitLetters }) =>
      [SUIT_SYMBOLS, suitLetters].map(
        (suits) => [(corners[index >> 2] + suits[index & 3]).toLowerCase(), card] as const,
      ),
    ),
  ]),
);

export function cardIndex(card: Card): number {
  return 4 * RANKS.indexOf(card[0]) + SUITS.indexOf(card[1]);
}

export function sorted(cards: Iterable<Card>): Card[] {
  return [...cards].sort((one, other) => cardIndex(one) - cardIndex(other));
}

export function without<T>(items: readonly T[], others: readonly T[]): T[] {
  return items.filter((item) => !others.includes(item));
}

/** The cards that are there, of some that may be null. */
export function present(cards: readonly (Card | null | undefined)[]): Card[] {
  return cards.filter((card) => typeof card === "string");
}

/** Read `Td`, `10d` or `10♦`, in any letter case, or a Russian corner such as `Д♠`. */
export function parseCard(text: string): Card {
  const card = SPELLINGS.get(bare(text, "a card").toLowerCase().replace(/\s/g, ""));
  if (card) return card;
  const cause = new Phrase("typed.card_form");
  throw new NotationError(new Phrase("typed.not_card", { text: brief(text), cause }));
}

/** Read cards with spaces, commas or nothing between them. */
export function parseCards(cards: Cards): Card[] {
  if (typeof cards !== "string") {
    const wanted = `a string, or an array of at most ${MAX_CARDS}`;
    expect(Array.isArray(cards) && cards.length <= MAX_CARDS, "cards", wanted, cards);
    return Array.from(cards, parseCard);
  }
  const text = bare(cards, "cards");
  if (/t/i.test(text) && /\p{Script=Cyrillic}/u.test(text)) {
    throw new NotationError(new Phrase("typed.ten_or_ace", { text: brief(text) }));
  }
  return (text.match(/[^\s,+'"[\]]+/g) ?? []).flatMap((word) => {
    const parts = word.match(/10.|..?/g) ?? [];
    const areCards = parts.every((part) => SPELLINGS.has(part.toLowerCase()));
    return (areCards ? parts : [word]).map(parseCard);
  });
}

/** The card as its corner shows it: `Q♠`, or in Russian `Д♠`. */
export function cardSymbol(card: Card, language = "en"): string {
  return new Wording(languageOf(language)).symbol(parseCard(card));
}

/** The whole name: `queen of spades`. */
export function cardName(card: Card, language = "en"): string {
  const [index, words] = [cardIndex(parseCard(card)), languageOf(language)];
  const parts = { rank: words.ranks[index >> 2], suit: words.ofSuits[index & 3] };
  return new Wording(words).say("word.card", parts);
}
