import { Core } from "../engine/core.js";
import { wasm } from "../generated/search-wasm.js";

export const searchCore = new Core(wasm);
