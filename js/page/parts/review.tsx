// The worst moves of a finished deal, each with the position in which it was chosen.

import { DostKazigiView, DurakView } from "kozyr";
import type { Estimate } from "kozyr/search";
import { frameAt } from "../state/frames.js";
import type { Mistake } from "../state/worker.js";
import type { Key } from "../words.js";
import { CardImage } from "./cards.js";
import { Dialog } from "./dialog.js";
import { sortedHand } from "./hand.js";
import { type InScene, Scene } from "./scene.js";
import { Rivals, Seat } from "./seats.js";
import { Middle } from "./table.js";

function costs({ view, words }: Scene, { made, best }: Mistake): string[] {
  const change = (key: Key, chance: (estimate: Estimate) => number) => {
    const [from, to] = [best, made].map((estimate) => words.percent(chance(estimate)));
    return from !== to && words.say(key, { from, to });
  };
  // In Durak the loser's return is -1, and the other sides share the opposite.
  const win = 1 / (view.rules.sides.length - 1);
  const lost = best.expectedReturn - made.expectedReturn;
  const points = lost.toLocaleString(words.language, { maximumFractionDigits: 1 });
  const lines = [
    view instanceof DurakView
      ? lost > 0 && change("cost.fool", ({ expectedReturn }) => (win - expectedReturn) / (1 + win))
      : lost >= 0.05 && words.say("cost.points", { points }),
    change("cost.match", ({ matchChance }) => matchChance ?? 0),
  ].filter((line) => line !== false);
  return lines.length ? lines : [words.say("cost.little")];
}

function Decision({ scene: last, mistake }: InScene & { mistake: Mistake }) {
  const { sitting, words } = last;
  const scene = new Scene(sitting, words, frameAt(last.frame, sitting.match.game, mistake.ply));
  const [made, best] = [mistake.made, mistake.best].map(({ move }) => scene.view.rules.move(move));
  const look = (card: string) =>
    best.cards.includes(card) ? "hinted" : made.cards.includes(card) && "target";
  return (
    <li>
      <h3>{words.say("reviewMove", { number: mistake.ply + 1, move: scene.label(made) })}</h3>
      <div class="position">
        <Rivals scene={scene} />
        <Middle scene={scene} />
        <div class="laid-out">
          {sortedHand(scene.view).map((card) => (
            <CardImage key={card} scene={scene} card={card} look={look(card)} />
          ))}
        </div>
        {scene.view instanceof DostKazigiView && <Seat scene={scene} seat={sitting.seat} />}
      </div>
      <p>
        {[words.say("better", { move: scene.label(best) }), ...costs(scene, mistake)].join(" ")}
      </p>
    </li>
  );
}

export function Review({ scene, review }: InScene & { review: number | Mistake[] }) {
  const { words, sitting } = scene;
  const title = words.say("review");
  return (
    <Dialog words={words} title={title} close={() => sitting.closeReview()}>
      {typeof review === "number" ? (
        <progress value={review} aria-label={title} />
      ) : (
        <>
          <p role="status">{words.say(review.length ? "reviewNote" : "reviewClean")}</p>
          <ol class="review">
            {review.map((mistake) => (
              <Decision key={mistake.ply} scene={scene} mistake={mistake} />
            ))}
          </ol>
        </>
      )}
    </Dialog>
  );
}
