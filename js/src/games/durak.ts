// How Durak's moves, positions and events are written.

import { brief, type Seed } from "../base/arguments.js";
import { type Card, parseCard, parseCards, present, sorted, without } from "../base/cards.js";
import { IllegalMoveError, NotationError } from "../base/errors.js";
import { Phrase, SUIT_SYMBOLS, SUITS } from "../base/wording.js";
import {
  type Clause,
  flagClause,
  marksClause,
  numberClause,
  readCards,
  seatClause,
  seatsClause,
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
import { DURAK, type DurakOptions } from "../generated/declared.js";
import type { DurakViewDict } from "../generated/dicts.js";

type Facts = OwnFacts<DurakViewDict> & { readonly rules: DurakRules };
type OfRules = { deal(seed?: Seed | null): Durak };
type OfView = { sample(seed?: Seed | null): Durak; toDict(): DurakViewDict };
type OfGame = { view(seat: number | null): DurakView };

interface Details {
  position: number | null;
  last_defender: number;
  first_bout: boolean;
  first_discard: boolean;
  receiver?: number;
  receiver_limit?: number;
  shown?: Card[];
  exchange?: Card;
}

/** The options of Durak. The defaults are Podkidnoy for two. */
export class DurakRules extends rulesOf<DurakOptions, OfRules>(DURAK.name) {}

export class DurakView extends withFacts<OfView & Facts & View>(View, DURAK.name) {}

export class Durak extends withFacts<OfGame & Facts & Game>(Game, DURAK.name) {
  constructor(rules?: DurakRules, deal?: Deal) {
    super(DurakRules, rules, deal);
  }
}

const trumpClause: Clause = (text) => {
  const suit = [...SUITS, ...SUIT_SYMBOLS].indexOf(text.toLowerCase());
  if (suit < 0) throw new NotationError(new Phrase("typed.not_suit", { text: brief(text) }));
  return [[suit & 3]];
};

/** Attack cards, each after its cover and a slash if it is beaten. */
const boutClause: Clause = (text, board) => {
  const [table, place] = [[] as Card[][], new Phrase("place.table")];
  for (const [number, cards] of text.split("/").map(readCards).entries()) {
    if (number && (!cards.length || table.at(-1)?.length !== 1)) {
      throw new NotationError(new Phrase("position.cover_first"));
    }
    if (number) table.at(-1)?.unshift(...cards.splice(0, 1));
    table.push(...cards.map((card) => [card]));
  }
  return table.map((pair) => board.place(pair, place));
};

function oldestOpen({ table }: DurakViewDict): Card | null {
  return table.find(([, cover]) => cover === null)?.[0] ?? null;
}

function bout({ attacker, defender, limit }: DurakViewDict) {
  return { attacker, defender, limit };
}

function clausesOf(facts: DurakViewDict, details: Details) {
  const { trump, attacker, leader, taking, passed, out } = facts;
  return {
    trump,
    attacker,
    defender: details.last_defender,
    position: details.position !== attacker && details.position,
    leader: leader !== attacker && leader,
    table: facts.table.map(([card, cover]) => (cover ? `${cover}/${card}` : card)),
    taking,
    "trump-shown": facts.trump_shown,
    passed,
    out,
    known: sorted(facts.exposed.flat()),
    "first-bout": details.first_bout,
    "first-discard": details.first_discard,
    "exchange-barred": facts.exchange_barred,
    "idle-bouts": facts.idle_bouts || null,
  };
}

register<DurakViewDict, Details>({
  declared: DURAK,
  Rules: DurakRules,
  Game: Durak,
  View: DurakView,
  moveExamples: ["6c", "6c+6d", "beat:7s", "transfer:6d", "take", "pass"],
  scoreFacts: ["fool", "stalemate"],

  writeMove({ kind, cards, target }) {
    const played = cards.join("+") + (target ? `/${target}` : "");
    return kind === "attack" ? played : played ? `${kind}:${played}` : kind;
  },

  respellMove(text) {
    const [, word = "", played, named] = /^(?:([^:]*):)?([^/]*)(?:\/(.*))?$/s.exec(text) ?? [];
    const kind = word.trim().toLowerCase();
    if (!kind && /^[a-z]{4,}$/i.test(text) && !/^([tjqka][cdhs])+$/i.test(text))
      return text.toLowerCase();
    const cards = parseCards(played);
    const repeated = cards.filter((card, index) => cards.indexOf(card) < index).slice(0, 1);
    if (repeated.length) throw new IllegalMoveError("repeated_card", { cards: repeated });
    if (cards.length > 1 && (kind === "beat" || kind === "show"))
      throw new IllegalMoveError("one_card_only", { cards });
    if (cards.some((card) => card[0] !== cards[0][0]))
      throw new IllegalMoveError("mixed_ranks", { cards });
    return (
      (kind && `${kind}:`) +
      sorted(cards).join("+") +
      (named === undefined ? "" : `/${parseCard(named)}`)
    );
  },

  conflictDetails(rules) {
    return {
      tables: new Phrase("teams.four_or_six"),
      dealt: (rules as DurakRules).handSize * rules.players,
    };
  },

  refusalDetails({ facts, details, rules }, reason, move) {
    const { defender, limit, trump } = facts;
    const { exchange, receiver, receiver_limit } = details;
    const target = move.target ?? oldestOpen(facts);
    return {
      ...{ target, defender, limit, trump },
      ...(target && target[1] === (rules as DurakRules).protectedSuit && { protected: true }),
      ...(exchange && { exchange }),
      ...(reason === "transfer_over_limit" && { receiver, limit: receiver_limit }),
    };
  },

  clauses: {
    trump: trumpClause,
    table: boutClause,
    known: marksClause,
    passed: seatsClause,
    out: seatsClause,
    attacker: seatClause,
    defender: seatClause,
    position: seatClause,
    leader: seatClause,
    "idle-bouts": numberClause(0xffff),
    taking: flagClause,
    "trump-shown": flagClause,
    "first-bout": flagClause,
    "first-discard": flagClause,
    "exchange-barred": flagClause,
  },

  writeClauses: ({ facts, details }) => clausesOf(facts, details),

  completeClauses(texts, rules, turn) {
    if (!texts.has("trump") && (rules as DurakRules).trumps === "turned") {
      throw new NotationError(new Phrase("position.no_clause", { name: "trump" }));
    }
    const attacker = (!texts.get("table") && turn) || 0;
    if (turn !== null && !texts.has("attacker")) texts.set("attacker", String(attacker));
  },

  // A view does not say whether the opening's restrictions last, nor whose place the attacker fills.
  *guesses(view, rules, hidden) {
    const onTable = present(view.table.flat());
    const unseen = hidden([...onTable, ...view.discard, ...present([view.trump_card])]);
    const hands = writeGroups(handsOf(view, unseen));
    const common = {
      hands,
      stock: [...unseen, ...present([view.trump_card])],
      turn: view.attacker === null && "-",
    };
    const inPlay = view.hand_sizes.reduce((sum, size) => sum + size, onTable.length);
    const untouched = inPlay === (rules as DurakRules).handSize * rules.players && !view.idle_bouts;
    const opening = untouched && !view.discard.length && view.ply <= 2 * inPlay;
    for (const seat of [view.attacker, ...view.hand_sizes.keys()]) {
      for (const [first, second] of [
        [0, 0],
        [1, 0],
        [0, 1],
        [1, 1],
      ]) {
        const details = {
          position: view.attacker === null ? null : seat,
          last_defender: view.defender ?? seat ?? 0,
          first_bout: opening === !first,
          first_discard: !view.discard.length === !second,
        };
        yield { ...common, ...clausesOf(view, details) };
      }
    }
  },

  *opening(position, deck, appointed) {
    const { facts, details, rules } = position;
    yield* handingOut("deal", deck, position);
    if ((rules as DurakRules).trumps === "turned")
      yield { type: "trump", card: deck.at(-1), suit: facts.trump };
    for (const card of details.shown ?? [])
      yield { type: "lowest_trump", seat: facts.leader, card };
    yield { type: "bout", ...bout(facts), ...(appointed && { appointed }) };
  },

  *step(before, _, move, after) {
    const [was, now] = [before.facts, after.facts];
    if (move.kind === "exchange") return yield { given: now.trump_card, taken: was.trump_card };
    if (move.kind === "beat") yield { target: move.target ?? oldestOpen(was) };
    else yield move.kind === "transfer" || move.kind === "show" ? bout(now) : {};
    if (now.table.length) return;
    const discarded = without(now.discard, was.discard);
    if (discarded.length) yield cardsEvent("discard", discarded);
    else
      yield cardsEvent("pick_up", [...move.cards, ...present(was.table.flat())], {
        seat: was.defender,
      });
    yield* handingOut("draw", before.details.stock, after);
    for (const seat of without(now.out, was.out)) yield { type: "out", seat };
    if (!now.over) yield { type: "bout", ...bout(now) };
  },
});
