// The classes of Pişti.

import type { Seed } from "../base/arguments.js";
import type { Deal } from "../engine/dealing.js";
import { Game } from "../engine/game.js";
import { register } from "../engine/kind.js";
import { rulesOf } from "../engine/rules.js";
import { type OwnFacts, withFacts } from "../engine/state.js";
import { View } from "../engine/view.js";
import { PISTI, type PistiOptions } from "../generated/declared.js";
import type { PistiViewDict } from "../generated/dicts.js";

type Facts = OwnFacts<PistiViewDict> & { readonly rules: PistiRules };
type OfRules = { deal(seed?: Seed | null): Pisti };
type OfView = { sample(seed?: Seed | null): Pisti; toDict(): PistiViewDict };
type OfGame = { view(seat: number | null): PistiView };

/** The options of Pişti. `teams` is on when four play, unless it is given. */
export class PistiRules extends rulesOf<PistiOptions, OfRules>(PISTI.name) {}

export class PistiView extends withFacts<OfView & Facts & View>(View, PISTI.name) {}

export class Pisti extends withFacts<OfGame & Facts & Game>(Game, PISTI.name) {
  constructor(rules?: PistiRules, deal?: Omit<Deal, "leader">) {
    super(PistiRules, rules, deal);
  }
}

register({
  declared: PISTI,
  Rules: PistiRules,
  Game: Pisti,
  View: PistiView,
  moveExamples: ["7h", "bluff:7h", "believe", "challenge"],
});
