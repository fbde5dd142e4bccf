import { compiled } from "#wasm/search";
import { KozyrError } from "../base/errors.js";
import { Core, outOfMemory } from "../engine/core.js";

export const searchCore = new Core(compiled);
const WRONG_NETWORK = -16;

/** Start the clock of a search, which `run` makes. That returns an error's code, if there is one. */
export function searching(seconds: number, run: () => number): number {
  const start = performance.now();
  searchCore.host.timeSpent = () => (performance.now() - start) / 1000 / seconds;
  const result = run();
  if (result === WRONG_NETWORK) throw new KozyrError("this network is for another game or table");
  if (result < 0) throw outOfMemory();
  return result;
}
