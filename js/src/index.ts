// The rules. The solver, the expert and the coach are in "kozyr/search", which is much larger.

export type { Seed } from "./base/arguments.js";
export {
  type Card,
  type Cards,
  cardName,
  cardSymbol,
  parseCard,
  parseCards,
} from "./base/cards.js";
export {
  IllegalMoveError,
  KozyrError,
  NotationError,
  NothingToUndoError,
  PositionError,
  RulesError,
} from "./base/errors.js";
export { type PlayoutResult, perft, playouts } from "./engine/counting.js";
export type { Deal } from "./engine/dealing.js";
export { Game } from "./engine/game.js";
export { Match, type MatchSettings } from "./engine/match.js";
export { Move, type MoveLike } from "./engine/moves.js";
export { describe } from "./engine/narration.js";
export { fromText } from "./engine/position-text.js";
export { Rules } from "./engine/rules.js";
export { parseRules, titles } from "./engine/rules-text.js";
export { View } from "./engine/view.js";
export { viewFromDict, viewFromText } from "./engine/view-dict.js";
export { DostKazigi, DostKazigiRules, DostKazigiView } from "./games/dost-kazigi.js";
export { Durak, DurakRules, DurakView } from "./games/durak.js";
export { Pisti, PistiRules, PistiView } from "./games/pisti.js";
export {
  type DostKazigiOptions,
  type DurakOptions,
  type PistiOptions,
  VERSION,
} from "./generated/declared.js";
export type {
  DostKazigiViewDict,
  DurakViewDict,
  Event,
  MatchDict,
  MoveDict,
  OptionDict,
  PistiViewDict,
  ScoreLine,
  Update,
  ViewDict,
} from "./generated/dicts.js";
export { loads } from "./records/reading.js";
export { dumps } from "./records/writing.js";
export { type DealSeen, Tracker } from "./tracking/tracker.js";
