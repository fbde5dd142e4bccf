import { compiled } from "#wasm/search";
import { Core, outOfMemory } from "../engine/core.js";

export const searchCore = new Core(compiled);

/** Start the clock of a search, which `run` makes. That returns -1 if there is no memory. */
export function searching(seconds: number, run: () => number): number {
  const start = performance.now();
  searchCore.host.timeSpent = () => (performance.now() - start) / 1000 / seconds;
  const result = run();
  if (result < 0) throw outOfMemory();
  return result;
}
