// All that takes time. The page loads the search's weights only here.

import { type Game, loads, type MatchDict } from "kozyr";
import { analyse, ExpertBot, review } from "kozyr/search";

export interface Question {
  task: "move" | "hint" | "review";
  /** Of the present deal. */
  record: string;
  match: MatchDict;
  seat: number;
  level: number;
}

export interface Mistake {
  ply: number;
  move: string;
  best: string;
  loss: number;
}

export type Reply = { share: number } | { answer: string | Mistake[] } | { error: string };

const BUDGET = { iterations: 30_000, seconds: 0.5 };
const MOST_MISTAKES = 5;

function mistakes(game: Game, seat: number): Mistake[] {
  const progress = (done: number, total: number) => postMessage({ share: done / total });
  return review(game, seat, { iterations: 10_000, progress })
    .filter(({ loss, uncertainty }) => loss > 2 * uncertainty)
    .sort((one, other) => other.loss - one.loss)
    .slice(0, MOST_MISTAKES)
    .map(({ ply, move, bestMove, loss }) => ({ ply, move: `${move}`, best: `${bestMove}`, loss }));
}

function answer({ task, record, match, seat, level }: Question): string | Mistake[] {
  const game = loads(record) as Game;
  if (task === "review") return mistakes(game, seat);
  const seen = Object.assign(game.tracker(seat), { match });
  const [move] =
    task === "hint"
      ? analyse(seen, BUDGET).keys()
      : [new ExpertBot({ level, ...BUDGET }).move(seen)];
  return String(move);
}

addEventListener("message", ({ data }: MessageEvent<Question>) => {
  try {
    postMessage({ answer: answer(data) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
});
