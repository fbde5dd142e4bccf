// Values from the core's items. cython/kozyr/base/io/sink.pxd describes them.

import { CARDS } from "../base/cards.js";
import { Phrase, SUITS } from "../base/wording.js";
import { KEYS } from "../generated/declared.js";
import type { MessageKey } from "../generated/languages.js";
import type { Rules } from "./rules.js";

const [NUMBER, RATIO, FLAG, CARD, SUIT, CARD_SET, SEAT_SET] = [1, 2, 3, 4, 5, 6, 7];
const [WORD, MOVE, RULES, LIST, PAIR, DICT, PHRASE, END] = [8, 9, 10, 11, 12, 13, 14, 15];

function addBits<T>(found: T[], bits: number, first: number, values?: readonly T[]): T[] {
  for (; bits; bits &= bits - 1) {
    const index = first + 31 - Math.clz32(bits & -bits);
    found.push(values ? values[index] : (index as T));
  }
  return found;
}

/** Each item is two 32-bit words, the low one first. Only events need the `rules`. */
export class Items {
  constructor(
    readonly words: Uint32Array,
    private at: number,
    readonly end: number,
    readonly rules?: Rules,
  ) {}

  dict<Dict>(found: Record<string, unknown> = {}): Dict {
    while (!this.#atGroupEnd()) found[KEYS[(this.words[this.at] >> 4) & 255]] = this.value();
    return found as Dict;
  }

  list<Item>(found: unknown[] = []): Item[] {
    while (!this.#atGroupEnd()) found.push(this.value());
    return found as Item[];
  }

  /** The phrase of a problem. */
  phrase(): Phrase {
    return this.value() as Phrase;
  }

  copy(): Uint32Array {
    return this.words.slice(this.at, this.end);
  }

  private value(): unknown {
    const head = this.words[this.at++];
    const [low, high] = [head >>> 12, this.words[this.at++]]; // Of 20 bits, and of 32.
    switch (head & 15) {
      case NUMBER:
        return high * 2 ** 20 + low;
      case RATIO:
        return ((high << 12) | (low >> 8)) / (low & 255);
      case FLAG:
        return low !== 0;
      case CARD:
        return CARDS[low];
      case SUIT:
        return SUITS[low];
      case CARD_SET:
        return addBits(addBits([], low, 0, CARDS), high, 20, CARDS);
      case SEAT_SET:
        return addBits([], low, 0);
      case WORD:
        return KEYS[low];
      case MOVE:
        return String(this.rules?.move(low));
      case RULES:
        return String(this.rules);
      case LIST:
      case PAIR:
        return this.list();
      case DICT:
        return this.dict();
      case PHRASE:
        return new Phrase(`${KEYS[low >> 8]}.${KEYS[low & 255]}` as MessageKey, this.dict());
      default:
        return null;
    }
  }

  #atGroupEnd(): boolean {
    if (this.at >= this.end) return true;
    const ends = (this.words[this.at] & 15) === END;
    if (ends) this.at += 2;
    return ends;
  }
}

export function deepFrozen<T>(value: T): T {
  if (typeof value === "object" && value) Object.values(value).forEach(deepFrozen);
  return Object.freeze(value);
}
