// Each drawing of the table is compared with the last. Cards travel, and moved buttons are guarded.
// A card is marked with `data-card`. Where cards come from or go to out of sight is a `data-place`.

import type { Event } from "kozyr";
import { guard } from "./touch.js";

const TRAVEL = { duration: 300, easing: "ease-in-out" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

interface Box {
  element: HTMLElement;
  /** Of its centre. */
  x: number;
  y: number;
  width: number;
}

/** Offsets, unlike rectangles, leave out scrolling and the animations that are running. */
function boxOf(element: HTMLElement): Box {
  const width = element.offsetWidth;
  const box = { element, x: width / 2, y: element.offsetHeight / 2, width };
  for (let part = element; part; part = part.offsetParent as HTMLElement) {
    box.x += part.offsetLeft;
    box.y += part.offsetTop;
  }
  return box;
}

function isNear(one: Box, other?: Box): boolean {
  return !!other && Math.hypot(one.x - other.x, one.y - other.y) < 3;
}

/** The place that an event's cards leave, and the one that they reach. */
function routeOf(event: Event): [from?: string, to?: string] {
  if (event.type === "move") return [`seat ${event.seat}`, "stack"];
  if (event.type === "discard") return [undefined, "discard"];
  if (event.type === "penalty") return [undefined, `seat ${event.destination}`];
  if (event.type === "centre") return ["stock"];
  if (event.type === "deal" || event.type === "draw") return ["stock", `seat ${event.seat}`];
  if (event.type === "pick_up" || event.type === "capture" || event.type === "sweep")
    return [undefined, `seat ${event.seat}`];
  return [];
}

export class Motion {
  #cards = new Map<string, Box>();
  #buttons = new Map<HTMLElement, Box>();

  constructor(readonly felt: HTMLElement) {}

  measure(): void {
    const boxes = (selector: string) =>
      [...this.felt.querySelectorAll<HTMLElement>(selector)].map(boxOf);
    this.#cards = new Map(
      boxes("[data-card]").map((box) => [box.element.dataset.card as string, box]),
    );
    this.#buttons = new Map(boxes("button").map((box) => [box.element, box]));
  }

  /** Call it after each drawing, with the events that are new in it. */
  follow(events: Event[]): void {
    const [cards, buttons] = [this.#cards, this.#buttons];
    this.measure();
    for (const [button, box] of this.#buttons) if (!isNear(box, buttons.get(button))) guard(button);
    if (stillness.matches) return;
    const placeOf = (card: string, end: 0 | 1) => {
      const moving = events.filter((event) => "cards" in event && event.cards.includes(card));
      return this.#place(moving.map((event) => routeOf(event)[end]).findLast(Boolean));
    };
    for (const [card, box] of this.#cards) this.#arrive(box, cards.get(card) ?? placeOf(card, 0));
    for (const [card, box] of cards) if (!this.#cards.has(card)) this.#leave(box, placeOf(card, 1));
  }

  #place(name?: string): Box | undefined {
    const element = this.felt.querySelector<HTMLElement>(`[data-place="${name}"]`);
    return element ? boxOf(element) : undefined;
  }

  #arrive(box: Box, from?: Box): void {
    if (!from || isNear(box, from)) return;
    const scale = from.element.dataset.card ? from.width / box.width : 0.5;
    const start = `translate(${from.x - box.x}px, ${from.y - box.y}px) scale(${scale})`;
    box.element.animate({ transform: [start, "none"] }, TRAVEL);
  }

  /** The card itself is gone from the page, so a copy makes the journey. */
  #leave(box: Box, to?: Box): void {
    if (!to) return;
    const copy = document.createElement("span");
    copy.className = "card leaving";
    copy.append(...box.element.cloneNode(true).childNodes);
    copy.style.fontSize = `${box.width}px`;
    document.body.append(copy);
    const at = ({ x, y }: Box) => `translate(calc(${x}px - 50%), calc(${y}px - 50%))`;
    const journey = { transform: [at(box), `${at(to)} scale(0.5)`], opacity: [1, 1, 0.3] };
    copy.animate(journey, TRAVEL).onfinish = () => copy.remove();
  }
}
