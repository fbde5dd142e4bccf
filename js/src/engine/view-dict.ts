// A view from its dict, as a server sends it. The dict's `line` has the whole position.

import { expect, isObject } from "../base/arguments.js";
import { PositionError } from "../base/errors.js";
import { NONE } from "../generated/declared.js";
import type { ViewDict } from "../generated/dicts.js";
import { core } from "./core.js";
import { WAYS } from "./position.js";
import { readLine } from "./position-text.js";
import { type View, viewOf } from "./view.js";

function isSame(ours: unknown, theirs: unknown): boolean {
  if (typeof ours !== "object" || typeof theirs !== "object" || !ours || !theirs)
    return ours === theirs;
  if (Array.isArray(ours) && ours.length !== (theirs as unknown[]).length) return false;
  return Object.entries(ours).every(([key, value]) => isSame(value, theirs[key as never]));
}

/** The first key of ours that theirs has otherwise. Keys that only theirs has are passed over. */
export function differingKey(ours: object, theirs: object): string | undefined {
  return Object.keys(ours).find((key) => !isSame(ours[key as never], theirs[key as never]));
}

/** The view that `view.toDict()`, or Python's `view.to_dict()`, was made from.
 *
 * It lists and checks the seat's moves, and a bot can play from it. Keys that it does not know are passed over. */
export function viewFromDict(given: ViewDict): View {
  expect(isObject(given), "a view's dict", "an object", given);
  if (typeof given.line !== "string") throw new PositionError("a view's dict needs its `line`");
  const open = viewFromText(given.line);
  const game = open.sample(0);
  for (const way of WAYS.filter((way) => way in given)) game._close(way, given[way as never]);
  const view = viewOf(open._position, open.seat, game._endings);
  const key = differingKey(view.toDict(), given);
  if (key) throw new PositionError(`that is not the dict of any view: its ${key} does not fit`);
  return view;
}

/** Read a line that `view.toText()` wrote. The cards that it does not name fill the places of `??`, and any others are out of play, but unseen. */
export function viewFromText(text: string): View {
  const position = readLine(text, true);
  const seat = core.ask("wasm_viewer", position.bytes);
  return viewOf(position, seat === NONE ? null : seat);
}
