import { compiled } from "#wasm/search";
import { Core } from "../engine/core.js";

export const searchCore = new Core(compiled);
