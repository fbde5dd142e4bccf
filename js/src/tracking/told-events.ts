// Following a table by the events that a seat is sent. Each move is followed as if it had been entered
// by hand, and the events that the core then tells must be the ones that were sent.

import { expect, isObject, numberIn, seatAmong, seatOrNull } from "../base/arguments.js";
import { CARDS, type Card, parseCard, parseCards, without } from "../base/cards.js";
import { KozyrError, NotationError, PositionError } from "../base/errors.js";
import { fromText } from "../engine/position-text.js";
import { parseRules } from "../engine/rules-text.js";
import { differingKey, viewFromDict } from "../engine/view-dict.js";
import type { Event } from "../generated/dicts.js";
import { InformationState } from "./information-state.js";

// biome-ignore lint/suspicious/noExplicitAny: they come from outside, and each field is checked where it is used.
type Sent = Record<string, any>;

const ENDINGS = { concede: "conceded", resign: "resigned", finish: "finished" } as const;
const OPTIONAL_KEYS = ["seats", "sides", "caught", "line"]; // Events that release 1.1 stored lack them.

export function isEnding(event: Sent): boolean {
  return Object.hasOwn(ENDINGS, event.type);
}

export function allEvents(state?: InformationState): Event[] {
  return state?.chain().flatMap((each) => each.events()) ?? [];
}

function difference(ours: Sent, theirs: Sent): string | undefined {
  const kept = ([key]: [string, unknown]) => key in theirs || !OPTIONAL_KEYS.includes(key);
  const { view, ...rest } = Object.fromEntries(Object.entries(ours).filter(kept));
  return differingKey(rest, theirs) ?? (view && difference(view, theirs.view));
}

/** Those after the state. One that comes again must be as it was. */
function byMove(events: Iterable<Sent>, state?: InformationState): Sent[][] {
  const [groups, fresh] = [[] as Sent[][], [] as Sent[]];
  const known = state ? (state.events().at(-1) as Event).index + 1 : 0;
  let old: Sent[] | undefined;
  for (const event of events) {
    expect(isObject(event), "an event", "an object", event);
    const [index, due] = [numberIn(event.index, "an event's index", 0), known + fresh.length];
    if (index > due) throw new KozyrError(`event ${due} must come next, not ${index}`);
    if (index < due) {
      old ??= allEvents(state);
      const key = difference(old[index] ?? fresh[index - known], event);
      if (!key) continue;
      throw new PositionError(
        `event ${index} has changed its '${key}'. A tracker follows one seat through one deal`,
      );
    }
    if (!groups.length || event.type === "move" || isEnding(event)) groups.push([]);
    groups[groups.length - 1].push(event);
    fresh.push(event);
  }
  return groups;
}

function matching(state: InformationState, given: Sent[]): InformationState {
  const told = state.events();
  for (const [at, { index }] of (given.length > told.length ? given : told).entries()) {
    if (!given[at])
      throw new KozyrError(`event ${index} is missing: a move's events must come together`);
    const key = told[at] ? difference(told[at], given[at]) : "type";
    if (key)
      throw new PositionError(`event ${index} cannot be what this seat saw, by its '${key}'`);
  }
  return state;
}

function started(seat: number | null, given: Sent[]): InformationState {
  if (given[0]?.type !== "start")
    throw new NotationError("a tracker's events begin with the event 'start'");
  if (given[1]?.type === "position" && given[1].view.line) {
    const view = viewFromDict(given[1].view);
    if (view.seat !== seat) throw new PositionError(`these events are seat ${view.seat}'s`);
    return InformationState.ofView(view);
  }
  if (given[1]?.type === "position") {
    const unseen = CARDS.filter((_, index) => Math.floor(given[1].unseen_mask / 2 ** index) % 2);
    const line = given[1].line.replace(/\?(\d\d?)/g, (_: string, at: number) => unseen[at]);
    return fromText(line).tracker(seat)._state;
  }
  const rules = parseRules(given[0].rules);
  const seatOf = (number: unknown) => seatOrNull(number, rules.players);
  const own = given.filter((event) => event.type !== "deal" || event.seat === seat);
  const { deal, centre, trump, bottom, bout, lowest_trump } = Object.fromEntries(
    own.map((event) => [event.type, event]),
  );
  const cardOf = (card?: Card) => (card ? parseCard(card) : null);
  const top = parseCards(centre?.top ?? "");
  return InformationState.ofDeal(rules, seatOf(seat), {
    hand: parseCards(deal?.cards ?? ""),
    centre: [...without(parseCards(centre?.cards ?? ""), top), ...top],
    bottom: cardOf((trump ?? bottom)?.card),
    dealer: seatOf(given[0].dealer),
    leader: seatOf(bout?.attacker),
    appointed: bout?.appointed === true,
    lowestTrump: cardOf(lowest_trump?.card),
  });
}

function after(state: InformationState, [first, ...rest]: Sent[]): InformationState {
  const { rules } = state.origin;
  if (isEnding(first)) {
    const game = state.view.sample(0);
    game._close(ENDINGS[first.type as keyof typeof ENDINGS], first.seat);
    return state.ended(game._endings);
  }
  if (first.type !== "move") throw new PositionError(`event ${first.index} must be a move`);
  const secret = first.action === null && rules._moves.secrets.get(first.kind);
  const [seat, move] = [seatAmong(first.seat, rules.players), secret || rules.move(first.action)];
  const cards = parseCards(rest.flatMap((event) => event.cards ?? []));
  return state.followed(seat, move, Boolean(secret), cards, true);
}

/** Without a state, they begin that seat's deal. */
export function followed(
  from: InformationState | undefined,
  events: Iterable<Event>,
  seat: number | null,
): InformationState {
  const isList = typeof events === "object" && events !== null && Symbol.iterator in events;
  expect(isList, "events", "an array of events", events);
  try {
    const groups = byMove(events, from);
    const first = from ? [] : (groups.shift() ?? []);
    let state = from ?? matching(started(seat, first), first);
    for (const group of groups) state = matching(after(state, group), group);
    return state.checked();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error; // A field of the wrong type is bad data.
    throw new NotationError(`these are not a game's events: ${error.message.slice(0, 100)}`);
  }
}
