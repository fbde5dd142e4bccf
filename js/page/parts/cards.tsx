// One card, face up or face down.

import { type Card, cardName } from "kozyr";
import type { InScene } from "./scene.js";

/** A class list, from those of the names whose condition holds. */
export function classes(...names: unknown[]): string {
  return names.filter((name) => typeof name === "string").join(" ");
}

/** What is printed on a card, which a screen reader has no use for. */
export function Print({ scene, card }: InScene & { card: Card }) {
  return (
    <span class={`print suit-${card[1]}`} aria-hidden="true">
      <span class="corner">
        {scene.symbols(card).slice(0, -1)}
        <i class="pip" />
      </span>
      <i class="pip large" />
    </span>
  );
}

interface ImageProps extends InScene {
  /** Null for one that lies face down. */
  card: Card | null;
  look?: string | false;
}

export function CardImage({ scene, card, look }: ImageProps) {
  const { words } = scene;
  return (
    <span
      class={classes("card", !card && "back", look)}
      data-card={card ?? undefined}
      role="img"
      aria-label={card ? cardName(card, words.language) : words.say("faceDown")}
    >
      {card && <Print scene={scene} card={card} />}
    </span>
  );
}

export function CardImages({ scene, cards }: InScene & { cards: readonly Card[] }) {
  return cards.map((card) => <CardImage key={card} scene={scene} card={card} />);
}

/** Backs that only show that there are cards. A caption gives their number. */
export function Backs({ count }: { count: number }) {
  return Array.from({ length: count }, (_, at) => <span key={at} class="card back" />);
}

export function EmptyPlace() {
  return <span class="card place" />;
}
