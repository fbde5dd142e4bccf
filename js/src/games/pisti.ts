// How Pişti's moves, positions and events are written.

import { type Seed, words } from "../base/arguments.js";
import { type Card, parseCard, present, without } from "../base/cards.js";
import { Phrase } from "../base/wording.js";
import {
  type Clause,
  type Clauses,
  cardClause,
  counter,
  marksClause,
  placeClause,
  placesClause,
  seatClause,
  topLast,
  writeGroups,
} from "../engine/clauses.js";
import type { Deal } from "../engine/dealing.js";
import { cardsEvent, handingOut } from "../engine/events.js";
import { Game } from "../engine/game.js";
import { register } from "../engine/kind.js";
import { type Rules, rulesOf } from "../engine/rules.js";
import { type OwnFacts, withFacts } from "../engine/state.js";
import { View } from "../engine/view.js";
import { handsOf } from "../engine/view-dict.js";
import { PISTI, type PistiOptions } from "../generated/declared.js";
import type { PistiScore, PistiViewDict } from "../generated/dicts.js";

type Facts = OwnFacts<PistiViewDict> & { readonly rules: PistiRules };
type OfRules = { deal(seed?: Seed | null): Pisti };
type OfView = { sample(seed?: Seed | null): Pisti; toDict(): PistiViewDict };
type OfGame = { view(seat: number | null): PistiView };

interface Details {
  capturing: Card[];
  sweeper: number;
  suspects: Card[];
}

/** The options of Pişti. `teams` is on when four play, unless it is given. */
export class PistiRules extends rulesOf<PistiOptions, OfRules>(PISTI.name) {}

export class PistiView extends withFacts<OfView & Facts & View>(View, PISTI.name) {}

export class Pisti extends withFacts<OfGame & Facts & Game>(Game, PISTI.name) {
  constructor(rules?: PistiRules, deal?: Omit<Deal, "leader">) {
    super(PistiRules, rules, deal);
  }
}

const bonusesClause: Clause = (text, board, name) => {
  const most = (board.rules as PistiRules).bluff ? 52 : 26;
  return board.oneEach(words(text), name, "side").map((count) => [counter(count, name, most)]);
};

function clausesOf(facts: PistiViewDict, rules: Rules, suspects: Card[]): Clauses {
  const bySide = <T>(bySeat: T[]) => bySeat.slice(0, rules.sides.length);
  const counts = (key: keyof PistiScore) => {
    const found = bySide(facts.score_breakdown).map((score) => score[key]);
    return found.some(Boolean) && found;
  };
  return {
    pile: topLast(facts.pile, facts.top_card),
    "face-down": facts.face_down,
    captured: facts.captured.flat().length > 0 && writeGroups(bySide(facts.captured)),
    pistis: counts("pistis"),
    "jack-pistis": counts("jack_pistis"),
    "last-capture": facts.last_capture,
    "bottom-card": facts.bottom_card,
    "bluff-card": facts.bluff_card,
    believed: facts.believed,
    suspects,
  };
}

/** The view with its hidden places filled from `hidden`, in that order. */
function filled(view: PistiViewDict, rules: Rules, hidden: Card[], inDoubt: boolean): Clauses {
  const hands = writeGroups(handsOf(view, hidden));
  const under = hidden.splice(0, view.pile_size - view.pile.length);
  const won = rules.sides.map(([seat]) =>
    hidden.splice(0, view.captured_sizes[seat] - view.captured[seat].length),
  );
  const bluff = view.bluff_card ?? (typeof view.bluffer === "number" ? hidden.shift() : null);
  const bluffs = (rules as PistiRules).bluff ? won.flat() : [];
  const facts = {
    ...view,
    pile: [...under, ...view.pile],
    face_down: [...view.face_down, ...under, ...without(won.flat(), bluffs)],
    captured: won.map((cards, side) => [...view.captured[side], ...cards]),
    believed: [...(view.believed ?? []), ...bluffs],
    bluff_card: bluff,
  };
  const bottom = view.stock_size ? present([view.bottom_card]) : [];
  const stock = [...hidden.splice(0, view.stock_size - bottom.length), ...bottom];
  const dealers = facts.captured[rules._setup.side_of[view.dealer]].filter((card) =>
    facts.believed.includes(card),
  );
  const suspect = dealers.find((card) => card === view.bottom_card) ?? dealers.at(-1);
  return { hands, stock, ...clausesOf(facts, rules, inDoubt ? present([suspect]) : []) };
}

