// A view from its dict, as a server sends it.
//
// The game guesses at a whole position, with stand-ins for the hidden cards. The core checks it,
// and it is accepted only if the seat's view of it gives the very same dict.

import { expect, isObject, seatAmong } from "../base/arguments.js";
import { type Card, without } from "../base/cards.js";
import { KozyrError, PositionError } from "../base/errors.js";
import { VIEW_KEYS, type ViewDict } from "../generated/dicts.js";
import { wholeDeck } from "./dealing.js";
import type { Endings } from "./position.js";
import { readPosition, writeClauses } from "./position-text.js";
import type { Rules } from "./rules.js";
import { parseRules } from "./rules-text.js";
import { type View, viewOf } from "./view.js";

const MAX_JSON = 50_000;

/** Each seat's hand, filled up with cards taken from `hidden`. */
export function handsOf(view: ViewDict, hidden: Card[]): Card[][] {
  return view.hand_sizes.map((size, seat) => {
    const known = seat === view.seat ? view.hand : view.exposed[seat];
    return [...known, ...hidden.splice(0, size - known.length)];
  });
}

function isSame(one: unknown, other: unknown): boolean {
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return one === other;
  const entries = Object.entries(one);
  const sameSize = entries.length === Object.keys(other).length;
  return sameSize && entries.every(([key, value]) => isSame(value, other[key as never]));
}

function* viewsLike(dict: ViewDict, rules: Rules): Iterable<View> {
  const seatOf = (seat: number) => seatAmong(seat, rules.players);
  const endings: Endings = dict.finished ? { finished: true } : {};
  if (dict.resigned !== undefined) endings.resigned = seatOf(dict.resigned);
  if ("conceded" in dict && dict.conceded !== undefined) endings.conceded = seatOf(dict.conceded);
  const viewer = dict.seat === null ? null : seatOf(dict.seat);
  const hidden = (seen: Card[]) =>
    without(wholeDeck(rules), [...dict.hand, ...dict.exposed.flat(), ...seen]);
  for (const guess of rules._kind.guesses(dict, rules, hidden)) {
    try {
      const clauses = writeClauses({ ...guess, dealer: dict.dealer, ply: dict.ply });
      yield viewOf(readPosition(rules, clauses), viewer, endings);
    } catch (error) {
      if (!(error instanceof KozyrError)) throw error;
    }
  }
}

/** The view that `view.toDict()`, or Python's `view.to_dict()`, was made from.
 *
 * It lists and checks the seat's moves, and a bot can play from it. Keys that it does not know are passed over. */
export function viewFromDict(given: ViewDict): View {
  expect(isObject(given), "a view's dict", "an object", given);
  const rules = parseRules(given.rules);
  const known = Object.entries(given).filter(([key]) => VIEW_KEYS[rules.name].includes(key));
  try {
    const json = JSON.stringify(Object.fromEntries(known));
    const dict: ViewDict = JSON.parse(json);
    for (const view of json.length > MAX_JSON ? [] : viewsLike(dict, rules)) {
      if (isSame(view.toDict(), dict)) return view;
    }
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof RangeError)) throw error; // It has another shape.
  }
  throw new PositionError("that is not the dict of any view under its rules");
}
