// Playouts and perft in this Node, beside the plain C yardsticks. It needs a C compiler.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseRules, perft, playouts } from "kozyr";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const program = pathOf("../.build/yardstick");
execFileSync("cc", ["-O3", "-march=native", pathOf("../../benchmarks/yardstick.c"), "-o", program]);

/** The best of five runs, in CPU time. `work` returns how much it did. */
function millionsASecond(work) {
  const speeds = [0, 1, 2, 3, 4].map((seed) => {
    const start = process.cpuUsage();
    return work(seed) / process.cpuUsage(start).user;
  });
  return Math.max(...speeds);
}

console.log("| Rules | Random moves a second | Of the yardstick's | Perft leaves a second |");
for (const line of execFileSync(program, { encoding: "utf8" }).trim().split("\n")) {
  const [name, games, movesAGame] = line.split(/\s+/);
  const [rules, depth] = [parseRules(name), { durak: 15, "dost-kazigi": 9 }[name]];
  const moves = millionsASecond((seed) => playouts(rules, 100_000, { seed }).moves);
  const leaves = depth ? `${millionsASecond(() => perft(rules.deal(0), depth)).toFixed(0)} M` : "";
  const ratio = (moves * 1e6) / (games * movesAGame);
  console.log(`| \`${name}\` | ${moves.toFixed(0)} M | ${ratio.toFixed(2)} | ${leaves} |`);
}
