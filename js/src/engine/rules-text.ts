// Reading rules from one line.

import { bare, brief } from "../base/arguments.js";
import { RulesError } from "../base/errors.js";
import { listed, messageIn, Phrase } from "../base/wording.js";
import { LANGUAGES } from "../generated/languages.js";
import { KINDS, type Kind } from "./kind.js";
import { camel, checkOption, type OptionValue, readOption, writeValue } from "./options.js";
import type { Rules } from "./rules.js";

function kindsByTitle(): Map<string, Kind> {
  const titles = (kind: Kind) => [kind.declared.name, ...Object.keys(kind.declared.presets)];
  return new Map([...KINDS.values()].flatMap((kind) => titles(kind).map((title) => [title, kind])));
}

/** The games and their presets: all that a rules line may start with. */
export function titles(): string[] {
  return [...kindsByTitle().keys()];
}

/** Without accents, letter case, spaces and hyphens. */
function folded(text: string): string {
  return text
    .normalize("NFD")
    .toLowerCase()
    .replaceAll("ı", "i")
    .replace(/[\p{M}\s_-]/gu, "");
}

function titleWritten(words: string[]): string | undefined {
  const spellings = (title: string) =>
    Object.values(LANGUAGES).flatMap((language) => [
      title,
      messageIn(language, `title.${title}`) ?? title,
      ...(language.games[title] ?? []),
    ]);
  const text = folded(words.join(""));
  return titles().find((title) => spellings(title).some((spelling) => folded(spelling) === text));
}

/** Take the title from the front of `words`. A preset may come with its game's name. */
function takeTitle(words: string[]): string {
  const [known, named] = [kindsByTitle(), [] as string[]];
  if (known.has(words[0]) && (words[1] ?? "=").includes("=")) return words.splice(0, 1)[0];
  const titleOf = (length: number) => titleWritten(words.slice(0, length));
  while (named.length < 3) {
    const length = [4, 3, 2, 1].find((most) => most <= words.length && titleOf(most));
    if (!length) break;
    named.push(titleOf(length) as string);
    words.splice(0, length);
  }
  if (!named.length) {
    throw new RulesError(
      new Phrase("rules.unknown_game", { text: brief(words[0] ?? ""), known: titles() }),
    );
  }
  const presets = named.filter((title) => !KINDS.has(title));
  if (presets.length > 1 || named.some((title) => known.get(title) !== known.get(named[0]))) {
    throw new RulesError(new Phrase("rules.two_games", { games: listed("and", named) }));
  }
  return presets[0] ?? named[0];
}

/** Read a line such as `durak players=3 transfer=true`, as `String(rules)` writes it. */
export function parseRules(text: string): Rules {
  const words = bare(text, "rules text")
    .replace(/\s+/g, " ")
    .replace(/ ?([=,:]) ?/g, "$1")
    .split(" ");
  const game = takeTitle(words);
  const kind = kindsByTitle().get(game) as Kind;
  const [preset, values] = [kind.declared.presets[game] ?? {}, {} as Record<string, OptionValue>];
  for (const setting of words) {
    const [key, written] = setting.split(/=(.*)/);
    const name = key.toLowerCase().replaceAll("-", "_");
    const option = kind.declared.options.find((declared) => declared.name === name);
    if (!option) {
      const known = kind.declared.options.map((declared) => declared.name);
      const details = { game: kind.declared.name, text: brief(name), known };
      throw new RulesError(new Phrase("rules.unknown_option", details));
    }
    if (written === undefined) throw new RulesError(new Phrase("rules.no_value", { name }));
    if (name in values) throw new RulesError(new Phrase("rules.twice", { name }));
    values[name] = readOption(option, written);
    if (
      name in preset &&
      writeValue(checkOption(option, preset[name])) !== writeValue(values[name])
    ) {
      throw new RulesError(new Phrase("rules.contradicts", { text: setting, game }));
    }
  }
  const options = Object.entries({ ...preset, ...values }).map(([name, value]) => [
    camel(name),
    value,
  ]);
  return new kind.Rules(Object.fromEntries(options) as never);
}
