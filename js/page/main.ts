import { dumps, loads, type Match } from "kozyr";
import { controls } from "./controls.js";
import { button, byId, h, keepingFocus, select } from "./dom.js";
import { panels } from "./panels.js";
import { Scene } from "./scene.js";
import { Setup } from "./setup.js";
import { asMatch, Sitting } from "./sitting.js";
import { chooseFile, download, keep, recall } from "./storage.js";
import { middle, rivals } from "./table.js";
import { LANGUAGES, Words } from "./words.js";

// Where the focus goes when its control is gone.
const NEXT_FOCUS = ".hand .playable, .moves button, .hand button, [data-key=new]";

const dialog = byId<HTMLDialogElement>("setup");
const setup = new Setup(drawSetup, sitDown);
const wanted = [recall("language"), ...navigator.languages].map((tag) => tag?.slice(0, 2) ?? "");
let words = new Words(wanted.find((code) => code in LANGUAGES) ?? "en");
let sitting: Sitting | undefined;
let quick = recall("quick") === "true";
let announced = { events: 0, said: "" };

function sitDown(match: Match): void {
  sitting?.stop();
  sitting = new Sitting(match, draw);
  sitting.quick = quick;
  announced = { events: 0, said: "" };
  dialog.close();
  draw();
  sitting.resume();
  document.querySelector<HTMLElement>(".hand button")?.focus({ preventScroll: true });
}

function complain(text: string): void {
  if (dialog.open || !sitting) {
    setup.complain(text);
  } else {
    sitting.passing = { error: text };
    draw();
  }
}

function openRecord(record: string | Uint8Array): void {
  try {
    const match = asMatch(loads(record));
    if (match) sitDown(match);
    else complain(words.say("notMatch"));
  } catch (error) {
    complain(words.error(error));
  }
}

function languageChoice(key: string): HTMLElement {
  const choices = Object.entries(LANGUAGES).map(([code, { name }]): [string, string] => [
    code,
    name,
  ]);
  const element = select(key, choices, words.language, (code) => {
    words = new Words(code);
    keep("language", code);
    draw();
    if (dialog.open) drawSetup();
  });
  element.setAttribute("aria-label", words.say("language"));
  return element;
}

function drawSetup(): void {
  const extras = [
    languageChoice("setup language"),
    button("setup load", words.say("load"), () => chooseFile(openRecord)),
    sitting && button("cancel", words.say("cancel"), () => dialog.close()),
  ];
  keepingFocus(() => dialog.replaceChildren(setup.form(words, extras)));
}

function askForMatch(): void {
  drawSetup();
  dialog.showModal();
}

function header(): HTMLElement[] {
  const title = sitting && h("span", {}, sitting.match.rules.title(words.language));
  const save = () => sitting && download(`${sitting.match.rules.name}.txt`, dumps(sitting.match));
  const buttons = [
    button("new", words.say("newMatch"), askForMatch),
    button("save", words.say("save"), save, { disabled: !sitting }),
    button("load", words.say("load"), () => chooseFile(openRecord)),
  ];
  return [h("h1", {}, "kozyr ", title), languageChoice("language"), h("nav", {}, ...buttons)];
}

function paceSwitch(at: Sitting): HTMLElement {
  const box = h("input", { type: "checkbox", "data-key": "quick", checked: quick });
  box.addEventListener("change", () => {
    at.quick = quick = box.checked;
    keep("quick", String(quick));
  });
  return h("label", { class: "panel field switch" }, h("span", {}, words.say("quick")), box);
}

/** A screen reader hears each new event once, and then the state of play. */
function announce(scene: Scene): void {
  const review = [...document.querySelectorAll(".review.done :is(li, p)")];
  const said = review.map((line) => line.textContent).join(" ") || scene.notice() || scene.status();
  const news = scene.tell(
    scene.events.slice(scene.events.length < announced.events ? -1 : announced.events),
  );
  if (!news.length && said === announced.said) return;
  const announcer = byId("announcer");
  announcer.append(h("p", {}, [...news, said].join(". ")));
  if (announcer.childElementCount > 10) announcer.firstElementChild?.remove();
  announced = { events: scene.events.length, said };
}

function draw(): void {
  document.documentElement.lang = words.language;
  keepingFocus(() => {
    byId("header").replaceChildren(...header());
    if (!sitting) return;
    const scene = new Scene(sitting, words);
    const warning = keep("match", dumps(sitting.match))
      ? []
      : [h("p", { class: "panel" }, words.say("notStored"))];
    byId("felt").replaceChildren(rivals(scene), middle(scene), ...controls(scene, askForMatch));
    byId("panels").replaceChildren(...warning, ...panels(scene), paceSwitch(sitting));
    document.querySelector(".review")?.scrollIntoView({ block: "nearest" });
    announce(scene);
  }, NEXT_FOCUS);
}

const stored = recall("match");
draw();
askForMatch();
if (stored) openRecord(stored);
