// The classes of Dost Kazığı.

import type { Seed } from "../base/arguments.js";
import type { Deal } from "../engine/dealing.js";
import { Game } from "../engine/game.js";
import { register } from "../engine/kind.js";
import { rulesOf } from "../engine/rules.js";
import { type OwnFacts, withFacts } from "../engine/state.js";
import { View } from "../engine/view.js";
import { DOST_KAZIGI, type DostKazigiOptions } from "../generated/declared.js";
import type { DostKazigiViewDict } from "../generated/dicts.js";

type Facts = OwnFacts<DostKazigiViewDict> & { readonly rules: DostKazigiRules };
type OfRules = { deal(seed?: Seed | null): DostKazigi };
type OfView = { sample(seed?: Seed | null): DostKazigi; toDict(): DostKazigiViewDict };
type OfGame = { view(seat: number | null): DostKazigiView };

const { name } = DOST_KAZIGI;

export class DostKazigiRules extends rulesOf<DostKazigiOptions, OfRules>(name) {}

export class DostKazigiView extends withFacts<OfView & Facts & View>(View, name) {}

export class DostKazigi extends withFacts<OfGame & Facts & Game>(Game, name) {
  constructor(rules?: DostKazigiRules, deal?: Omit<Deal, "leader">) {
    super(DostKazigiRules, rules, deal);
  }
}

register({
  declared: DOST_KAZIGI,
  Rules: DostKazigiRules,
  Game: DostKazigi,
  View: DostKazigiView,
  moveExamples: ["7d", "7d:table-1", "7c:1-2"],
});
