import { brief, expect } from "../base/arguments.js";
import { KozyrError } from "../base/errors.js";

const MAX_TAGS = 1000;
const MAX_TAG_NAME = 200;
const MAX_TAG_VALUE = 10_000;

/** Whether a record can hold this tag, as one of `count`. */
export function checkTag(name: unknown, value: unknown, count: number): void {
  if (count > MAX_TAGS) throw new KozyrError(`a game or a match may have at most ${MAX_TAGS} tags`);
  for (const [text, what, most] of [
    [name, "a tag's name", MAX_TAG_NAME],
    [value, `the tag ${brief(name)}`, MAX_TAG_VALUE],
  ] as const) {
    expect(typeof text === "string", what, "a string", text);
    if (text.length > 2 * most || [...text].length > most) {
      throw new KozyrError(`${what} may have at most ${most} characters`);
    }
  }
}
