// The classes of Durak.

import type { Seed } from "../base/arguments.js";
import { Phrase } from "../base/wording.js";
import type { Deal } from "../engine/dealing.js";
import { Game } from "../engine/game.js";
import { register } from "../engine/kind.js";
import { rulesOf } from "../engine/rules.js";
import { type OwnFacts, withFacts } from "../engine/state.js";
import { View } from "../engine/view.js";
import { DURAK, type DurakOptions } from "../generated/declared.js";
import type { DurakViewDict } from "../generated/dicts.js";

type Facts = OwnFacts<DurakViewDict> & { readonly rules: DurakRules };
type OfRules = { deal(seed?: Seed | null): Durak };
type OfView = { sample(seed?: Seed | null): Durak; toDict(): DurakViewDict };
type OfGame = { view(seat: number | null): DurakView };

/** The options of Durak. The defaults are Podkidnoy for two. */
export class DurakRules extends rulesOf<DurakOptions, OfRules>(DURAK.name) {}

export class DurakView extends withFacts<OfView & Facts & View>(View, DURAK.name) {}

export class Durak extends withFacts<OfGame & Facts & Game>(Game, DURAK.name) {
  constructor(rules?: DurakRules, deal?: Deal) {
    super(DurakRules, rules, deal);
  }
}

register({
  declared: DURAK,
  Rules: DurakRules,
  Game: Durak,
  View: DurakView,
  moveExamples: ["6c", "6c+6d", "beat:7s", "transfer:6d", "take", "pass"],

  conflictDetails(rules) {
    return {
      tables: new Phrase("teams.four_or_six"),
      dealt: (rules as DurakRules).handSize * rules.players,
    };
  },
});
