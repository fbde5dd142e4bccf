// Calling the WebAssembly. cython/kozyr/base/host.pxd has the other half.
//
// Nothing lives in its memory between calls: a position is copied in, and copied out again.

import { compiled } from "#wasm/rules";
import { CARDS } from "../base/cards.js";
import { KozyrError } from "../base/errors.js";
import { SUITS } from "../base/wording.js";

/** Arguments that the core asks for by name. Each is groups of numbers. */
export type Given = Record<string, readonly (readonly number[])[]>;
/** An array is copied in, and is passed by its address. */
type Argument = number | bigint | ArrayBufferView;
type Told = Record<string, unknown>;
type Exported = (...values: (number | bigint)[]) => number;

export interface Outcome<Answer, Result> {
  result: Result;
  told: Answer;
}

export function outOfMemory(): KozyrError {
  return new KozyrError("there is not enough memory for that");
}

function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

export class Core {
  #exports?: Record<string, Exported> & { memory: WebAssembly.Memory };
  #names = new Map<number, string>();
  #groups: (Told | unknown[])[] = [];
  #given: Given = {};
  #start = 0;
  #seconds = Infinity;

  constructor(readonly compile: () => WebAssembly.Module) {}

  /** The arrays among `values` get back whatever the function wrote to them. */
  call<Answer = Told, Result = number>(
    name: string,
    values: Argument[],
    { given = {} as Given, seconds = Infinity } = {},
  ): Outcome<Answer, Result> {
    this.#exports ??= this.#instantiate();
    const [exports, told] = [this.#exports, {}];
    [this.#groups, this.#given, this.#seconds] = [[told], given, seconds];
    if (seconds < Infinity) this.#start = performance.now();
    exports.wasm_empty_heap();
    const passed = values.map((value) => (typeof value === "object" ? this.#copyIn(value) : value));
    const result = exports[name](...passed) as Result;
    values.forEach((value, index) => {
      if (typeof value !== "object") return;
      const start = Number(passed[index]);
      bytesOf(value).set(this.#memory().subarray(start, start + value.byteLength));
    });
    return { result, told: told as Answer };
  }

  #memory(): Uint8Array {
    return new Uint8Array(this.#exports?.memory.buffer ?? new ArrayBuffer(0));
  }

  #copyIn(array: ArrayBufferView): number {
    const address = this.#exports?.malloc(array.byteLength);
    if (!address) throw outOfMemory();
    this.#memory().set(bytesOf(array), address);
    return address;
  }

  /** Names are constants, so each is read once. */
  #nameAt(address: number): string {
    let name = this.#names.get(address);
    if (name === undefined) {
      const memory = this.#memory();
      name = String.fromCharCode(...memory.subarray(address, memory.indexOf(0, address)));
      this.#names.set(address, name);
    }
    return name;
  }

  #tell(name: number, value: unknown): void {
    const group = this.#groups[this.#groups.length - 1];
    if (Array.isArray(group)) group.push(value);
    else group[this.#nameAt(name)] = value;
  }

  #begin(name: number, group: Told | unknown[]): void {
    this.#tell(name, group);
    this.#groups.push(group);
  }

  #instantiate() {
    const host: Record<string, (...values: number[]) => unknown> = {
      tell_number: (name, number) => this.#tell(name, number),
      tell_flag: (name, flag) => this.#tell(name, flag !== 0),
      tell_some_card: (name, card) => this.#tell(name, CARDS[card]),
      tell_suit: (name, suit) => this.#tell(name, SUITS[suit]),
      tell_none: (name) => this.#tell(name, null),
      begin_list: (name) => this.#begin(name, []),
      begin_dict: (name) => this.#begin(name, {}),
      end_group: () => Object.freeze(this.#groups.pop()),
      given: (name, group, index) => this.#given[this.#nameAt(name)]?.[group]?.[index] ?? -1,
      time_spent: () => (performance.now() - this.#start) / 1000 / this.#seconds,
    };
    const { exports } = new WebAssembly.Instance(this.compile(), { host });
    return exports as Record<string, Exported> & { memory: WebAssembly.Memory };
  }
}

export const core = new Core(compiled);
