// The answers in the form for a new match, as typed, and the rules that they give.

import { type OptionDict, parseRules, type Rules, titles } from "kozyr";
import { LEVELS, USUAL_LEVEL } from "./sitting.js";
import { keep, recall } from "./storage.js";

const MOST_LISTED = 60;

export interface Choices {
  /** A game or a preset. */
  title: string;
  /** By option, the text of each that was changed. */
  changes: Record<string, string>;
  level: string;
  name: string;
}

/** The choices last made, or those last made for one `game`. */
export function lastChoices(game?: string): Choices {
  // A Durak series has no end unless it is given one.
  const title = game ?? "durak";
  const changes: Choices["changes"] = title === "durak" ? { games: "3" } : {};
  const last = remembered().find((each) => !game || gameOf(each) === game);
  return last ?? { title, changes, level: USUAL_LEVEL, name: "" };
}

export function remember(choices: Choices): void {
  const others = remembered().filter((each) => gameOf(each) !== gameOf(choices));
  keep("setup", JSON.stringify([choices, ...others]));
}

function gameOf({ title }: Choices): string {
  return parseRules(title).name;
}

/** One for each game, the latest first. What another release may have left is passed over. */
function remembered(): Choices[] {
  const isSound = ({ title, changes, level, name }: Choices) =>
    titles().includes(title) &&
    LEVELS.includes(level) &&
    [name, ...Object.values(changes)].every((text) => typeof text === "string");
  try {
    return JSON.parse(recall("setup") ?? "").filter(isSound);
  } catch {
    return [];
  }
}

/** The options that a rules line gives, as it writes them. */
export function settingsOf(rules: Rules): Record<string, string> {
  const [, ...settings] = String(rules).split(" ");
  return Object.fromEntries(settings.map((setting) => setting.split("=")));
}

/** Each value's text and label, for an option that has few enough. */
export function valuesOf(option: OptionDict): [string, string][] | undefined {
  if (option.type === "choice")
    return option.choices.map((choice, at) => [choice ?? "none", option.choice_labels[at]]);
  if (option.type !== "int") return undefined;
  const { min, max, step, none_label: none } = option;
  const length = Math.floor(((max ?? (none ? 20 : Infinity)) - min) / step) + 1;
  if (length > MOST_LISTED) return undefined;
  const numbers = Array.from({ length }, (_, at) => String(min + at * step));
  const values = numbers.map((number): [string, string] => [number, number]);
  return none ? [...values, ["none", none]] : values;
}

/** The text in an option's field. */
export function answerFor(option: OptionDict, { title, changes }: Choices): string {
  const settings = { ...settingsOf(parseRules(title)), ...changes };
  if (option.name in settings) return settings[option.name];
  if (option.type === "points")
    return Object.entries(option.default)
      .map((entry) => entry.join(":"))
      .join(", ");
  const needs = Object.entries((option.type === "bool" && option.default_if) || {});
  const applies = needs.every(([other, value]) => (settings[other] ?? `${value}`) === `${value}`);
  return String(applies && (option.default ?? "none"));
}

/** An answer as one word of a rules line, or nothing if it cannot be one. */
export function wordFor(option: OptionDict, answer: string): string | undefined {
  const text = answer.normalize("NFKC").trim();
  const word =
    option.type === "points"
      ? text
          .replace(/\s*[:=]\s*/g, ":")
          .replace(/[\s,;]+/g, ",")
          .replace(/,$/, "")
      : text.replace(/(?<=^\d{1,3})\s(?=\d{3}$)/, "");
  return /^[^\s=]+$/.test(word) ? word : undefined;
}
