// All that takes time. The page loads the search's weights only here.

import { loads, type Match } from "kozyr";
import { analyse, type Estimate, ExpertBot, review } from "kozyr/search";

export interface Question {
  task: "move" | "hint" | "review";
  /** Of the match. */
  record: string;
  seat: number;
  level: number;
}

export interface Mistake {
  ply: number;
  made: Estimate & { move: string };
  best: Estimate & { move: string };
}

export type Reply = { share: number } | { answer: string | Mistake[] };

const BUDGET = { iterations: 30_000, seconds: 0.5 };
const MOST_MISTAKES = 5;

function mistakes(match: Match, seat: number): Mistake[] {
  const progress = (done: number, total: number) => postMessage({ share: done / total });
  return review(match, seat, { iterations: 10_000, progress })
    .filter(({ loss, uncertainty }) => loss > 2 * uncertainty)
    .sort((one, other) => other.loss - one.loss)
    .slice(0, MOST_MISTAKES)
    .map(({ ply, move, bestMove, analysis }) => {
      const [made, best] = [move, bestMove].map((each) => ({
        ...(analysis.get(each) as Estimate),
        move: String(each),
      }));
      return { ply, made, best };
    });
}

function answer({ task, record, seat, level }: Question): string | Mistake[] {
  const match = loads(record) as Match;
  if (task === "review") return mistakes(match, seat);
  const seen = match.tracker(seat);
  if (task === "move") return String(new ExpertBot({ level, ...BUDGET }).move(seen));
  return String(analyse(seen, BUDGET).keys().next().value);
}

addEventListener("message", ({ data }) => postMessage({ answer: answer(data) }));
