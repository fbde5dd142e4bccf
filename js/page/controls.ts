// The person's side of the table: what is going on, the hand, and the buttons.

import { type Card, cardName, DurakView } from "kozyr";
import { print } from "./cards.js";
import { button, type Child, h } from "./dom.js";
import type { Scene } from "./scene.js";
import { seatPlate } from "./table.js";

const LATEST_LINES = 2;

function handCard(scene: Scene, card: Card): HTMLElement {
  const { sitting, view, words } = scene;
  const { selected, hint } = sitting.passing;
  const moves = view.movesWith(card).length;
  const states = {
    playable: moves > 0,
    idle: !moves && view.turn === view.seat,
    hinted: hint?.cards.includes(card),
  };
  // A card without a move stays a live button, so that a tap on it can say why.
  return button(card, print(scene, card), () => sitting.tap(card), {
    class: [
      "card",
      ...Object.entries(states).flatMap(([name, holds]) => (holds ? [name] : [])),
    ].join(" "),
    "aria-label": cardName(card, words.language) + (moves ? "" : `, ${words.say("unplayable")}`),
    "aria-expanded": moves > 1 && String(card === selected),
  });
}

function hand(scene: Scene): HTMLElement {
  const { view } = scene;
  const isTrump = (card: Card) => Number(view instanceof DurakView && card[1] === view.trump);
  const cards = view.hand.toSorted((one, other) => isTrump(one) - isTrump(other));
  const attributes = {
    class: `hand ${cards.length > 6 ? "crowded" : ""}`,
    "aria-label": scene.words.say("hand"),
  };
  return h("section", attributes, ...cards.map((card) => handCard(scene, card)));
}

function moveButtons(scene: Scene): Child[] {
  const { sitting, view } = scene;
  const { selected, hint } = sitting.passing;
  const moves = selected
    ? view.movesWith(selected)
    : view.legalMoves().filter((move) => !move.cards.length);
  return moves.map((move) =>
    button(`move ${move}`, scene.label(move), () => sitting.play(move), {
      class: `move ${move === hint ? "hinted" : ""}`,
    }),
  );
}

function endButtons({ sitting, words }: Scene, newMatch: () => void): Child[] {
  const goesOn = !sitting.match.isOver();
  return [
    goesOn && button("next", words.say("nextDeal"), () => sitting.nextDeal(), { class: "move" }),
    !goesOn && button("again", words.say("newMatch"), newMatch, { class: "move" }),
    button("review", words.say("review"), () => sitting.review()),
    goesOn && button("end", words.say("endMatch"), () => sitting.endMatch()),
  ];
}

export function controls(scene: Scene, newMatch: () => void): HTMLElement[] {
  const { sitting, view, words } = scene;
  const onTurn = view.turn === view.seat && view.awaited.length > 0;
  const latest = scene
    .tell(scene.events.filter((event) => event.type !== "score"))
    .slice(-LATEST_LINES);
  const tools = h(
    "div",
    { class: "tools" },
    button("undo", words.say("undo"), () => sitting.undo(), { disabled: !sitting.canUndo }),
    button("hint", words.say("hint"), () => sitting.hint(), { disabled: !onTurn }),
  );
  return [
    h(
      "div",
      { class: "news" },
      h("div", { class: "latest" }, ...latest.map((line) => h("p", {}, line))),
      h("p", { class: `status ${onTurn ? "yours" : ""}` }, scene.status()),
      h("p", { class: `notice ${sitting.passing.error ? "refused" : ""}` }, scene.notice()),
    ),
    hand(scene),
    h(
      "div",
      { class: "moves" },
      ...(view.awaited.length ? moveButtons(scene) : endButtons(scene, newMatch)),
    ),
    h("div", { class: "own" }, seatPlate(scene, sitting.seat), tools),
  ];
}
