import { brief, expect, isObject, type Seed } from "../base/arguments.js";
import { languageOf, RulesError } from "../base/errors.js";
import { Phrase, Wording } from "../base/wording.js";
import { CONFLICTS, NONE, RULES_WORDS } from "../generated/declared.js";
import type { OptionDict } from "../generated/dicts.js";
import { core } from "./core.js";
import type { Deal, Start } from "./dealing.js";
import type { Game } from "./game.js";
import { KINDS, type Kind } from "./kind.js";
import { type Move, type MoveLike, type MoveTable, moveOf, tableOf } from "./moves.js";
import {
  camel,
  checkOption,
  defaultOf,
  describeOption,
  type OptionValue,
  type PointTable,
  pointsByCard,
  wordOf,
  writeValue,
} from "./options.js";
import { emptyPosition } from "./position.js";

interface Setup {
  deck_size: number;
  num_actions: number;
  high_score_wins: boolean;
  allows_leader: boolean;
  num_features: number;
  sides: number[][];
}

/** A game's options, which never change. `String(rules)` gives them on one line. */
export abstract class Rules<Options extends object = object> {
  declare readonly players: number;
  declare readonly teams: boolean;
  /** @internal */ readonly _kind: Kind;
  /** @internal The options by their Python names. */ readonly _values: Record<
    string,
    OptionValue
  > = {};
  /** @internal */ readonly _words = new Int32Array(RULES_WORDS);
  /** @internal */ readonly _matchWords: BigInt64Array;
  /** @internal The position that every deal starts from. */ readonly _blank = emptyPosition();
  /** @internal */ readonly _setup: Setup;
  readonly #changes: Record<string, OptionValue> = {};
  readonly #line: string;

  /** @internal */
  constructor(name: string, given: Partial<Options>) {
    this._kind = KINDS.get(name) as Kind;
    const { options, number } = this._kind.declared;
    expect(isObject(given), "options", "an object", given);
    const known = options.map((option) => camel(option.name));
    for (const text of Object.keys(given).filter((key) => !known.includes(key))) {
      throw new RulesError(
        new Phrase("rules.unknown_option", { game: name, text: brief(text), known }),
      );
    }
    const [line, ofMatch] = [[name], [] as bigint[]];
    for (const option of options) {
      const [key, usual] = [camel(option.name), defaultOf(option, this._values)];
      const { [key]: chosen = usual } = given as Record<string, unknown>;
      const value = checkOption(option, chosen);
      this._values[option.name] = value;
      Object.defineProperty(this, key, { value, enumerable: true });
      if (writeValue(value) !== writeValue(usual)) {
        this.#changes[key] = value;
        line.push(`${option.name}=${writeValue(value)}`);
      }
      if (option.word === null) ofMatch.push(BigInt(wordOf(option, value) ?? 0));
      else if (option.type !== "points") this._words[option.word] = wordOf(option, value) ?? NONE;
      else
        new Uint8Array(this._words.buffer).set(pointsByCard(value as PointTable), 4 * option.word);
    }
    [this._words[0], this._matchWords, this.#line] = [
      number,
      BigInt64Array.from(ofMatch),
      line.join(" "),
    ];
    const conflict = core.change("wasm_rules", this._blank, this._words);
    if (conflict) {
      const details = {
        ...this._values,
        tables: new Phrase("teams.four"),
        ...this._kind.conflictDetails?.(this),
      };
      throw new RulesError(new Phrase(`conflict.${CONFLICTS[conflict]}`, details));
    }
    this._setup = core.items().dict();
    Object.freeze(this);
  }

  /** @internal */
  get _moves(): MoveTable {
    return tableOf(this._kind);
  }

  /** The game's name, as a rules line starts with it. */
  get name(): string {
    return this._kind.declared.name;
  }

  /** Every move that these rules can allow has an id below this. */
  get numActions(): number {
    return this._setup.num_actions;
  }

  /** The seats of each side: two teams, or each seat alone. */
  get sides(): number[][] {
    return this._setup.sides.map((seats) => [...seats]);
  }

  /** The game's name for people, in "en", "ru" or "tr". */
  title(language = "en"): string {
    return new Wording(languageOf(language)).say(`title.${this.name}`);
  }

  options(): Options {
    return Object.fromEntries(
      Object.entries(this._values).map(([k, v]) => [camel(k), v]),
    ) as Options;
  }

  /** Each option's `name` in a rules line, `label`, `default`, `type` and range, for a form. */
  describeOptions(language = "en"): OptionDict[] {
    const wording = new Wording(languageOf(language));
    return this._kind.declared.options.map((option) => describeOption(option, wording));
  }

  /** These rules with some options changed. */
  replace(options: Partial<Options>): this {
    expect(isObject(options), "options", "an object", options);
    return new this._kind.Rules({ ...this.#changes, ...options } as never) as this;
  }

  /** The `Move` for an action id or a text, whether or not it is legal anywhere. */
  move(move: MoveLike): Move {
    return moveOf(this._kind, move);
  }

  /** Start a game. A seed gives the same deal as in Python. */
  deal(seed?: Seed | null): Game {
    return this._game({ seed });
  }

  /** @internal */
  _game(deal: Deal | Start): Game {
    return new this._kind.Game(this as never, deal as never);
  }

  toString(): string {
    return this.#line;
  }

  toJSON(): string {
    return this.#line;
  }
}

/** The base of one game's rules, with a property for each option. */
export function rulesOf<Options extends object, Narrowed>(game: string) {
  abstract class OwnRules extends Rules<Options> {
    constructor(options: Partial<Options> = {}) {
      super(game, options);
    }
  }
  type Instance = Narrowed & Rules<Options> & Readonly<Options>;
  return OwnRules as unknown as abstract new (
    options?: Partial<Options>,
  ) => Instance;
}
