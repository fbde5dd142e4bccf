// The page's own words. Options, events, moves and refusals are worded by the package.

import { KozyrError } from "kozyr";
import en from "./words/en.json" with { type: "json" };
import ru from "./words/ru.json" with { type: "json" };
import tr from "./words/tr.json" with { type: "json" };

export type Key = keyof typeof en;

export const LANGUAGES: Record<string, typeof en> = { en, ru, tr };

export class Words {
  constructor(readonly language: string) {}

  has(key: string): key is Key {
    return key in en;
  }

  say(key: Key, details: Record<string, string | number> = {}): string {
    return LANGUAGES[this.language][key].replace(/\{(\w+)\}/g, (_, name) => String(details[name]));
  }

  /** The package's sentences start in lower case, so that they can be joined. */
  sentence(text: string): string {
    return text.replace(/^\p{Ll}/u, (letter) => letter.toLocaleUpperCase(this.language));
  }

  error(error: unknown, viewer: number | null = null): string {
    return this.sentence(
      error instanceof KozyrError ? error.messageIn(this.language, { viewer }) : String(error),
    );
  }
}
