// A screen reader hears each new event once, and then the state of play.

import { useRef } from "preact/hooks";
import type { Frame } from "../state/frames.js";
import { sortedHand } from "./hand.js";
import { isNews, type Scene } from "./scene.js";
import { trumpLine } from "./table.js";

const KEPT_LINES = 10;

function newsOf(scene: Scene): string[] {
  const { frame, words, view } = scene;
  const told = frame.news.filter(isNews).map((event) => scene.tell(event));
  const deal = words.say("dealNumber", { number: frame.match.game_number });
  const hand = `${words.say("hand")}: ${scene.symbols(...sortedHand(view))}`;
  return {
    move: told,
    deal: [deal, ...told, trumpLine(scene)],
    undo: [words.say("undone"), hand],
    resume: [deal, trumpLine(scene), hand],
  }[frame.cause];
}

export function Announcer({ scene }: { scene?: Scene }) {
  const heard = useRef({ frame: {} as Frame, state: "", count: 0, lines: [] as string[] }).current;
  const state = scene ? scene.notice() || (scene.frame.played ? "" : scene.status()) : "";
  const news = scene && scene.frame !== heard.frame ? newsOf(scene) : [];
  if (scene && (news.length || state !== heard.state)) {
    const line = [...new Set([...news, state])].filter(Boolean).join(". ");
    const lines = [...heard.lines, line].slice(-KEPT_LINES);
    Object.assign(heard, { frame: scene.frame, state, count: heard.count + 1, lines });
  }
  return (
    <div id="announcer" class="unseen" aria-live="polite">
      {heard.lines.map((line, at) => (
        <p key={heard.count - heard.lines.length + at}>{line}</p>
      ))}
    </div>
  );
}
