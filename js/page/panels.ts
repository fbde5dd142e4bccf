// Beside the table: the review, the score sheet, the story of the deal, and the rules.

import type { OptionDict } from "kozyr";
import { type Child, h } from "./dom.js";
import type { Scene } from "./scene.js";
import { choicesOf, settingsOf } from "./setup.js";
import type { Key, Words } from "./words.js";

function panel(name: string, title: string, ...body: Child[]): HTMLElement {
  return h("section", { class: `panel ${name}` }, h("h2", {}, title), ...body);
}

function reviewPanel(scene: Scene): Child {
  const { words, view, sitting } = scene;
  const [{ review }, title] = [sitting.passing, words.say("review")];
  if (review === undefined) return null;
  if (typeof review === "number")
    return panel("review", title, h("progress", { value: review, "aria-label": title }));
  const lines = review.map((mistake) => {
    const [move, best] = [mistake.move, mistake.best].map((text) =>
      scene.label(view.rules.move(text)),
    );
    const loss = mistake.loss.toLocaleString(words.language, { maximumSignificantDigits: 2 });
    return h("li", {}, words.say("reviewLine", { number: mistake.ply + 1, move, best, loss }));
  });
  const found = lines.length ? h("ol", {}, ...lines) : h("p", {}, words.say("reviewClean"));
  return panel("review done", title, found, h("p", { class: "quiet" }, words.say("reviewNote")));
}

function sheetPanel(scene: Scene): HTMLElement {
  const [{ match }, { words }] = [scene.sitting, scene];
  const { sides } = match.rules;
  const row = (label: string, scores: number[]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      ...sides.map(([seat]) => h("td", {}, String(scores[seat]))),
    );
  const names = sides.map((side) =>
    h("th", { scope: "col" }, ...side.map((seat) => h("bdi", {}, scene.name(seat)))),
  );
  const table = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, words.say("deal")), ...names)),
    h("tbody", {}, ...match.scoreSheet().map((line, index) => row(String(index + 1), line.scores))),
    h("tfoot", {}, row(words.say("total"), match.totals())),
  );
  return panel("sheet", words.say("sheet"), table);
}

function logPanel(scene: Scene): HTMLElement {
  const title = scene.words.say("log");
  const lines = scene.tell(scene.events).reverse();
  const attributes = { reversed: true, tabindex: 0, "data-key": "log", "aria-label": title };
  return panel("log", title, h("ol", attributes, ...lines.map((line) => h("li", {}, line))));
}

function valueLabel(option: OptionDict, text: string, words: Words): string {
  if (option.type === "bool") return words.say(text === "true" ? "yes" : "no");
  return choicesOf(option)?.find(([value]) => value === text)?.[1] ?? text;
}

function rulesPanel({ view: { rules }, words }: Scene): HTMLElement {
  const paragraphs = words.say(`rules.${rules.name}` as Key).split("\n");
  const settings = settingsOf(rules);
  const changes = rules.describeOptions(words.language).flatMap((option) => {
    const text = settings.get(option.name);
    return text === undefined
      ? []
      : [h("li", {}, `${option.label}: ${valueLabel(option, text, words)}`)];
  });
  const own = changes.length ? [h("h3", {}, words.say("changed")), h("ul", {}, ...changes)] : [];
  return panel(
    "rules",
    words.say("howToPlay"),
    ...paragraphs.map((text) => h("p", {}, text)),
    ...own,
  );
}

export function panels(scene: Scene): HTMLElement[] {
  return [reviewPanel(scene), sheetPanel(scene), logPanel(scene), rulesPanel(scene)].filter(
    (part) => part instanceof HTMLElement,
  );
}
