// Checks that many entry points make on their arguments.

import { KozyrError, NotationError, PositionError } from "./errors.js";
import { Phrase } from "./wording.js";

/** From 0 to 2 ** 64 - 1. */
export type Seed = number | bigint;

const MAX_TEXT = 10_000;
const MAX_NAME = 200;

/** A value for an error message, cut short if it is long. */
export function brief(value: unknown): string {
  if (typeof value === "object" || typeof value === "function")
    return value ? typeof value : "null";
  const text = typeof value === "string" ? `'${value.slice(0, 61)}'` : String(value);
  return text.length <= 60 ? text : `${text.slice(0, 57)}...`;
}

export function expect(
  holds: unknown,
  name: string,
  wanted: string,
  value: unknown,
): asserts holds {
  if (!holds) throw new TypeError(`${name} must be ${wanted}, not ${brief(value)}`);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** An object of named arguments. A misspelt name would otherwise be passed over in silence. */
export function settings<T extends object>(given: T, known: readonly (keyof T & string)[]): T {
  expect(isObject(given), "the settings", "an object", given);
  for (const name of Object.keys(given)) {
    expect(known.includes(name as never), "a setting", `one of ${known.join(", ")}`, name);
  }
  return given;
}

export function numberIn(
  value: unknown,
  name: string,
  least = -Infinity,
  most = Infinity,
  Refusal = KozyrError,
): number {
  expect(typeof value === "number" && Number.isInteger(value), name, "an integer", value);
  if (least <= value && value <= most) return value + 0; // Never -0.
  throw new Refusal(new Phrase("typed.out_of_range", { name, least, most, value }));
}

export function positive(value: unknown, name: string): number {
  expect(typeof value === "number", name, "a number", value);
  if (value > 0) return value;
  throw new KozyrError(`${name} must be above 0, not ${value}`);
}

export function seatAmong(value: unknown, players: number, name = "seat"): number {
  const seat = numberIn(value, name);
  if (seat >= 0 && seat < players) return seat;
  throw new PositionError(new Phrase("position.no_seat", { name, value, most: players - 1 }));
}

export function seatOrNull(value: unknown, players: number, name = "seat"): number | null {
  return (value ?? null) === null ? null : seatAmong(value, players, name);
}

/** A spectator is null, which must be said, so that a forgotten seat is not taken for one. */
export function viewerAmong(value: unknown, players: number): number | null {
  expect(value !== undefined, "seat", "an integer or null", value);
  return seatOrNull(value, players);
}

/** A fresh one, if none is given. */
export function checkedSeed(seed: Seed | null | undefined): bigint {
  if (seed === null || seed === undefined) return crypto.getRandomValues(new BigUint64Array(1))[0];
  const exact = typeof seed === "bigint" || Number.isSafeInteger(seed);
  expect(exact, "seed", "a bigint or a safe integer", seed);
  if (BigInt.asUintN(64, BigInt(seed)) === BigInt(seed)) return BigInt(seed);
  throw new KozyrError(`seed must be from 0 to 2 ** 64 - 1, not ${brief(seed)}`);
}

/** Without the invisible marks that come along with pasted text. */
export function visible(text: string): string {
  return text.replace(/[\p{Cf}\p{Variation_Selector}]/gu, "");
}

/** Without those, and without the blanks and quotes around it. */
export function bare(text: unknown, name: string, most = MAX_TEXT): string {
  expect(typeof text === "string", name, "a string", text);
  if (text.length > most) throw new NotationError(new Phrase("typed.too_long", { count: most }));
  return /[^\s'"`«»„“”‘’](?:.*[^\s'"`«»„“”‘’.])?/s.exec(visible(text))?.[0] ?? "";
}

export function words(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

export function writtenNumber(text: string): number {
  if (/^[+-]?\d{1,15}$/.test(text.trim())) return Number(text);
  throw new NotationError(new Phrase("typed.not_number", { text: brief(text) }));
}

export function checkedNames(
  names: readonly string[] | null | undefined,
  players?: number,
): readonly string[] | null {
  if (names === null || names === undefined) return null;
  expect(Array.isArray(names), "names", "an array with a name for each seat", names);
  if (names.length !== (players ?? names.length)) {
    throw new KozyrError(`names must have ${players} entries, one for each seat`);
  }
  const checked = (name: unknown) => {
    expect(typeof name === "string", "a name", "a string", name);
    const found = name.length > 2 * MAX_NAME ? name.length : [...name].length;
    if (found <= MAX_NAME) return name;
    throw new KozyrError(new Phrase("typed.long_name", { count: MAX_NAME, found }));
  };
  return Object.freeze(Array.from(names, checked));
}
