// The kinds of value that a rule option can have: how each is checked, written and read.

import { brief, expect, isObject, numberIn } from "../base/arguments.js";
import { CARDS, parseCard } from "../base/cards.js";
import { RulesError, reworded } from "../base/errors.js";
import { Phrase, RANKS, SUIT_SYMBOLS, SUITS, type Wording } from "../base/wording.js";
import type { OptionDict } from "../generated/dicts.js";

export type PointTable = Readonly<Record<string, number>>;
export type OptionValue = boolean | number | string | null | PointTable;

/** `word` is its place in kozyr_rules. An option of matches alone has none. */
export type Option = { name: string; default: OptionValue; word: number | null } & (
  | { type: "bool"; onlyIf: Record<string, number> | null }
  | { type: "int"; orNone: boolean; min: number; max: number | null; step: number }
  | { type: "choice"; choices: (string | null)[]; orSuit: boolean }
  | { type: "points" }
);

export interface Declaration {
  name: string;
  number: number;
  options: Option[];
  presets: Record<string, Record<string, OptionValue>>;
  moveKinds: string[];
}

const MAX_POINTS = 255;

export function camel(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** A card's entry overrides its rank's. */
export function pointsByCard(table: PointTable): number[] {
  return CARDS.map((card) => table[card] ?? table[card[0]] ?? 0);
}

/** In its shortest form, lowest first: by rank where a rank's cards agree. */
function pointEntries(table: PointTable): [string, number][] {
  const byCard = pointsByCard(table);
  const entries = [...RANKS].flatMap((rank, number): [string, number][] => {
    const points = byCard.slice(4 * number, 4 * number + 4);
    return new Set(points).size > 1
      ? points.map((n, s) => [rank + SUITS[s], n])
      : [[rank, points[0]]];
  });
  return entries.filter(([, points]) => points);
}

function checkedPoints(name: string, entries: [string, unknown][]): PointTable {
  const table: Record<string, number> = {};
  for (const [written, points] of entries) {
    const rank = written.trim().toUpperCase().replace(/^10$/, "T");
    const badKey = (cause: unknown) =>
      new Phrase("rules.bad_key", { name, text: brief(written), cause });
    const key = [...RANKS].includes(rank)
      ? rank
      : reworded(badKey, () => parseCard(written), RulesError);
    if (key in table) throw new RulesError(new Phrase("rules.key_twice", { name, text: key }));
    table[key] = numberIn(points, `${name}['${key}']`, 0, MAX_POINTS, RulesError);
  }
  return Object.freeze(Object.fromEntries(pointEntries(table)));
}

/** Among the options that come before it, by their Python names. */
export function defaultOf(option: Option, others: Record<string, OptionValue>): OptionValue {
  const needs = Object.entries((option.type === "bool" && option.onlyIf) || {});
  return needs.every(([name, value]) => others[name] === value) && option.default;
}

export function checkOption(option: Option, value: unknown): OptionValue {
  const { name } = option;
  const refusal = (key: "too_small" | "off_step" | "not_choice", details: object) =>
    new RulesError(new Phrase(`rules.${key}`, { name, value: brief(value), ...details }));
  switch (option.type) {
    case "bool":
      expect(typeof value === "boolean", name, "true or false", value);
      return value;
    case "int": {
      if (value === null && option.orNone) return null;
      if (option.max === null && typeof value === "number" && value < option.min) {
        throw refusal("too_small", { least: option.min });
      }
      const most = option.max ?? Number.MAX_SAFE_INTEGER;
      const number = numberIn(value, name, option.min, most, RulesError);
      if (number % option.step) throw refusal("off_step", { step: option.step });
      return number;
    }
    case "choice":
      expect(typeof value === "string" || value === null, name, "a string", value);
      if (option.choices.includes(value)) return value;
      throw refusal("not_choice", { known: option.choices.map(writeValue) });
    case "points":
      expect(isObject(value), name, "an object of points by card or rank", value);
      return checkedPoints(name, Object.entries(value));
  }
}

export function readOption(option: Option, text: string): OptionValue {
  const [word, details] = [text.toLowerCase(), { name: option.name, value: brief(text) }];
  const number = (digits: string, key: "not_number" | "not_points") => {
    if (/^[+-]?\d{1,15}$/.test(digits)) return Number(digits);
    throw new RulesError(new Phrase(`rules.${key}`, details));
  };
  switch (option.type) {
    case "bool":
      if (word === "true" || word === "false") return word === "true";
      throw new RulesError(new Phrase("rules.not_switch", details));
    case "int":
      return checkOption(
        option,
        word === "none" && option.orNone ? null : number(word, "not_number"),
      );
    case "choice": {
      const suit = option.orSuit ? SUITS[[...SUIT_SYMBOLS].indexOf(word)] : undefined;
      const plain = word.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("-", "_");
      return checkOption(
        option,
        word === "none" && option.choices[0] === null ? null : (suit ?? plain),
      );
    }
    case "points": {
      const entries = (text ? text.split(",") : []).map((entry) => entry.split(/:(.*)/s));
      return checkedPoints(
        option.name,
        entries.map(([key, n = ""]) => [key, number(n, "not_points")]),
      );
    }
  }
}

export function writeValue(value: OptionValue): string {
  if (value === null || typeof value !== "object") return String(value ?? "none");
  return (
    pointEntries(value)
      .map((entry) => entry.join(":"))
      .join(",") || "2:0"
  );
}

/** As the core reads it. */
export function wordOf(option: Option, value: OptionValue): number | null {
  if (option.type === "choice") return option.choices.indexOf(value as string | null);
  return value === null ? null : Number(value);
}

export function describeOption(option: Option, wording: Wording): OptionDict {
  const { name, type } = option;
  const label = (choice: string | null) =>
    wording.language.suits[[...SUITS].indexOf(choice ?? "")] ??
    wording.say(`choice.${name}.${writeValue(choice)}`);
  const common = { name, label: wording.say(`option.${name}`), default: option.default, type };
  const own = (): object => {
    switch (option.type) {
      case "bool":
        return option.onlyIf ? { default_if: option.onlyIf } : {};
      case "int": {
        const { min, max, step } = option;
        return { min, max, step, ...(option.orNone && { none_label: label(null) }) };
      }
      case "choice":
        return { choices: option.choices, choice_labels: option.choices.map(label) };
      case "points":
        return { default: checkOption(option, option.default), min: 0, max: MAX_POINTS };
    }
  };
  return structuredClone({ ...common, ...own() }) as OptionDict;
}
