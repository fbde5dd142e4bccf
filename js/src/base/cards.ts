// A card is its text, such as "Td". To the core it is rank * 4 + suit.

import { GLYPHS, SPELLINGS } from "../generated/languages.js";
import { bare, brief, expect } from "./arguments.js";
import { languageOf, NotationError } from "./errors.js";
import { Phrase, RANKS, SUITS, Wording } from "./wording.js";

export type Card = string;
/** An array of cards, or a text of them. */
export type Cards = string | readonly Card[];

export const CARDS: readonly Card[] = [...RANKS].flatMap((r) => [...SUITS].map((s) => r + s));
const MAX_CARDS = 1000;

/** Every short way to write a card, in lower case, from the table that Python reads. */
const BY_SPELLING = new Map([...GLYPHS].map((glyph, index) => [glyph, CARDS[index]]));
for (const [text, [rank, bySuit]] of Object.entries(SPELLINGS)) {
  for (const [suit, patterns] of bySuit.entries())
    for (const pattern of patterns)
      BY_SPELLING.set(pattern.replace("#", text), CARDS[4 * rank + suit]);
}

export function cardIndex(card: Card): number {
  return 4 * RANKS.indexOf(card[0]) + SUITS.indexOf(card[1]);
}

export function without<T>(items: readonly T[], others: readonly T[]): T[] {
  return items.filter((item) => !others.includes(item));
}

function folded(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}

/** Read `Td`, `10d`, `10♦`, `♥7` or `14S`, in any letter case, or a Russian corner such as `Д♠`. */
export function parseCard(text: string): Card {
  const card = BY_SPELLING.get(folded(bare(text, "a card")).replace(/[\s_-]/g, ""));
  if (card) return card;
  const cause = new Phrase("typed.card_form");
  throw new NotationError(new Phrase("typed.not_card", { text: brief(text), cause }));
}

/** The cards of a word such as `6c6d`. A suit's letter comes first only in a card on its own. */
function runTogether(word: string): Card[] | undefined {
  const text = folded(word);
  const parts = BY_SPELLING.has(text)
    ? [text]
    : (text.match(/[♠-♧❤]\d+|\d+.|[^\dcdhs].|./gu) ?? []);
  const cards = parts.map((part) => BY_SPELLING.get(part));
  return cards.includes(undefined) ? undefined : (cards as Card[]);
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
  const [words, found] = [text.match(/[^\s,;+&'"()[\]]+/g) ?? [], [] as Card[]];
  for (let at = 0; at < words.length; at++) {
    const alone = runTogether(words[at]);
    const withNext = alone ? undefined : BY_SPELLING.get(folded(words[at] + words[at + 1]));
    found.push(...(alone ?? [withNext ?? parseCard(words[at])]));
    if (withNext) at++;
  }
  return found;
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
