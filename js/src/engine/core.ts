// Calling the WebAssembly. cython/kozyr/bindings/wasm has the other half.
//
// Nothing lives in its memory between calls: a position is copied in, and copied out again.

import { compiled } from "#wasm/rules";
import { KozyrError } from "../base/errors.js";
import { Items } from "./items.js";
import type { Rules } from "./rules.js";

/** An array is copied in, and is passed by its address. */
type Argument = number | bigint | boolean | ArrayBufferView;
type Exports = Record<string, (...values: unknown[]) => number> & { memory: WebAssembly.Memory };

export const NO_MOVE = 0xffff;
const [ENCODER, DECODER] = [new TextEncoder(), new TextDecoder()];

export function outOfMemory(): KozyrError {
  return new KozyrError("there is not enough memory for that");
}

/** The two arguments that stand for a text. */
export function textArguments(text: string): [Uint8Array, number] {
  const bytes = ENCODER.encode(text);
  return [bytes, bytes.length];
}

function bytesOf(array: ArrayBufferView): Uint8Array {
  if (array instanceof Uint8Array) return array;
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

export class Core {
  /** What a search asks of its host, which is set for each. */
  host = { timeSpent: () => 0, earlierTracker: (): Uint8Array | undefined => undefined };
  #exports?: Exports;
  #bytes = new Uint8Array(0);
  #words = new Uint32Array(0);
  #halves = new Uint16Array(0);
  #sink = 0;
  #text = 0;

  constructor(readonly compile: () => WebAssembly.Module) {}

  ask<Result = number>(name: string, ...values: Argument[]): Result {
    return this.#call(name, values) as Result;
  }

  /** The same, but the arrays get back whatever the function wrote to them. */
  change(name: string, ...values: Argument[]): number {
    const passed = [...values];
    const [result, bytes] = [this.#call(name, passed), this.#memory()];
    for (const [index, value] of values.entries()) {
      if (typeof value !== "object") continue;
      const start = passed[index] as number;
      bytesOf(value).set(bytes.subarray(start, start + value.byteLength));
    }
    return result;
  }

  /** Of the last call. They must be read before the next, so reading them may make none. */
  items(rules?: Rules): Items {
    this.#memory();
    const start = this.#sink / 4 + 2;
    return new Items(this.#words, start, start + 2 * this.#words[start - 2], rules);
  }

  /** What a function tells, as a dict. */
  told<Dict>(name: string, ...values: Argument[]): Dict {
    this.#call(name, values);
    return this.items().dict();
  }

  /** What the last call wrote, given its length. */
  text(size: number): string {
    return DECODER.decode(this.#memory().subarray(this.#text, this.#text + size));
  }

  /** The commonest call of all has a path of its own, through the sink's memory. */
  legalMoves<Move>(position: Uint8Array, seat: number, byId: readonly Move[]): Move[] {
    const exports = this.#exports ?? this.#instantiate();
    const first = (this.#sink + position.length) / 2;
    this.#memory().set(position, this.#sink);
    const count = exports.kozyr_legal_moves(this.#sink, seat, 2 * first);
    const moves = [];
    for (let index = 0; index < count; index++) moves.push(byId[this.#halves[first + index]]);
    return moves;
  }

  /** It puts each array's address in its place. */
  #call(name: string, values: Argument[]): number {
    const exports = this.#exports ?? this.#instantiate();
    exports.wasm_empty_heap();
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      if (typeof value !== "object") continue;
      const address = exports.malloc(value.byteLength);
      if (!address) throw outOfMemory();
      this.#memory().set(bytesOf(value), address);
      values[index] = address;
    }
    return exports[name](...values);
  }

  /** Growing the memory empties every view of it. */
  #memory(): Uint8Array {
    if (!this.#bytes.length && this.#exports) {
      const { buffer } = this.#exports.memory;
      [this.#words, this.#halves] = [new Uint32Array(buffer), new Uint16Array(buffer)];
      this.#bytes = new Uint8Array(buffer);
    }
    return this.#bytes;
  }

  #instantiate(): Exports {
    const host = {
      time_spent: () => this.host.timeSpent(),
      earlier_tracker: (address: number) => {
        const bytes = this.host.earlierTracker();
        if (bytes) this.#memory().set(bytes, address);
        return bytes !== undefined;
      },
    };
    const exports = new WebAssembly.Instance(this.compile(), { host }).exports as Exports;
    [this.#exports, this.#sink, this.#text] = [exports, exports.wasm_sink(), exports.wasm_text()];
    return exports;
  }
}

export const core = new Core(compiled);
