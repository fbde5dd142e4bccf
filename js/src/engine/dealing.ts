// A game's first position: from a seed, a deck, or the system's secure randomness.

import { checkedSeed, expect, type Seed, seatAmong, settings } from "../base/arguments.js";
import { CARDS, type Card, type Cards, cardIndex, parseCards, without } from "../base/cards.js";
import { KozyrError, PositionError } from "../base/errors.js";
import { Phrase } from "../base/wording.js";
import { FAULTS, NONE } from "../generated/declared.js";
import { core } from "./core.js";
import type { Game } from "./game.js";
import { type Endings, emptyPosition, Position } from "./position.js";
import type { Rules } from "./rules.js";

export interface Deal {
  /** It gives the same deal everywhere and for ever. */
  seed?: Seed | null;
  /** Every card, from the top down. */
  deck?: Cards | null;
  dealer?: number | null;
  /** In Durak, it overrides the rule that the lowest trump leads. */
  leader?: number | null;
}

/** How a game began: with a deal, or from a set position. */
export class Start {
  constructor(
    readonly position: Position,
    readonly isDeal = false,
    readonly appointed = false,
  ) {}

  game(endings: Endings = {}): Game {
    const game = this.position.rules._game(this);
    game._endings = endings;
    return game;
  }

  get deck(): readonly Card[] | null {
    if (!this.isDeal) return null;
    return Object.freeze(core.told<{ deck: Card[] }>("wasm_deck", this.position.bytes).deck);
  }
}

export function unsound(fault: number): PositionError {
  return new PositionError(new Phrase(`fault.${FAULTS[fault]}`));
}

function wholeDeck(rules: Rules): Card[] {
  return CARDS.slice(-rules._setup.deck_size);
}

function faultOf(rules: Rules, deck: readonly Card[]): number {
  return core.ask("wasm_deck_fault", rules._blank, Uint8Array.from(deck, cardIndex));
}

function shuffled(rules: Rules): Card[] {
  const deck = wholeDeck(rules);
  do {
    // 64 bits for each swap leave no bias that could ever be measured.
    for (const [last, word] of crypto.getRandomValues(new BigUint64Array(deck.length)).entries()) {
      const choice = Number(word % BigInt(last + 1));
      [deck[choice], deck[last]] = [deck[last], deck[choice]];
    }
  } while (faultOf(rules, deck));
  return deck;
}

function checkedDeck(rules: Rules, given: Cards): Card[] {
  const [deck, whole] = [parseCards(given), wholeDeck(rules)];
  const refusal = (key: "not_in_deck" | "deck_twice" | "deck_short", card: Card) =>
    new PositionError(
      new Phrase(`position.${key}`, { card, size: whole.length, count: deck.length }),
    );
  for (const [index, card] of deck.entries()) {
    if (!whole.includes(card)) throw refusal("not_in_deck", card);
    if (deck.indexOf(card) < index) throw refusal("deck_twice", card);
  }
  if (deck.length < whole.length) throw refusal("deck_short", without(whole, deck)[0]);
  const fault = faultOf(rules, deck);
  if (fault) throw unsound(fault);
  return deck;
}

export function dealt(rules: Rules, given: Deal): Start {
  const {
    seed = null,
    deck = null,
    dealer = null,
    leader = null,
  } = settings(given, ["seed", "deck", "dealer", "leader"]);
  expect(leader === null || rules._setup.allows_leader, "leader", "left out in this game", leader);
  if (seed !== null && deck !== null) throw new KozyrError("give a seed or a deck, not both");
  const seatOf = (seat: number | null, name: string) =>
    seat === null ? NONE : seatAmong(seat, rules.players, name);
  const [bytes, seats] = [emptyPosition(), [seatOf(dealer, "dealer"), seatOf(leader, "leader")]];
  if (seed !== null) {
    core.change("kozyr_deal", bytes, rules._words, checkedSeed(seed), ...seats);
  } else {
    const cards = deck === null ? shuffled(rules) : checkedDeck(rules, deck);
    const order = Uint8Array.from(cards, cardIndex);
    core.change("kozyr_deal_deck", bytes, rules._words, order, order.length, ...seats);
  }
  return new Start(new Position(rules, bytes), true, leader !== null);
}
