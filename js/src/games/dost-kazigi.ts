// How Dost Kazığı's moves, positions and events are written.

import { type Seed, words } from "../base/arguments.js";
import { parseCard, without } from "../base/cards.js";
import { IllegalMoveError } from "../base/errors.js";
import {
  type Clause,
  type Clauses,
  placeClause,
  placesClause,
  topLast,
  writeGroups,
} from "../engine/clauses.js";
import type { Deal } from "../engine/dealing.js";
import { cardsEvent, handingOut } from "../engine/events.js";
import { Game } from "../engine/game.js";
import { register } from "../engine/kind.js";
import { rulesOf } from "../engine/rules.js";
import { type OwnFacts, withFacts } from "../engine/state.js";
import { View } from "../engine/view.js";
import { handsOf } from "../engine/view-dict.js";
import { DOST_KAZIGI, type DostKazigiOptions } from "../generated/declared.js";
import type { DostKazigiViewDict } from "../generated/dicts.js";

type Facts = OwnFacts<DostKazigiViewDict> & { readonly rules: DostKazigiRules };
type OfRules = { deal(seed?: Seed | null): DostKazigi };
type OfView = { sample(seed?: Seed | null): DostKazigi; toDict(): DostKazigiViewDict };
type OfGame = { view(seat: number | null): DostKazigiView };

const { name } = DOST_KAZIGI;
/** What stands before the destination, where that is no seat. */
const SOURCES: Record<string, string> = { stake: "table", stack_stake: "stack", add: "add" };

export class DostKazigiRules extends rulesOf<DostKazigiOptions, OfRules>(name) {}

export class DostKazigiView extends withFacts<OfView & Facts & View>(View, name) {}

export class DostKazigi extends withFacts<OfGame & Facts & Game>(Game, name) {
  constructor(rules?: DostKazigiRules, deal?: Omit<Deal, "leader">) {
    super(DostKazigiRules, rules, deal);
  }
}

const giversClause: Clause = (text, board, clause) =>
  board
    .oneEach(words(text), clause, "seat")
    .map((seat) => (seat === "-" ? [] : [board.seat(seat, "giver")]));

function clausesOf({ table, piles, top_cards, stack, givers }: DostKazigiViewDict): Clauses {
  return {
    table,
    piles:
      piles.flat().length > 0 &&
      writeGroups(piles.map((pile, seat) => topLast(pile, top_cards[seat]))),
    stack,
    givers: givers.some((seat) => seat !== null) && givers,
  };
}

register<DostKazigiViewDict, unknown>({
  declared: DOST_KAZIGI,
  Rules: DostKazigiRules,
  Game: DostKazigi,
  View: DostKazigiView,
  moveExamples: ["7d", "7d:table-1", "7c:1-2"],
  scoreFacts: ["score_breakdown"],

  writeMove({ kind, cards: [card], source, destination }) {
    return destination === null ? card : `${card}:${SOURCES[kind] ?? source}-${destination}`;
  },

  respellMove(text) {
    const [card, written] = text.split(/:(.*)/s);
    if (written === undefined) return parseCard(card);
    const route = written.toLowerCase().replace(/\s/g, "").replace("–", "-");
    if (/^(\d+)-\1$/.test(route)) throw new IllegalMoveError("same_seat");
    if (/[4-9]|\d\d/.test(route)) throw new IllegalMoveError("no_such_seat");
    return `${parseCard(card)}:${route}`;
  },

  refusalDetails(_, __, { kind, source, destination }) {
    return { source: kind === "add" ? destination : source, destination };
  },

  clauses: {
    table: placeClause("table"),
    piles: placesClause("penalty_pile", "seat"),
    givers: giversClause,
    stack: placeClause("stack"),
  },

  writeClauses: ({ facts }) => clausesOf(facts),

  *guesses(view, _, hidden) {
    const unseen = hidden([...view.table, ...view.piles.flat(), ...(view.stack ?? [])]);
    const hands = writeGroups(handsOf(view, unseen));
    yield { hands, stock: unseen.slice(0, view.stock_size), ...clausesOf(view) };
  },

  *opening(position, deck) {
    yield cardsEvent("centre", position.facts.table, { top: null });
    yield* handingOut("deal", deck, position);
  },

  *step(before, seat, { source, destination }, after) {
    yield { source, destination };
    if (destination !== null) {
      const { piles, score_breakdown: penalties } = after.facts;
      const moved = without(piles[destination], before.facts.piles[destination]);
      yield cardsEvent("penalty", moved, { seat, source, destination, penalties });
    }
    yield* handingOut("deal", before.details.stock, after);
  },
});
