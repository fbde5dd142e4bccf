// From a record to a match that the page can play on.

import { type Game, Match } from "kozyr";
import { LANGUAGES, Words } from "../words.js";

/** A dealt game becomes the first of a match. One from a set position or leader cannot. */
export function asMatch(record: Game | Match): Match | undefined {
  if (record instanceof Match) return record;
  const { rules, deck, dealer, names, history, tags } = record;
  const match = deck && new Match(rules, { deck, dealer, names });
  if (!match || match.game.turn !== (history[0]?.[0] ?? record.turn)) return undefined;
  for (const [seat, move] of history) match.game.push(move, seat);
  for (const [name, value] of tags) match.tags.set(name, value);
  for (const event of record.events(null)) {
    if (event.type === "concede") match.concede(event.seat);
    if (event.type === "resign" && !match.isOver()) match.resign(event.seat);
    if (event.type === "finish" && !match.isOver()) match.finish();
  }
  return match;
}

/** The closing line that a record lacks. One that was cut off between two moves still loads. */
export function missingLine(text: string, record: Game | Match): string | undefined {
  const lastDeal = text.split(/^[ \t]*game[ \t]+\d+/im).at(-1) as string;
  const closing = record instanceof Match ? ["result", "totals"] : ["result"];
  return closing.find((key) => !new RegExp(`^[^\\S\\r\\n]*${key}\\s*:`, "im").test(lastDeal));
}

/** Bots that the page named in some language are named again in this one. */
export function nameBots(match: Match, words: Words): void {
  const all = Object.keys(LANGUAGES).map((code) => new Words(code));
  for (const [number, name] of match.names?.entries() ?? []) {
    if (all.some((other) => other.say("bot", { number }) === name))
      match.rename(number, words.say("bot", { number }));
  }
}
