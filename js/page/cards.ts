import { type Card, cardName } from "kozyr";
import { h } from "./dom.js";
import type { Scene } from "./scene.js";

/** What is printed on a card, which a screen reader has no use for. */
export function print(scene: Scene, card: Card): HTMLElement {
  const corner = h(
    "span",
    { class: "corner" },
    scene.symbol(card).slice(0, -1),
    h("i", { class: "pip" }),
  );
  return h(
    "span",
    { class: `print suit-${card[1]}`, "aria-hidden": "true" },
    corner,
    h("i", { class: "pip large" }),
  );
}

/** Null is a card that lies face down. */
export function cardImage(scene: Scene, card: Card | null | undefined, more = ""): HTMLElement {
  const { words } = scene;
  const label = card ? cardName(card, words.language) : words.say("faceDown");
  const attributes = {
    class: `card ${card ? "" : "back"} ${more}`,
    role: "img",
    "aria-label": label,
  };
  return h("span", attributes, card && print(scene, card));
}

/** Backs that only show that there are cards. A caption gives their number. */
export function backs(count: number, more = ""): HTMLElement[] {
  return Array.from({ length: count }, () => h("span", { class: `card back ${more}` }));
}

export function emptyPlace(): HTMLElement {
  return h("span", { class: "card place" });
}