register<PistiViewDict, Details>({
  declared: PISTI,
  Rules: PistiRules,
  Game: Pisti,
  View: PistiView,
  moveExamples: ["7h", "bluff:7h", "believe", "challenge"],
  scoreFacts: ["score_breakdown"],

  writeMove: ({ kind, cards }) => (kind === "play" ? cards : [kind, ...cards]).join(":"),

  respellMove(text) {
    const [word, played] = text.toLowerCase().split(/\s*:(.*)/s);
    if (played !== undefined) return `${word}:${parseCard(played)}`;
    return /^[a-z]{4,}$/.test(word) ? word : parseCard(text);
  },

  clauses: {
    pile: placeClause("pile"),
    "face-down": marksClause,
    captured: placesClause("captures", "side"),
    "bottom-card": cardClause,
    pistis: bonusesClause,
    "jack-pistis": bonusesClause,
    "last-capture": seatClause,
    "bluff-card": (text, board) => [board.place([parseCard(text)], new Phrase("place.bluff"))],
    believed: marksClause,
    suspects: marksClause,
  },

  writeClauses: ({ facts, rules, details }) => clausesOf(facts, rules, details.suspects),

  // Not every order of the hidden cards could have been dealt, so each card is tried in each place.
  *guesses(view, rules, hidden) {
    const bottom = view.stock_size ? [view.bottom_card] : [];
    const unseen = hidden([
      ...view.pile,
      ...view.captured.flat(),
      ...present([view.bluff_card, ...bottom]),
    ]);
    for (let turned = 0; turned <= unseen.length; turned++) {
      for (const inDoubt of [false, true]) {
        yield filled(view, rules, [...unseen.slice(turned), ...unseen.slice(0, turned)], inDoubt);
      }
    }
  },

  *opening(position, deck) {
    const { pile, top_card: top, bottom_card: card } = position.facts;
    yield cardsEvent("centre", pile, { top });
    yield* handingOut("deal", deck, position);
    if (card) yield { type: "bottom", card };
  },

  *step(before, seat, move, after) {
    const [was, now] = [before.facts, after.facts];
    const sideOf = (seat: number) => ({
      seat,
      ...(after.rules.teams && { seats: after.rules.sides[seat] }),
    });
    yield {};
    if (move.kind === "bluff") return;
    const [player, bluff] = [was.bluffer ?? seat, present([was.bluff_card])];
    if (move.kind === "challenge") yield cardsEvent("bluff_shown", bluff, { seat: player });
    const pile = [...was.pile, ...move.cards, ...bluff];
    if (now.over && !before.details.capturing.includes(move.cards[0])) {
      yield cardsEvent("sweep", pile, sideOf(after.details.sweeper));
    } else if (!now.pile_size) yield cardsEvent("capture", pile, { seat: player });
    const scorer = now.pile_size ? seat : player;
    const [old, fresh] = [was.score_breakdown[scorer], now.score_breakdown[scorer]];
    if (old.pistis !== fresh.pistis || old.jack_pistis !== fresh.jack_pistis) {
      yield {
        type: "pisti",
        seat: scorer,
        points: fresh.bonus - old.bonus,
        ...(now.pile_size > 0 && { caught: true }),
      };
    }
    yield* handingOut("deal", before.details.stock, after);
    if (!now.over) return;
    yield cardsEvent("reveal", now.face_down);
    for (const side of after.rules.sides.keys()) {
      const believed = now.captured[side].filter((card) => now.believed?.includes(card));
      if (believed.length) yield cardsEvent("bluffs_revealed", believed, sideOf(side));
    }
  },
});
