import { expect } from "../base/arguments.js";
import { dealt } from "../engine/dealing.js";
import { Game } from "../engine/game.js";
import { Match } from "../engine/match.js";
import type { Endings } from "../engine/position.js";
import { UNCLEAR, UNPRINTABLE } from "../generated/languages.js";
import { checkLength, checkMoveCount } from "./fields.js";
import { checkTag } from "./tags.js";

const LINE_WIDTH = 88;

function field(key: string, words: readonly unknown[]): string {
  const lines = [`${key}:`];
  for (const word of words) {
    const longer = `${lines.at(-1)} ${word}`;
    if (longer.length <= LINE_WIDTH) lines[lines.length - 1] = longer;
    else lines.push(`  ${word}`);
  }
  return lines.join("\n");
}

/** A JSON string in which letters of any script stay readable, and all else is escaped. */
function quoted(text: string): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(new RegExp(`${UNPRINTABLE}|${UNCLEAR}`, "gu"), escaped);
}

function nameLines(names: readonly string[] | null): string[] {
  return (names ?? []).map((name, seat) => `name ${seat}: ${quoted(name)}`);
}

function tagLines(tags: Map<string, string>): string[] {
  return [...tags].map(([name, value]) => {
    checkTag(name, value, tags.size);
    return `tag ${/^[\w-]+$/.test(name) ? name : quoted(name)}: ${quoted(value)}`;
  });
}

function endingLines({ _endings }: Game, ...ways: (keyof Endings)[]): string[] {
  return ways.flatMap((way) => (way in _endings ? [`${way}: ${_endings[way]}`] : []));
}

function startLines(game: Game, inMatch: boolean): string[] {
  const { _start, rules, dealer } = game;
  const { position, deck, appointed } = _start;
  if (!deck) return [`position: ${position.line()}`];
  // A match's rules appoint the leader, so there only a surprise is worth a line.
  const named =
    appointed && (!inMatch || dealt(rules, { deck, dealer }).position.line() !== position.line());
  return [
    `dealer: ${dealer}`,
    ...(named ? [`leader: ${position.facts.turn}`] : []),
    field("deck", deck),
  ];
}

function dealLines(game: Game, inMatch = false): string[] {
  checkMoveCount(game._steps.length);
  // A move made off turn starts with its seat.
  const moves = game._steps.map(({ seat, move }, made) =>
    seat === game._before(made).facts.turn ? move : `${seat}>${move}`,
  );
  const result = field("result", game.isOver() ? game.scores() : ["*"]);
  return [
    ...tagLines(game.tags),
    ...startLines(game, inMatch),
    field("moves", moves),
    ...endingLines(game, "conceded"),
    result,
  ];
}

function gameLines(game: Game): string[] {
  const rules = game.deck ? [`rules: ${game.rules}`] : [];
  return [
    ...rules,
    ...nameLines(game.names),
    ...dealLines(game),
    ...endingLines(game, "resigned", "finished"),
  ];
}

function matchLines(match: Match): string[] {
  return [
    `rules: ${match.rules}`,
    ...(match.seed === null ? [] : [`seed: ${match.seed}`]),
    ...nameLines(match.names),
    ...tagLines(match.tags),
    ...match.games().flatMap((game, index) => ["", `game ${index + 1}`, ...dealLines(game, true)]),
    "",
    ...endingLines(match.game, "resigned", "finished"),
    field("totals", match.totals()),
  ];
}

/** The record of a game or a match, finished or not, as Python writes it. It holds every hidden card. */
export function dumps(record: Game | Match): string {
  expect(
    record instanceof Game || record instanceof Match,
    "a record",
    "a game or a match",
    record,
  );
  const [kind, lines] =
    record instanceof Match ? ["match", matchLines(record)] : ["game", gameLines(record)];
  // It names the oldest format that can hold it, so that older releases read all that they can.
  const newer =
    kind === "game" ? /^(tag |conceded|finished|resigned)/ : /^(tag |conceded|finished)/;
  const version = lines.some((line) => newer.test(line)) ? 2 : 1;
  const text = `kozyr ${kind} ${version}\n${lines.join("\n")}\n`;
  checkLength(text.length);
  return text;
}
