// The form for a new match. It is made from the package's descriptions of the options.

import { Match, type OptionDict, parseRules, type Rules, titles } from "kozyr";
import { type Child, h, select } from "./dom.js";
import { LEVELS, USUAL_LEVEL } from "./sitting.js";
import type { Key, Words } from "./words.js";

const GAMES = ["durak", "pisti", "dost-kazigi"];
const MAIN_OPTIONS = ["players", "games", "target", "hands"];
const MOST_CHOICES = 60;

/** The options that a rules line gives, as it writes them. */
export function settingsOf(rules: Rules): Map<string, string> {
  const [, ...settings] = String(rules).split(" ");
  return new Map(settings.map((setting) => setting.split("=") as [string, string]));
}

/** Each value's text and label, for an option that has few enough. */
export function choicesOf(option: OptionDict): [string, string][] | undefined {
  if (option.type === "choice")
    return option.choices.map((choice, at) => [choice ?? "none", option.choice_labels[at]]);
  if (option.type !== "int") return undefined;
  const { min, max, step, none_label: none } = option;
  const length = Math.floor(((max ?? (none ? 20 : Infinity)) - min) / step) + 1;
  if (length > MOST_CHOICES) return undefined;
  const numbers = Array.from({ length }, (_, at): [string, string] => [
    `${min + at * step}`,
    `${min + at * step}`,
  ]);
  return none ? [...numbers, ["none", none]] : numbers;
}

function field(label: string, control: Child, more = ""): HTMLElement {
  return h("label", { class: `field ${more}` }, h("span", {}, label), control);
}

function input(
  key: string,
  attributes: Record<string, string | number | boolean>,
  change: (input: HTMLInputElement) => void,
) {
  const element = h("input", { "data-key": key, ...attributes });
  element.addEventListener("input", () => change(element));
  return element;
}

export class Setup {
  #title = GAMES[0];
  #changes = new Map([["games", "3"]]);
  #level = USUAL_LEVEL;
  #name = "";
  #expanded = false;
  readonly #problem = h("p", { class: "notice refused", role: "alert" });

  constructor(
    readonly redraw: () => void,
    readonly start: (match: Match) => void,
  ) {}

  form(words: Words, extras: Child[]): HTMLElement {
    const rules = parseRules(this.#title);
    const options = rules.describeOptions(words.language);
    const fields = (main: boolean) =>
      options
        .filter(({ name }) => MAIN_OPTIONS.includes(name) === main)
        .map((option) => this.#option(option));
    const more = h(
      "details",
      { open: this.#expanded },
      h("summary", {}, words.say("options")),
      ...fields(false),
    );
    more.addEventListener("toggle", () => {
      this.#expanded = more.open;
    });
    const levels = LEVELS.map((level): [string, string] => [
      level,
      words.say(`level.${level}` as Key),
    ]);
    const setLevel = (level: string) => {
      this.#level = level;
    };
    const name = input(
      "name",
      { maxlength: 24, value: this.#name, autocomplete: "nickname" },
      ({ value }) => {
        this.#name = value;
      },
    );
    const form = h(
      "form",
      { novalidate: true },
      h("h2", { id: "setup-title" }, words.say("newMatch")),
      h(
        "fieldset",
        { class: "games" },
        h("legend", { class: "unseen" }, words.say("game")),
        ...GAMES.map((game) => this.#game(game, words)),
      ),
      this.#presets(rules.name, words),
      ...fields(true),
      field(words.say("level"), select("level", levels, this.#level, setLevel)),
      field(words.say("yourName"), name),
      more,
      this.#problem,
      h(
        "div",
        { class: "buttons" },
        ...extras,
        h("button", { class: "move", "data-key": "start" }, words.say("start")),
      ),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit(words);
    });
    this.#problem.textContent = "";
    return form;
  }

  /** Say what went wrong, in the form. */
  complain(text: string): void {
    this.#problem.textContent = text;
  }

  #settings(): Map<string, string> {
    return new Map([...settingsOf(parseRules(this.#title)), ...this.#changes]);
  }

  #submit(words: Words): void {
    const settings = [...this.#settings()].map((setting) => setting.join("="));
    try {
      const rules = parseRules([parseRules(this.#title).name, ...settings].join(" "));
      const names = Array.from({ length: rules.players }, (_, number) =>
        number ? words.say("bot", { number }) : this.#name.trim(),
      );
      const match = new Match(rules, { names });
      match.tags.set("level", this.#level);
      this.start(match);
    } catch (error) {
      this.complain(words.error(error));
    }
  }

  #game(game: string, words: Words): HTMLElement {
    const checked = parseRules(this.#title).name === game;
    const radio = input(game, { type: "radio", name: "game", checked }, () => {
      [this.#title, this.#changes] = [game, new Map(game === "durak" ? [["games", "3"]] : [])];
      this.redraw();
    });
    return h(
      "label",
      {},
      radio,
      h("strong", {}, parseRules(game).title(words.language)),
      h("span", {}, words.say(`about.${game}` as Key)),
    );
  }

  #presets(game: string, words: Words): Child {
    const own = titles().filter((title) => parseRules(title).name === game);
    const distinct = own.filter((title) => title === game || String(parseRules(title)) !== game);
    const label = (title: string) => {
      const key = `preset.${title}`;
      return words.has(key) ? words.say(key) : title;
    };
    const choose = (title: string) => {
      this.#title = title;
      for (const name of this.#changes.keys())
        if (!MAIN_OPTIONS.includes(name)) this.#changes.delete(name);
      this.redraw();
    };
    const choices = distinct.map((title): [string, string] => [title, label(title)]);
    return (
      choices.length > 1 &&
      field(words.say("preset"), select("preset", choices, this.#title, choose))
    );
  }

  #option(option: OptionDict): HTMLElement {
    const [{ name, label }, settings] = [option, this.#settings()];
    const set = (text: string) => this.#changes.set(name, text);
    if (option.type === "bool") {
      const needs = Object.entries(option.default_if ?? {});
      const usual =
        option.default &&
        needs.every(([other, value]) => (settings.get(other) ?? `${value}`) === `${value}`);
      const checked = (settings.get(name) ?? `${usual}`) === "true";
      return field(
        label,
        input(name, { type: "checkbox", checked }, (box) => set(`${box.checked}`)),
        "switch",
      );
    }
    const points =
      option.type === "points" &&
      Object.entries(option.default)
        .map((entry) => entry.join(":"))
        .join(",");
    const [value, choices] = [
      settings.get(name) ?? (points || `${option.default ?? "none"}`),
      choicesOf(option),
    ];
    if (!choices)
      return field(
        label,
        input(name, { value, inputmode: points ? "text" : "numeric" }, (box) => set(box.value)),
      );
    const choose = (text: string) => {
      set(text);
      this.redraw();
    };
    return field(label, select(name, choices, value, choose));
  }
}
