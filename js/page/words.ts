// The page's own words. Options, events, moves and refusals are worded by the package.

import type { KozyrError } from "kozyr";
import { recall } from "./state/storage.js";
import en from "./words/en.json" with { type: "json" };
import ru from "./words/ru.json" with { type: "json" };
import tr from "./words/tr.json" with { type: "json" };

export type Key = keyof typeof en;
export type Details = Record<string, string | number>;

export const LANGUAGES: Record<string, typeof en> = { en, ru, tr };

export class Words {
  constructor(readonly language: string) {}

  has(key: string): key is Key {
    return key in en;
  }

  say(key: Key, details: Details = {}): string {
    return LANGUAGES[this.language][key].replace(/\{(\w+)\}/g, (_, name) => String(details[name]));
  }

  percent(share: number): string {
    return share.toLocaleString(this.language, { style: "percent" });
  }

  /** The package's sentences start in lower case, so that they can be joined. */
  sentence(text: string): string {
    return text.replace(/^\p{Ll}/u, (letter) => letter.toLocaleUpperCase(this.language));
  }

  error(error: unknown, viewer: number | null = null): string {
    const told = (error as Partial<KozyrError>).messageIn?.(this.language, { viewer });
    return this.sentence(told ?? String(error));
  }
}

/** In the language that was last chosen, or else in the browser's. */
export function chosenWords(): Words {
  const wanted = [recall("language") ?? "", ...navigator.languages].map((tag) => tag.slice(0, 2));
  return new Words(wanted.find((code) => code in LANGUAGES) ?? "en");
}
