// Events as sentences.

import { checkedNames, expect, isObject, numberIn, settings } from "../base/arguments.js";
import { type Cards, parseCard, parseCards } from "../base/cards.js";
import { languageOf, NotationError } from "../base/errors.js";
import { type Audience, CARD_FIELDS, Phrase, SEAT_FIELDS, Wording } from "../base/wording.js";
import type { Event, ScoreEvent } from "../generated/dicts.js";

const MOST_SEATS = 100;

function outcome({ returns, ...event }: ScoreEvent): Phrase {
  const seatsWith = (fits: (got: number) => boolean) => ({
    seats: returns.flatMap((got, seat) => (fits(got) ? [seat] : [])),
  });
  if (!returns.some(Boolean))
    return new Phrase(event.stalemate ? "status.stalemate" : "status.drawn");
  if ("fool" in event)
    return new Phrase(
      "status.fools",
      seatsWith((got) => got < 0),
    );
  const best = Math.max(...returns);
  return new Phrase(
    "status.won",
    seatsWith((got) => got === best),
  );
}

function seatsIn(seats: unknown): number[] {
  return (seats as unknown[]).map((seat) => numberIn(seat, "a seat", 0, MOST_SEATS));
}

function cardsOf(event: Record<string, unknown>): unknown {
  const cards = parseCards(event.cards as Cards);
  // A move has no count, and shows no card only if it plays one face down.
  const count =
    numberIn(event.count ?? (cards.length || 1), "count", cards.length, 52) - cards.length;
  if (!cards.length) return new Phrase("word.unseen", { count });
  return count ? new Phrase("word.partly_seen", { cards, count }) : cards;
}

/** Only checked values get into a sentence, since an event may have come over a network. */
function phraseOf(event: Event): Phrase {
  if (event.type === "score") {
    const sides = event.sides?.map(seatsIn) ?? event.scores.map((_, seat) => [seat]);
    const scores = sides.map(
      (seats) =>
        new Phrase("word.score", { seats, count: numberIn(event.scores[seats[0]], "a score") }),
    );
    return new Phrase("fool" in event ? "event.fool" : "event.score", {
      outcome: outcome(event),
      scores,
    });
  }
  const [fields, details]: Record<string, unknown>[] = [event, {}];
  if (fields.count === 0) return new Phrase("event.no_cards");
  for (const [key, value] of Object.entries(fields).filter(([, value]) => value !== null)) {
    if (SEAT_FIELDS.includes(key)) details[key] = numberIn(value, key, 0, MOST_SEATS);
    else if (CARD_FIELDS.includes(key)) details[key] = parseCard(value as string);
    else if (key === "cards") details.cards = cardsOf(fields);
    else if (key === "points") details.points = numberIn(value, key);
  }
  if ("seat" in details) details.seats = seatsIn(fields.seats ?? [details.seat]);
  const kind = event.type === "move" ? event.kind : event.type;
  return new Phrase(`event.${fields.caught ? "caught" : kind}`, details);
}

/** A sentence for an event, in "en", "ru" or "tr". It says no more than the event holds. */
export function describe(
  event: Event,
  language = "en",
  audience: Pick<Audience, "names" | "viewer"> = {},
): string {
  expect(isObject(event), "an event", "an object", event);
  const { names, viewer = null } = settings(audience, ["names", "viewer"]);
  const seat = viewer === null ? null : numberIn(viewer, "viewer", 0, MOST_SEATS);
  const wording = new Wording(languageOf(language), { names: checkedNames(names), viewer: seat });
  try {
    return wording.write(phraseOf(event));
  } catch (error) {
    if (!(error instanceof RangeError || error instanceof TypeError)) throw error;
    throw new NotationError("that is not an event that this kozyr knows");
  }
}
