// Events: what happened between one position of a game's history and the next.
//
// They are read off the positions, so no rule is stated here. Each is first told in full; the
// cards that a seat has not seen, by its own view of the position, are then struck out.

import { type Card, cardIndex, sorted, without } from "../base/cards.js";
import type { Event } from "../generated/dicts.js";
import type { Game, Step } from "./game.js";
import type { Endings, Position } from "./position.js";
import { writePosition } from "./position-text.js";
import { viewOf } from "./view.js";

/** An event in full, without its numbers. */
export type Told = { type?: string; cards?: readonly Card[] } & Record<string, unknown>;

const ENDINGS = { concede: "conceded", resign: "resigned", finish: "finished" } as const;
const toldAlready = new WeakMap<Step, Told[]>();

export function cardsEvent(type: string, cards: readonly Card[], fields: object = {}): Told {
  return { type, ...fields, count: cards.length, cards: sorted(cards) };
}

/** An event for each run of cards that one seat got from the top of `stock`. */
export function* handingOut(type: string, stock: readonly Card[], after: Position): Iterable<Told> {
  const { hands } = after.details;
  const holderOf = (card: Card) => hands.findIndex((hand) => hand.includes(card));
  const cards = stock.slice(0, stock.length - after.facts.stock_size);
  while (cards.length) {
    const seat = holderOf(cards[0]);
    const length = cards.findIndex((card) => holderOf(card) !== seat);
    const run = cards.splice(0, length < 0 ? cards.length : length);
    if (seat >= 0) yield cardsEvent(type, run, { seat });
  }
}

function score(position: Position, endings: Endings = {}): Told {
  const facts: Record<string, unknown> = { ...position.view(null).closedFacts(endings) };
  facts.sides = position.rules.sides;
  const keys = ["scores", "returns", ...position.rules._kind.scoreFacts];
  if (position.rules.teams && keys.includes("score_breakdown")) keys.push("sides");
  return { type: "score", ...Object.fromEntries(keys.map((key) => [key, facts[key]])) };
}

function startEvents({ _start: { position, deck, appointed }, rules, dealer }: Game): Told[] {
  const opening = deck ? rules._kind.opening(position, deck, appointed) : [{ type: "position" }];
  return [{ type: "start", rules: String(rules), dealer }, ...opening];
}

function stepEvents(before: Position, step: Step): Told[] {
  const { seat, move, after } = step;
  const [fields, ...rest] = before.rules._kind.step(before, seat, move, after);
  const { action, kind, cards } = move;
  return [{ type: "move", seat, move: String(move), action, kind, cards, ...fields }, ...rest];
}

/** The events that lead to the position after so many moves. */
function toldOf(game: Game, made: number): Told[] {
  const [step, after] = [game._steps[made - 1], game._before(made)];
  let told = toldAlready.get(step);
  if (told) return told;
  told = made ? stepEvents(game._before(made - 1), step) : startEvents(game);
  if (after.facts.over) told.push(score(after));
  if (made) toldAlready.set(step, told);
  return told;
}

/** In its line, `?n` stands for some unseen card. */
function positionSeen(position: Position, seat: number | null): Told {
  const view = viewOf(position, seat);
  const [rules, clauses] = writePosition(view._position.sample(0)).split(/(;.*)/);
  const masked = (word: string) =>
    view.unseen.includes(word) ? `?${view.unseen.indexOf(word)}` : word;
  const mask = view.unseen.reduce((sum, card) => sum + 2 ** cardIndex(card), 0);
  return { view: view.toDict(), line: rules + clauses.replace(/\w+/g, masked), unseen_mask: mask };
}

function asSeen(event: Told, position: Position, seat: number | null): Told {
  if (event.type === "position") return { ...event, ...positionSeen(position, seat) };
  if (!event.cards) return event;
  const cards = without(event.cards, position.view(seat).details.unseen);
  // The text and the id of a secret move would name the card.
  const secret = event.type === "move" && cards.length < event.cards.length;
  return { ...event, cards, ...(secret && { move: event.kind, action: null }) };
}

function* endingEvents({ _endings, _position }: Game): Iterable<Told> {
  for (const [type, way] of Object.entries(ENDINGS)) {
    const seat = _endings[way];
    if (seat !== undefined) yield { type, ...(seat !== true && { seat }) };
    if (seat !== undefined && way === "conceded") yield score(_position, _endings);
  }
}

export function eventsOf(game: Game, seat: number | null, since: number): Event[] {
  const found: Told[] = [];
  let index = 0;
  const add = (told: Iterable<Told>, position: Position) => {
    for (const event of told) {
      if (index >= since)
        found.push({ index, ply: position.facts.ply, ...asSeen(event, position, seat) });
      index++;
    }
  };
  for (let made = 0; made <= game._steps.length; made++)
    add(toldOf(game, made), game._before(made));
  add(endingEvents(game), game._position);
  return structuredClone(found) as Event[];
}
