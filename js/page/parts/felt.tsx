// The whole table: the rivals, the middle, what is going on, the hand and the buttons.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Motion } from "../motion.js";
import type { Frame } from "../state/frames.js";
import type { Room } from "../state/room.js";
import { guard } from "../touch.js";
import type { Key } from "../words.js";
import { classes } from "./cards.js";
import { CardMoves, Hand, MoveButton } from "./hand.js";
import { type InScene, isNews } from "./scene.js";
import { Rivals, Seat } from "./seats.js";
import { Sheet } from "./sheet.js";
import { Middle } from "./table.js";

const LATEST_LINES = 2;
/** Where the focus goes when its control is gone. None of these can end or replace a match. */
const NEXT_FOCUS = [".hand .playable", ".moves button", ".hand button", ".status"];

function useMotion(felt: RefObject<HTMLElement | null>, frame: Frame): void {
  const last = useRef<{ motion?: Motion; frame?: Frame }>({}).current;
  useLayoutEffect(() => {
    last.motion ??= new Motion(felt.current as HTMLElement);
    last.motion.follow(frame === last.frame ? [] : frame.news);
    last.frame = frame;
    const measure = () => last.motion?.measure();
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  });
}

/** While a move is on show, the focus rests on the status. Closed choices give it to their card. */
function useFocus(felt: RefObject<HTMLElement | null>, resting: boolean): void {
  const before = document.activeElement;
  const isNew = !felt.current;
  const opened = felt.current?.querySelector<HTMLElement>(".hand [aria-expanded=true]");
  const wasHere = felt.current?.contains(before);
  useLayoutEffect(() => {
    const lost = wasHere && (!before?.isConnected || before.matches(".status"));
    if (!isNew && !lost) return;
    const wanted = resting ? [".status"] : NEXT_FOCUS;
    const found = wanted.map((selector) => felt.current?.querySelector<HTMLElement>(selector));
    (opened?.isConnected && !resting ? opened : found.find(Boolean))?.focus({
      preventScroll: true,
    });
  });
}

function News({ scene }: InScene) {
  const [{ frame, sitting }, status, notice] = [scene, scene.status(), scene.notice()];
  // The sheet has the points, but only the event names the fool of a match's last deal.
  const told = frame.events.filter((event) => event.type !== "score" || "fool" in event);
  const lines = told
    .filter(isNews)
    .slice(-1 - LATEST_LINES)
    .map((event) => scene.tell(event));
  const latest = lines
    .filter((line) => line !== status)
    .slice(frame.match.over ? -1 : -LATEST_LINES);
  return (
    <div class="news">
      <p class={classes("latest", notice ? "notice" : false, sitting.extras.refusal && "refused")}>
        {notice || latest.map((line, at) => <span key={at}>{line}</span>)}
      </p>
      <p class={classes("status", sitting.onTurn && "yours")} tabindex={-1}>
        {status}
      </p>
    </div>
  );
}

export function Felt({ scene, room }: InScene & { room: Room }) {
  const { sitting, view, words, frame } = scene;
  const [felt, { selected }] = [useRef<HTMLElement>(null), sitting.extras];
  const ended = !view.awaited.length;
  const goesOn = ended && !frame.match.over;
  const moves = view.legalMoves().filter((move) => !move.cards.length);
  const offered = !frame.played && (sitting.onTurn || view.turn !== view.seat);
  useMotion(felt, frame);
  useFocus(felt, !!frame.played);
  const undo = () => {
    guard(felt.current as Element);
    sitting.undo();
  };
  const button = (key: Key, act: () => void, look?: string, enabled = true) => (
    <button key={key} type="button" class={look} aria-disabled={!enabled} onClick={act}>
      {words.say(key)}
    </button>
  );
  return (
    <section id="felt" ref={felt} aria-label={words.say("table")}>
      <Rivals scene={scene} />
      <Middle scene={scene} />
      {ended && (
        <div class="result panel">
          <Sheet scene={scene} last />
        </div>
      )}
      <News scene={scene} />
      <Hand scene={scene} />
      {selected && <CardMoves key={selected} scene={scene} card={selected} />}
      <div class="moves">
        {offered && moves.map((move) => <MoveButton key={move.action} scene={scene} move={move} />)}
        {goesOn && button("nextDeal", () => sitting.nextDeal(), "move")}
        {ended && button("review", () => sitting.review())}
        {ended && !goesOn && button("newMatch", () => room.set({ inSetup: true }), "move")}
      </div>
      <div class="own">
        <Seat scene={scene} seat={sitting.seat} />
        {button("undo", undo, undefined, sitting.canUndo)}
        {goesOn
          ? button("endMatch", () => room.askToEnd())
          : button("hint", () => sitting.hint(), undefined, sitting.onTurn)}
      </div>
    </section>
  );
}
