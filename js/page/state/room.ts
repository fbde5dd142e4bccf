// All that the page holds: the settings, the match and the open question. Tabs share it by storage.

import { dumps, loads, type Match } from "kozyr";
import { chosenWords, type Key, Words } from "../words.js";
import { asMatch, missingLine, nameBots } from "./records.js";
import { type Host, Sitting } from "./sitting.js";
import { download, keep, recall, textOf } from "./storage.js";

/** A tab that follows another leaves the bots to it for so long. */
const FOLLOW_MS = 4000;

export interface Message {
  title: Key;
  text: (words: Words) => string[];
  /** With these it is a question, which can be cancelled. */
  action?: Key;
  act?: () => void;
}

export class Room implements Host {
  words = chosenWords();
  quick = recall("quick") === "true";
  sitting?: Sitting;
  message?: Message;
  inSetup = false;
  canStore = true;
  /** How many matches have been started or loaded in this tab. */
  starts = 0;
  /** The stored record, as this tab last saw it. */
  #stored: string | null = null;

  constructor(readonly draw: () => void) {}

  open(): void {
    this.#follow(0);
    this.inSetup = !this.sitting;
    addEventListener("storage", () => this.#catchUp());
    // A tab that was frozen has missed those events.
    addEventListener("visibilitychange", () => this.#catchUp());
    this.draw();
  }

  set(changes: Partial<Pick<Room, "inSetup" | "message">>): void {
    Object.assign(this, changes);
    this.draw();
  }

  setLanguage(code: string): void {
    keep("language", code);
    this.#speak(new Words(code));
  }

  setQuick(quick: boolean): void {
    keep("quick", String(quick));
    this.quick = quick;
    this.draw();
  }

  save(): void {
    if (this.#follow(FOLLOW_MS)) this.draw();
    else this.#store();
  }

  download(): void {
    const match = this.sitting?.match;
    if (match) download(`${match.rules.name}.txt`, dumps(match));
  }

  /** Sit down to a match, after a question if something might be lost. */
  start(match: Match, action: Key = "start", missing?: string): void {
    this.#follow(FOLLOW_MS);
    const running = !!this.sitting && !this.sitting.match.isOver();
    const act = () => {
      this.#sit(match, 0);
      this.#store();
      this.starts++;
      this.set({ inSetup: false });
    };
    const stop = { line: missing ?? "", deal: match.toDict().game_number, count: match.game.ply };
    const text = (words: Words) => [
      ...(missing ? [words.say("cutOff", stop)] : []),
      ...(running ? [words.say("replaceText")] : []),
    ];
    if (!running && !missing) act();
    else this.set({ message: { title: missing ? "cutOffTitle" : "replace", text, action, act } });
  }

  async load(file: Blob): Promise<void> {
    const fail = (cause: (words: Words) => string) =>
      this.set({ message: { title: "notLoaded", text: (words) => [cause(words)] } });
    try {
      const record = loads(new Uint8Array(await file.arrayBuffer()));
      const match = asMatch(record);
      if (match) this.start(match, "load", missingLine(await textOf(file), record));
      else fail((words) => words.say("notMatch"));
    } catch (error) {
      fail((words) => words.error(error));
    }
  }

  askToEnd(): void {
    const act = () => this.sitting?.endMatch();
    const text = (words: Words) => [words.say("endText")];
    this.set({ message: { title: "endTitle", text, action: "endMatch", act } });
  }

  #speak(words: Words): void {
    this.words = words;
    if (this.sitting) nameBots(this.sitting.match, words);
    this.draw();
  }

  #sit(match: Match, delay: number): void {
    this.sitting?.stop();
    nameBots(match, this.words);
    this.sitting = new Sitting(match, this);
    this.sitting.resume(delay);
  }

  #store(): void {
    this.canStore = keep("match", dumps((this.sitting as Sitting).match));
    this.#stored = recall("match");
  }

  #catchUp(): void {
    this.#follow(FOLLOW_MS);
    if (recall("quick")) this.quick = recall("quick") === "true";
    this.#speak(recall("language") ? chosenWords() : this.words);
  }

  /** Take up the stored match if it is not the one that this tab knows, and say if so. */
  #follow(delay: number): boolean {
    const text = recall("match");
    if (text === null || text === this.#stored) return false;
    this.#stored = text;
    try {
      this.#sit(loads(text) as Match, delay);
      if (this.message?.title === "endTitle") this.message = undefined;
      return true;
    } catch (error) {
      const act = () => download("kozyr.txt", text);
      this.message = {
        title: "damaged",
        text: (words) => [words.error(error)],
        action: "save",
        act,
      };
      return false;
    }
  }
}
