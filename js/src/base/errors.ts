import { LANGUAGES } from "../generated/languages.js";
import { type Audience, type Language, optionsIn, Phrase, Wording } from "./wording.js";

/** A value that kozyr refuses. Nothing was changed. A value of the wrong type is a `TypeError`. */
export class KozyrError extends Error {
  override name = "KozyrError";
  #words: Phrase | string;
  readonly #names: Audience["names"];

  /** @internal */
  constructor(words: Phrase | string, names?: Audience["names"]) {
    super(new Wording(undefined, { names }).write(words));
    this.#words = words;
    this.#names = names;
  }

  /** The error in "en", "ru" or "tr". One that only a program can cause stays in English. */
  messageIn(language: string, { viewer = null }: { viewer?: number | null } = {}): string {
    const audience = { names: this.#names, viewer, atForm: this instanceof RulesError };
    return new Wording(languageOf(language), audience).write(this.#words);
  }

  /** @internal */
  _reword(around: (words: Phrase | string) => Phrase, Kind?: typeof RulesError): KozyrError {
    if (Kind) return new Kind(around(this.#words));
    this.#words = around(this.#words);
    this.message = new Wording(undefined, { names: this.#names }).write(this.#words);
    return this;
  }
}

/** Text that cannot be read as a card, a move, a position or a record. */
export class NotationError extends KozyrError {
  override name = "NotationError";
}

/** A deck, a position or a seat that cannot be. */
export class PositionError extends KozyrError {
  override name = "PositionError";
}

/** An option, or a combination of options, that makes no sense. */
export class RulesError extends KozyrError {
  override name = "RulesError";
  /** The options at fault, named as in a rules line. `messageIn` calls them by their labels. */
  readonly options: string[];

  /** @internal */
  constructor(words: Phrase | string) {
    super(words);
    this.options = words instanceof Phrase ? optionsIn(words.key, words.details) : [];
  }
}

/** `pop` on an empty history. */
export class NothingToUndoError extends KozyrError {
  override name = "NothingToUndoError";
}

/** A move that the rules refuse. The message states the rule. */
export class IllegalMoveError extends KozyrError {
  override name = "IllegalMoveError";
  /** A stable code, the same as in Python. */
  readonly reason: string;
  /** What the refusal is about: seats as numbers, and cards as text. */
  readonly details: Readonly<Record<string, unknown>>;

  /** @internal */
  constructor(reason: string, details: Record<string, unknown> = {}, names?: Audience["names"]) {
    // No trump beats a protected card.
    super(
      new Phrase(`refusal.${reason}`, { ...details, ...(!!details.protected && { trump: null }) }),
      names,
    );
    this.reason = reason;
    this.details = structuredClone(details);
  }
}

/** Run `work`, and put any refusal of it into a larger sentence, perhaps of another `Kind`. */
export function reworded<T>(
  around: (error: Phrase | string) => Phrase,
  work: () => T,
  Kind?: typeof RulesError,
): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof KozyrError ? error._reword(around, Kind) : error;
  }
}

/** From a code, or a tag such as `ru-RU`. */
export function languageOf(tag: string): Language {
  const code = typeof tag === "string" ? tag.slice(0, 20).toLowerCase().split(/[-_.]/)[0] : "";
  if (Object.hasOwn(LANGUAGES, code)) return LANGUAGES[code];
  throw new KozyrError(`unknown language: choose from ${Object.keys(LANGUAGES).join(", ")}`);
}
