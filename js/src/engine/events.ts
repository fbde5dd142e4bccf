// A game's events. The core tells them, a move at a time.

import { cardIndex } from "../base/cards.js";
import { NONE } from "../generated/declared.js";
import type { Event } from "../generated/dicts.js";
import { core } from "./core.js";
import type { Game } from "./game.js";
import { packed, WAYS } from "./position.js";
import type { View } from "./view.js";

/** Finish the events of a start that was no deal. In the line, `?n` is some unseen card. */
export function addPosition(events: Event[], view: View): void {
  const mask = view.unseen.reduce((sum, card) => sum + 2 ** cardIndex(card), 0);
  const line = view._position.sample(0).line(BigInt(mask));
  Object.assign(events[1], { view: view.toDict(), line, unseen_mask: mask });
}

/** Leave in the core the events that lead to so many moves, and count them. */
function tell(game: Game, made: number, seat: number | null, first: number): number {
  const [{ isDeal, appointed }, after] = [game._start, game._before(made).bytes];
  if (!made) return core.ask("wasm_start_events", after, seat ?? NONE, isDeal, appointed);
  const [{ seat: mover, move }, before] = [game._steps[made - 1], game._before(made - 1).bytes];
  return core.ask("wasm_move_events", before, mover, move.action, after, seat ?? NONE, first);
}

/** How many there are after so many moves. Steps keep their counts, so a poll is quick. */
export function eventCount(game: Game, made: number): number {
  let counted = made;
  while (counted && game._steps[counted - 1].events === undefined) counted--;
  let count = game._steps[counted - 1]?.events ?? tell(game, 0, null, 0);
  while (counted < made) {
    count += tell(game, ++counted, null, count);
    game._steps[counted - 1].events = count;
  }
  return count;
}

export function eventsOf(game: Game, seat: number | null, since: number): Event[] {
  const [found, { rules, _position: position }] = [[] as Event[], game];
  let made = game._steps.length + 1;
  while (made && eventCount(game, made - 1) > since) made--;
  const first = made && eventCount(game, made - 1);
  for (; made <= game._steps.length; made++) {
    tell(game, made, seat, first + found.length);
    core.items(rules).list(found);
    if (!made && !game._start.isDeal) addPosition(found, game._viewAt(0, seat));
  }
  for (const way of WAYS.keys()) {
    const values = [position.bytes, packed(game._endings), way, first + found.length];
    core.ask("wasm_ending_events", ...values);
    core.items(rules).list(found);
  }
  return found.slice(since - first);
}
