// Reading records. Every move is replayed and checked.

import {
  brief,
  checkedSeed,
  expect,
  settings,
  visible,
  words,
  writtenNumber,
} from "../base/arguments.js";
import { parseCards } from "../base/cards.js";
import { NotationError } from "../base/errors.js";
import { Phrase } from "../base/wording.js";
import type { Game } from "../engine/game.js";
import { Match } from "../engine/match.js";
import { fromText } from "../engine/position-text.js";
import type { Rules } from "../engine/rules.js";
import { parseRules } from "../engine/rules-text.js";
import {
  atLine,
  checkLength,
  checkMoveCount,
  linePlace,
  located,
  refuseAt,
  type Section,
  splitRecord,
  type WholeRecord,
} from "./fields.js";
import { checkTag } from "./tags.js";

function unquoted(text: string): string {
  try {
    return text.startsWith('"') ? JSON.parse(text) : text;
  } catch {
    throw new NotationError(new Phrase("record.bad_quotes", { text: brief(text) }));
  }
}

function isTrue(text: string): boolean {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  throw new NotationError(new Phrase("record.not_switch", { text: brief(text) }));
}

function seedIn(text: string): bigint {
  return checkedSeed(/^\d{1,20}$/.test(text) ? BigInt(text) : writtenNumber(text));
}

function namesIn(record: Section, rules: Rules): string[] | null {
  const names = Array.from({ length: rules.players }, (_, seat) =>
    record.take(`name${seat}`, unquoted),
  );
  return names.some((name) => name !== undefined) ? names.map((name) => name ?? "") : null;
}

function readTags(section: Section, tags: Map<string, string>): void {
  for (const [line, written, value] of section.tags) {
    atLine(line, () => {
      const name = unquoted(written);
      if (tags.has(name))
        throw new NotationError(new Phrase("record.tag_twice", { text: brief(name) }));
      checkTag(name, unquoted(value), tags.size + 1);
      tags.set(name, unquoted(value));
    });
  }
}

function checkScores(section: Section, name: string, actual: number[] | null): void {
  section.take(name, (text) => {
    const found = actual?.join(" ");
    if ((text === "*" ? undefined : words(text).map(writtenNumber).join(" ")) === found) return;
    const details = { name, text: brief(text), found: found ?? new Phrase("record.unfinished") };
    throw new NotationError(new Phrase("record.other_result", details));
  });
}

function playMoves(game: Game, section: Section): void {
  for (const [line, text] of section.fields.get("moves")?.parts ?? []) {
    const joined = visible(text)
      .replace(/\s+/g, " ")
      .replace(/ ?([:+/>-]) ?/g, "$1");
    for (const word of joined
      .split(/[ ,;]/)
      .map((numbered) => numbered.replace(/^\d+\.+/, ""))
      .filter(Boolean)) {
      const number = game._steps.length + 1;
      located(
        new Phrase("record.move", { place: linePlace(line), number, text: brief(word) }),
        () => {
          checkMoveCount(number);
          const arrow = word.lastIndexOf(">");
          game.push(word.slice(arrow + 1), arrow < 0 ? null : writtenNumber(word.slice(0, arrow)));
        },
      );
    }
  }
  section.fields.delete("moves");
}

function finishDeal(game: Game, section: Section): void {
  playMoves(game, section);
  section.take("conceded", (text) => game._close("conceded", writtenNumber(text)));
  checkScores(section, "result", game.isOver() ? game.scores() : null);
  readTags(section, game.tags);
}

function startOf(record: Section): Game {
  const game = record.take("position", fromText);
  if (game) {
    const rules = record.take("rules", parseRules) ?? game.rules;
    return `${rules}` === `${game.rules}`
      ? game
      : refuseAt(record.line, new Phrase("record.other_rules"));
  }
  const rules = record.need("rules", parseRules);
  const dealer = record.take("dealer", writtenNumber);
  const leader = rules._setup.allows_leader ? record.take("leader", writtenNumber) : null;
  return record.need("deck", (deck) => rules._game({ deck, dealer, leader }));
}

function readGame(record: Section): Game {
  const game = startOf(record);
  const names = namesIn(record, game.rules);
  atLine(record.line, () => Object.assign(game, { names }));
  finishDeal(game, record);
  record.take("resigned", (text) => game._close("resigned", writtenNumber(text)));
  record.take("finished", (text) => isTrue(text) && game._close("finished", true));
  return game;
}

function readMatch(record: WholeRecord): Match {
  const rules = record.need("rules", parseRules);
  const [seed, names] = [record.take("seed", seedIn), namesIn(record, rules)];
  let match: Match | undefined;
  for (const section of record.deals) {
    const [dealer, leader] = ["dealer", "leader"].map((key) => section.take(key, writtenNumber));
    const deck = section.need("deck", parseCards);
    atLine(section.line, () => match?.nextGame({ deck }));
    match ??= atLine(
      section.line,
      () => new Match(rules, { seed, dealer: dealer ?? rules.players - 1, deck, names }),
    );
    const { game } = match;
    if (dealer !== undefined && dealer !== game.dealer) {
      refuseAt(
        section.line,
        new Phrase("record.other_dealer", { dealer: game.dealer, seat: dealer }),
      );
    }
    if (leader !== undefined && !(rules._setup.allows_leader && leader === game.turn)) {
      refuseAt(section.line, new Phrase("record.other_leader", { turn: game.turn, seat: leader }));
    }
    finishDeal(game, section);
    section.refuseTheRest();
  }
  const whole = match ?? refuseAt(record.line, new Phrase("record.no_deal"));
  readTags(record, whole.tags);
  record.take("resigned", (text) => whole.resign(writtenNumber(text)));
  record.take("finished", (text) => isTrue(text) && whole.finish());
  checkScores(record, "totals", whole.totals());
  return whole;
}

function decoded(bytes: Uint8Array, encoding = "utf-8"): string {
  const marked = { 65534: "utf-16le", 65279: "utf-16be" }[(bytes[0] << 8) | bytes[1]];
  checkLength(bytes.length / 4); // A character takes at most four bytes.
  try {
    return new TextDecoder(marked ?? encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    const key = error instanceof RangeError ? "record.unknown_encoding" : "record.wrong_encoding";
    throw new NotationError(new Phrase(key, { text: brief(encoding) }));
  }
}

/** Read one record. An error names the line, and for a bad move the move and the reason.
 *
 * Bytes are read as UTF-8, or as UTF-16 with its mark, unless `encoding` names another. */
export function loads(
  text: string | Uint8Array,
  options: { encoding?: string } = {},
): Game | Match {
  expect(
    typeof text === "string" || text instanceof Uint8Array,
    "a record",
    "a string or a Uint8Array",
    text,
  );
  const { encoding } = settings(options, ["encoding"]);
  const record = splitRecord(typeof text === "string" ? text : decoded(text, encoding));
  const found = record.isMatch ? readMatch(record) : readGame(record);
  record.refuseTheRest();
  return found;
}
