// Splitting a record into its fields. Nothing is played here. docs/reference/notation.md has the format.

import { brief, visible } from "../base/arguments.js";
import { NotationError, reworded } from "../base/errors.js";
import { Phrase } from "../base/wording.js";

const MAX_RECORD = 16_000_000;
const MAX_GAME_MOVES = 250_000;
const FORMAT_VERSION = 2;
const MAX_TITLE_LINES = 100;
const DEAL_KEYS = ["dealer", "leader", "deck", "position", "moves", "result", "conceded"];
const KEYS = [...DEAL_KEYS, "rules", "seed", "resigned", "finished", "totals"];
const STRING = /^"(?:[^"\\]|\\.)*"/s;

/** A field's text may run over several lines. */
export interface Field {
  line: number;
  parts: [line: number, text: string][];
}

/** The fields of a record as a whole, or of one deal in a match. */
export class Section {
  readonly fields = new Map<string, Field>();
  readonly tags: [line: number, name: string, value: string][] = [];

  constructor(readonly line: number) {}

  /** Read a field, and remove it, so that what is left over can be refused. */
  take<T>(key: string, read: (text: string) => T): T | undefined {
    const field = this.fields.get(key);
    this.fields.delete(key);
    return (
      field &&
      atLine(field.line, () =>
        read(
          field.parts
            .map(([, text]) => text)
            .join(" ")
            .trim(),
        ),
      )
    );
  }

  need<T>(key: string, read: (text: string) => T): T {
    return (
      this.take(key, read) ?? refuseAt(this.line, new Phrase("record.field_missing", { name: key }))
    );
  }

  refuseTheRest(): void {
    for (const [name, { line }] of this.fields)
      refuseAt(line, new Phrase("record.stray_field", { name }));
  }
}

export function checkLength(characters: number): void {
  if (characters > MAX_RECORD)
    throw new NotationError(new Phrase("record.many_characters", { count: MAX_RECORD }));
}

export function checkMoveCount(moves: number): void {
  if (moves > MAX_GAME_MOVES)
    throw new NotationError(new Phrase("record.many_moves", { count: MAX_GAME_MOVES }));
}

export function linePlace(number: number): Phrase {
  return new Phrase("record.line", { number });
}

export function located<T>(place: Phrase, work: () => T): T {
  return reworded((error) => new Phrase("record.located", { place, error }), work);
}

export function atLine<T>(line: number, work: () => T): T {
  return located(linePlace(line), work);
}

export function refuseAt(line: number, error: Phrase): never {
  throw new NotationError(new Phrase("record.located", { place: linePlace(line), error }));
}

/** The text up to a `#`, which between the quotes that it starts with is only a character. */
function uncommented(text: string): string {
  const quoted = STRING.exec(text.trimStart())?.[0] ?? "";
  return (quoted + text.trimStart().slice(quoted.length).split("#", 1)[0]).trim();
}

/** The key and the value, if the line has a colon. A quoted tag's name may have one too. */
function halves(line: string): [key: string, value: string] | undefined {
  const start = /^\s*tag\s+(?=")/i.exec(line)?.[0].length;
  const skipped = start ? start + (STRING.exec(line.slice(start))?.[0].length ?? 0) : 0;
  const colon = line.indexOf(":", skipped);
  if (colon < 0 || line.slice(skipped, colon).includes("#")) return undefined;
  return [line.slice(0, colon).trim(), uncommented(line.slice(colon + 1))];
}

function fieldKey(written = ""): string | undefined {
  const key = visible(written).toLowerCase().replace(/\s/g, "");
  return KEYS.includes(key) || /^name\d\d?$/.test(key) ? key : undefined;
}

export class WholeRecord extends Section {
  readonly deals: Section[] = [];
  #open?: Field;
  #last: Section = this; // A tag belongs where the line before it does.

  constructor(
    line: number,
    readonly isMatch: boolean,
  ) {
    super(line);
  }

  add(number: number, line: string, plain: string): void {
    const [written, value = ""] = halves(line) ?? [];
    const [key, tag, game] = [
      fieldKey(written),
      /^tag\s(.+)/is.exec(written ?? ""),
      /^game\s+(\d{1,9})\s*:?$/i.exec(plain),
    ];
    if (key) {
      this.#addField(number, key, value);
    } else if (tag) {
      this.#last.tags.push([number, tag[1].trim(), value]);
      this.#open = undefined;
    } else if (game && this.isMatch) {
      const details = { number: this.deals.length + 1, value: Number(game[1]) };
      if (details.number !== details.value)
        refuseAt(number, new Phrase("record.deal_number", details));
      [this.#open, this.#last] = [undefined, new Section(number)];
      this.deals.push(this.#last);
    } else if (this.#open) {
      this.#open.parts.push([number, plain]);
    } else {
      refuseAt(number, new Phrase("record.not_field", { text: brief(plain) }));
    }
  }

  #addField(line: number, name: string, text: string): void {
    const section = this.isMatch && DEAL_KEYS.includes(name) ? this.deals.at(-1) : this;
    if (!section) refuseAt(line, new Phrase("record.outside_deal", { name }));
    const earlier = section.fields.get(name);
    if (earlier) refuseAt(line, new Phrase("record.field_twice", { name, number: earlier.line }));
    const field: Field = { line, parts: [[line, text]] };
    section.fields.set(name, field);
    [this.#open, this.#last] = [
      ["deck", "moves", "position"].includes(name) ? field : undefined,
      section,
    ];
  }
}

/** A title above the record is passed over. */
export function splitRecord(text: string): WholeRecord {
  checkLength(text.length);
  const error = new Phrase("record.no_start");
  let record: WholeRecord | undefined;
  let titles = 0;
  for (const [index, line] of text.split(/\r\n|[\r\n\x85\u2028\u2029]/).entries()) {
    const [number, plain] = [index + 1, visible(line.split("#", 1)[0]).trim()];
    const header = /^kozyr\s+(game|match)\s+(\d{1,9})$/i.exec(plain);
    if (!plain) continue;
    if (line.includes("\0")) refuseAt(number, new Phrase("record.zero_bytes"));
    if (header && record) refuseAt(number, new Phrase("record.second_record"));
    if (header) {
      const [version, most] = [Number(header[2]), FORMAT_VERSION];
      if (version < 1 || version > most)
        refuseAt(number, new Phrase("record.version", { version, most }));
      record = new WholeRecord(number, header[1].toLowerCase() === "match");
    } else if (record) {
      record.add(number, line, plain);
    } else if (fieldKey(halves(line)?.[0]) && !/^(conceded|finished)/i.test(plain)) {
      refuseAt(number, new Phrase("record.late_start", { error, text: brief(plain) }));
    } else if (++titles > MAX_TITLE_LINES) {
      refuseAt(number, new Phrase("record.long_title", { error, count: MAX_TITLE_LINES }));
    }
  }
  if (record) return record;
  throw new NotationError(error);
}
