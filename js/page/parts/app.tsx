// The whole page, drawn from the room.

import { DostKazigiRules, DurakRules, PistiRules } from "kozyr";
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Message, Room } from "../state/room.js";
import { chooseFile } from "../state/storage.js";
import { guard } from "../touch.js";
import type { Key } from "../words.js";
import { Announcer } from "./announcer.js";
import { Dialog } from "./dialog.js";
import { Felt } from "./felt.js";
import { Field, LanguageChoice, Switch } from "./fields.js";
import { Panels } from "./panels.js";
import { Review } from "./review.js";
import { Scene } from "./scene.js";
import { Setup } from "./setup.js";

/** Which deal this is, and when the match ends. */
function progress({ view: { rules }, frame, words }: Scene): string {
  const number = frame.match.game_number;
  if (rules instanceof PistiRules) return words.say("dealTo", { number, target: rules.target });
  const count =
    (rules instanceof DurakRules && rules.games) ||
    (rules instanceof DostKazigiRules && rules.hands);
  return count ? words.say("dealOf", { number, count }) : words.say("dealNumber", { number });
}

/** On a narrow screen the buttons are a menu. */
function Header({ room, scene }: { room: Room; scene?: Scene }) {
  const [{ words }, [open, setOpen]] = [room, useState(false)];
  const close = () => {
    if (open) guard(document.querySelector("main") as Element);
    setOpen(false);
  };
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent) => key === "Escape" && close();
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  const button = (key: Key, act: () => void) => (
    <button
      type="button"
      onClick={() => {
        close();
        act();
      }}
    >
      {words.say(key)}
    </button>
  );
  return (
    <header>
      <h1>
        kozyr <span>{scene?.view.rules.title(words.language)}</span>
      </h1>
      <p class="progress">{scene && progress(scene)}</p>
      <button
        type="button"
        class="menu"
        aria-expanded={open}
        onClick={() => (open ? close() : setOpen(true))}
      >
        {words.say("menu")}
      </button>
      <nav>
        {button("newMatch", () => room.set({ inSetup: true }))}
        {button("save", () => room.download())}
        {button("load", () => chooseFile((file) => room.load(file)))}
        <LanguageChoice room={room} />
        <Field label={words.say("quick")}>
          <Switch
            name="quick"
            value={String(room.quick)}
            set={(text) => room.setQuick(text === "true")}
          />
        </Field>
      </nav>
    </header>
  );
}

function Question({ room, message }: { room: Room; message: Message }) {
  const [{ words }, { title, text, action, act }] = [room, message];
  const close = () => room.set({ message: undefined });
  const buttons = action && (
    <>
      <button type="button" onClick={close}>
        {words.say("cancel")}
      </button>
      <button
        type="button"
        class="move"
        onClick={() => {
          close();
          act?.();
        }}
      >
        {words.say(action)}
      </button>
    </>
  );
  return (
    <Dialog alert words={words} title={words.say(title)} close={close} buttons={buttons}>
      {text(words).map((line) => (
        <p key={line}>{line}</p>
      ))}
    </Dialog>
  );
}

function App({ room }: { room: Room }) {
  const { sitting, words, message } = room;
  const [scene, review] = [sitting && new Scene(sitting, words), sitting?.extras.review];
  return (
    <>
      <Header room={room} scene={scene} />
      <main>
        {scene && <Felt key={room.starts} scene={scene} room={room} />}
        <div id="panels">
          {!room.canStore && <p class="panel refused">{words.say("notStored")}</p>}
          {scene && <Panels scene={scene} />}
        </div>
      </main>
      <Announcer scene={scene} />
      {scene && review !== undefined && <Review scene={scene} review={review} />}
      {room.inSetup && <Setup room={room} />}
      {message && <Question room={room} message={message} />}
    </>
  );
}

export function start(page: HTMLElement): void {
  const room: Room = new Room(() => {
    document.documentElement.lang = room.words.language;
    render(<App room={room} />, page);
  });
  room.open();
}
