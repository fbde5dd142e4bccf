// Each player's plate: the name, the cards held, the score and the part in this bout.

import { DostKazigiView, DurakView, PistiView } from "kozyr";
import { useState } from "preact/hooks";
import type { Key } from "../words.js";
import { Backs, CardImage, CardImages, classes, EmptyPlace } from "./cards.js";
import { Dialog } from "./dialog.js";
import type { InScene, Scene } from "./scene.js";

const MOST_BACKS = 6;

function roles({ view, frame }: Scene, seat: number): Key[] {
  const side = view.rules.sides.find((seats) => seats.includes(seat)) ?? [];
  const held: Partial<Record<Key, boolean>> = {
    "role.partner": seat !== view.seat && side.includes(view.seat ?? -1),
  };
  if (view instanceof DurakView) {
    const [taking, fool] = [view.taking || frame.played?.kind === "take", view.returns()[seat] < 0];
    held["role.attacks"] = view.attacker === seat;
    held[taking ? "role.takes" : "role.defends"] = view.defender === seat;
    held[fool ? "role.fool" : "role.out"] = fool || view.out.includes(seat);
  } else {
    held["role.dealer"] = view.dealer === seat;
  }
  return (Object.keys(held) as Key[]).filter((role) => held[role]);
}

function score({ view, words }: Scene, seat: number, held: number): string {
  if (view instanceof DostKazigiView)
    return words.say("penalty", { count: view.scoreBreakdown()[seat] });
  if (view instanceof PistiView) return words.say("points", { count: view.scores()[seat] });
  return words.say("cards", { count: held });
}

/** The top card of a penalty pile, which opens the whole pile. */
function Pile({ scene, view, seat }: InScene & { view: DostKazigiView; seat: number }) {
  const [open, setOpen] = useState(false);
  const [{ words }, top, cards] = [scene, view.topCards[seat], view.piles[seat]];
  const title = words.say("pileOf", { name: scene.name(seat) });
  const worth = { count: cards.length, points: view.scoreBreakdown()[seat] };
  return (
    <>
      <button type="button" class="inspect" title={title} onClick={() => setOpen(true)}>
        <span class="unseen">{title}</span>
        {top ? <CardImage key={top} scene={scene} card={top} /> : <EmptyPlace />}
      </button>
      {open && (
        <Dialog words={words} title={title} close={() => setOpen(false)}>
          <p>{words.say("worth", worth)}</p>
          <div class="laid-out">
            <CardImages scene={scene} cards={cards} />
          </div>
        </Dialog>
      )}
    </>
  );
}

export function Seat({ scene, seat }: InScene & { seat: number }) {
  const { view, words } = scene;
  const held = view.handSizes[seat] - scene.playedBy(seat).count;
  const active = view.turn === seat && view.awaited.length > 0;
  return (
    <div class={classes("seat", active && "on-turn")} data-place={`seat ${seat}`}>
      <div class="facts">
        <bdi class="name">{scene.name(seat)}</bdi>
        {seat !== view.seat && (
          <div class="held">
            <Backs count={Math.min(held, MOST_BACKS)} />
          </div>
        )}
        <span class="score">{score(scene, seat, held)}</span>
        <span class="badges">
          {roles(scene, seat).map((role) => (
            <span key={role} class={`badge ${role.replace("role.", "")}`}>
              {words.say(role)}
            </span>
          ))}
        </span>
      </div>
      {view instanceof DostKazigiView && <Pile scene={scene} view={view} seat={seat} />}
    </div>
  );
}

/** In the order of play, from the one after the viewer. */
export function Rivals({ scene }: InScene) {
  const [{ players }, own] = [scene.view.rules, scene.sitting.seat];
  const seats = Array.from({ length: players - 1 }, (_, step) => (own + 1 + step) % players);
  return (
    <section class="rivals" aria-label={scene.words.say("players")}>
      {seats.map((seat) => (
        <Seat key={seat} scene={scene} seat={seat} />
      ))}
    </section>
  );
}
