// The person's cards, and the moves of a card that has several.

import { type Card, cardName, DostKazigiView, DurakView, type Move, type View } from "kozyr";
import { useEffect, useRef } from "preact/hooks";
import { classes, Print } from "./cards.js";
import type { InScene, Scene } from "./scene.js";

/** The most cards in a row, on a phone and on a wide screen. More overlap, or start another row. */
const ROW = { narrow: 8, wide: 18 };
const MOST_NAMED = 4;

export function sortedHand(view: View): Card[] {
  const isTrump = (card: Card) => Number(view instanceof DurakView && card[1] === view.trump);
  return view.hand.toSorted((one, other) => isTrump(one) - isTrump(other));
}

/** A card without a move stays a live button, so that a tap on it can say why. */
function HandCard({ scene, card }: InScene & { card: Card }) {
  const { sitting, view, words, frame } = scene;
  const { selected, hint } = sitting.extras;
  const moves = frame.played ? 0 : view.movesWith(card).length;
  const name = cardName(card, words.language);
  const idle = !moves && sitting.onTurn;
  return (
    <button
      type="button"
      class={classes(
        "card",
        moves > 0 && "playable",
        idle && "idle",
        hint?.cards.includes(card) && "hinted",
      )}
      data-card={card}
      aria-label={idle ? `${name}, ${words.say("unplayable")}` : name}
      aria-expanded={moves > 1 ? card === selected : undefined}
      onClick={() => sitting.tap(card)}
    >
      <Print scene={scene} card={card} />
    </button>
  );
}

/** A card that has just been played leaves a gap, so that no other slides under the finger. */
export function Hand({ scene }: InScene) {
  const [cards, gaps] = [sortedHand(scene.view), scene.playedBy(scene.sitting.seat).cards];
  const style = Object.entries(ROW).flatMap(([screen, most]) => {
    const rows = cards.length <= most ? 1 : cards.length <= 3 * most ? 2 : 3;
    return [
      [`--${screen}-rows`, rows - 1],
      [`--${screen}-columns`, Math.ceil(cards.length / rows) - 1],
    ];
  });
  return (
    <section class="hand" style={Object.fromEntries(style)} aria-label={scene.words.say("hand")}>
      {cards.map((card) =>
        gaps.includes(card) ? (
          <span key={`gap ${card}`} />
        ) : (
          <HandCard key={card} scene={scene} card={card} />
        ),
      )}
    </section>
  );
}

/** What a move of Dost Kazığı would put on a pile. It is tried on a sample of the view. */
function carried(scene: Scene, move: Move): string | undefined {
  const { view } = scene;
  if (!(view instanceof DostKazigiView)) return undefined;
  const trial = view.sample(0);
  trial.push(move);
  const event = trial.events(null).find((each) => each.type === "penalty");
  if (!event) return undefined;
  const { cards, count, destination, penalties } = event;
  const points = penalties[destination] - view.scoreBreakdown()[destination];
  return count > MOST_NAMED
    ? scene.words.say("worth", { count, points })
    : scene.words.say("carries", { cards: scene.symbols(...cards), points });
}

export function MoveButton({ scene, move }: InScene & { move: Move }) {
  const [{ sitting }, note] = [scene, carried(scene, move)];
  return (
    <button
      type="button"
      class={classes("move", move === sitting.extras.hint && "hinted")}
      data-move={String(move)}
      onClick={() => sitting.play(move)}
    >
      {scene.label(move, false)}
      {note && <small>{note}</small>}
    </button>
  );
}

export function CardMoves({ scene, card }: InScene & { card: Card }) {
  const [{ sitting, view, words }, box] = [scene, useRef<HTMLFieldSetElement>(null)];
  // The focus goes to the box, not to a move, so that a second Enter chooses nothing.
  useEffect(() => box.current?.focus({ preventScroll: true }), []);
  return (
    <fieldset
      ref={box}
      class="choices"
      tabindex={-1}
      aria-label={words.say("choose", { card: scene.symbols(card) })}
      onKeyDown={({ key }) => key === "Escape" && sitting.select()}
    >
      {view.movesWith(card).map((move) => (
        <MoveButton key={move.action} scene={scene} move={move} />
      ))}
      <button type="button" aria-label={words.say("cancel")} onClick={() => sitting.select()}>
        ✕
      </button>
    </fieldset>
  );
}
