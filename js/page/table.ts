// The seats and the middle of the table, for each game.

import { type Card, DostKazigiView, DurakView, PistiView } from "kozyr";
import { backs, cardImage, emptyPlace } from "./cards.js";
import { type Child, h } from "./dom.js";
import type { Scene } from "./scene.js";
import type { Key } from "./words.js";

const MOST_BACKS = 6;
const SUIT_SYMBOLS: Record<string, string> = { c: "♣", d: "♦", h: "♥", s: "♠" };

function heap(caption: string, ...cards: Child[]): HTMLElement {
  const shown = cards.some(Boolean) ? cards : [emptyPlace()];
  return h(
    "figure",
    { class: "heap" },
    h("div", { class: "cards" }, ...shown),
    h("figcaption", {}, caption),
  );
}

function stock(scene: Scene, bottom?: Card | null, note = ""): HTMLElement {
  const { stockSize: count } = scene.view;
  const shown = count ? bottom : null;
  const caption = `${scene.words.say("stock", { count })}\n${note}`;
  return heap(
    caption,
    shown && cardImage(scene, shown, "under"),
    ...backs(Math.min(count - Number(!!shown), 1)),
  );
}

function durakMiddle(scene: Scene, view: DurakView): Child[] {
  const { words } = scene;
  const trump = view.trump
    ? words.say("trump", { suit: SUIT_SYMBOLS[view.trump] })
    : words.say("noTrumps");
  const pairs = view.table.map(([attack, cover]) =>
    h(
      "div",
      { class: "pair" },
      cardImage(scene, attack),
      cover && h("span", { class: "unseen" }, words.say("beatenBy")),
      cover && cardImage(scene, cover, "cover"),
    ),
  );
  const discard = heap(
    words.say("discard", { count: view.discard.length }),
    ...backs(Math.min(view.discard.length, 1), "spent"),
  );
  return [stock(scene, view.trumpCard, trump), h("div", { class: "spread" }, ...pairs), discard];
}

function pistiMiddle(scene: Scene, view: PistiView): Child[] {
  const { topCard, pileSize: count } = view;
  const laid = scene.events.flatMap((event) => (event.type === "move" ? event.cards : []));
  const beneath = laid.filter((card) => card !== topCard && view.pile.includes(card)).slice(-2);
  const pile = heap(
    scene.words.say("pile", { count }),
    ...backs(Number(count > beneath.length + 1)),
    ...[...beneath, topCard].map((card) => card && cardImage(scene, card)),
    typeof view.bluffer === "number" && cardImage(scene, null),
  );
  return [stock(scene, view.bottomCard), h("div", { class: "spread fanned" }, pile)];
}

function dostMiddle(scene: Scene, view: DostKazigiView): Child[] {
  const { stack } = view;
  const top = stack?.slice(-1).map((card) => cardImage(scene, card)) ?? [];
  const stacked = stack && heap(scene.words.say("stack", { count: stack.length }), ...top);
  return [
    stock(scene),
    h("div", { class: "spread" }, ...view.table.map((card) => cardImage(scene, card))),
    stacked,
  ];
}

export function middle(scene: Scene): HTMLElement {
  const { view } = scene;
  const parts =
    (view instanceof DurakView && durakMiddle(scene, view)) ||
    (view instanceof PistiView && pistiMiddle(scene, view)) ||
    dostMiddle(scene, view as DostKazigiView);
  return h("section", { class: "middle", "aria-label": scene.words.say("table") }, ...parts);
}

function roles({ view }: Scene, seat: number): Key[] {
  const partner =
    seat !== view.seat &&
    view.rules.sides.some((side) => side.includes(seat) && side.includes(view.seat ?? -1));
  const held: Partial<Record<Key, boolean>> = { "role.partner": partner };
  if (view instanceof DurakView) {
    held["role.attacks"] = view.attacker === seat;
    held[view.taking ? "role.takes" : "role.defends"] = view.defender === seat;
    held[view.fool === seat ? "role.fool" : "role.out"] =
      view.fool === seat || view.out.includes(seat);
  } else {
    held["role.dealer"] = view.dealer === seat;
  }
  return (Object.keys(held) as Key[]).filter((role) => held[role]);
}

function score({ view, words }: Scene, seat: number): string {
  if (view instanceof DostKazigiView)
    return words.say("penalty", { count: view.scoreBreakdown()[seat] });
  if (view instanceof PistiView) return words.say("points", { count: view.scores()[seat] });
  return words.say("cards", { count: view.handSizes[seat] });
}

export function seatPlate(scene: Scene, seat: number): HTMLElement {
  const { view, words } = scene;
  const top = view instanceof DostKazigiView && view.topCards[seat];
  const held =
    seat !== view.seat &&
    h("div", { class: "held" }, ...backs(Math.min(view.handSizes[seat], MOST_BACKS)));
  const badges = roles(scene, seat).map((role) =>
    h("span", { class: `badge ${role.slice(5)}` }, words.say(role)),
  );
  const facts = h(
    "div",
    { class: "facts" },
    h("bdi", { class: "name" }, scene.name(seat)),
    held,
    h("span", { class: "score" }, score(scene, seat)),
    h("span", { class: "badges" }, ...badges),
  );
  const pile = view instanceof DostKazigiView && (top ? cardImage(scene, top) : emptyPlace());
  return h("div", { class: `seat ${view.turn === seat ? "on-turn" : ""}` }, facts, pile);
}

/** In the order of play, from the one after the viewer. */
export function rivals(scene: Scene): HTMLElement {
  const { players } = scene.view.rules;
  const seats = Array.from(
    { length: players - 1 },
    (_, step) => (scene.sitting.seat + 1 + step) % players,
  );
  return h(
    "section",
    { class: "rivals", "aria-label": scene.words.say("players") },
    ...seats.map((seat) => seatPlate(scene, seat)),
  );
}
