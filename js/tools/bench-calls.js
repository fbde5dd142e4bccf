// What everyday calls cost in this Node, as a multiple of their cost in Python, which needs kozyr installed.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { loads } from "kozyr";
import { ExpertBot } from "kozyr/search";

/** The best of twenty runs, so that the code has been compiled. */
function seconds(call, subjects) {
  const times = Array.from({ length: 20 }, () => {
    const start = performance.now();
    subjects.map(call);
    return performance.now() - start;
  });
  return Math.min(...times) / 1000 / subjects.length;
}

function* positionsOf(record) {
  const game = loads(record);
  while (game.history.length) {
    game.pop();
    yield game.copy({ history: true });
  }
}

const script = fileURLToPath(new URL("python_calls.py", import.meta.url));
const python = JSON.parse(execFileSync("python3", [script], { encoding: "utf8" }));
console.log("| Rules | `legalMoves` | `toDict` | A level 4 move |");
for (const [line, { records, ...theirs }] of Object.entries(python)) {
  const games = records.flatMap((record) => [...positionsOf(record)]);
  const [views, trackers] = [games.map((g) => g.view(0)), games.map((g) => g.tracker(g.turn))];
  const bot = new ExpertBot({ level: 4, seed: 1 });
  const ratios = [
    seconds((game) => game.legalMoves(), games) / theirs.legalMoves,
    seconds((view) => view.toDict(), views) / theirs.toDict,
    seconds((tracker) => bot.move(tracker), trackers) / theirs.move,
  ];
  console.log(`| \`${line}\` | ${ratios.map((ratio) => ratio.toFixed(1)).join(" | ")} |`);
}
