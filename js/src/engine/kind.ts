// What each game adds to the shared layer: its classes, and a few words for messages.

import type { Game } from "./game.js";
import type { Declaration } from "./options.js";
import type { Rules } from "./rules.js";
import type { View } from "./view.js";

export interface Kind {
  declared: Declaration;
  Rules: new (options?: never) => Rules;
  Game: new (rules: never, start?: never) => Game;
  View: new (...parts: never[]) => View;
  moveExamples: string[];
  conflictDetails?(rules: Rules): Record<string, unknown>;
}

export const KINDS = new Map<string, Kind>();

export function register(kind: Kind): void {
  KINDS.set(kind.declared.name, kind);
}
