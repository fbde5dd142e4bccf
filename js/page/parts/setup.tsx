// The form for a new match. It is made from the package's descriptions of the options.

import { Match, type OptionDict, parseRules, RulesError, titles } from "kozyr";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import {
  answerFor,
  type Choices,
  lastChoices,
  remember,
  settingsOf,
  wordFor,
} from "../state/choices.js";
import type { Room } from "../state/room.js";
import { LEVELS } from "../state/sitting.js";
import { chooseFile } from "../state/storage.js";
import type { Key, Words } from "../words.js";
import { Dialog } from "./dialog.js";
import { Field, LanguageChoice, OptionControl, Select } from "./fields.js";

const GAMES = ["durak", "pisti", "dost-kazigi"];
const MAIN_OPTIONS = ["players", "games", "target", "hands"];

/** The options at fault. The text is shown at the first. */
interface Problem {
  options: string[];
  text: (words: Words) => string;
}

function matchFor(choices: Choices, words: Words): Match | Problem {
  const preset = parseRules(choices.title);
  const given = { ...settingsOf(preset), ...choices.changes };
  const line = [preset.name];
  for (const option of preset.describeOptions().filter(({ name }) => name in given)) {
    const word = wordFor(option, given[option.name]);
    const key = option.type === "points" ? "form.points" : "form.number";
    if (!word) return { options: [option.name], text: (words) => words.say(key) };
    line.push(`${option.name}=${word}`);
  }
  try {
    const rules = parseRules(line.join(" "));
    const names = Array.from({ length: rules.players }, (_, number) =>
      number ? words.say("bot", { number }) : choices.name.trim(),
    );
    const match = new Match(rules, { names });
    match.tags.set("level", choices.level);
    return match;
  } catch (error) {
    const options = error instanceof RulesError ? error.options : [];
    return { options, text: (words) => words.error(error) };
  }
}

function presetsOf(game: string, words: Words): [string, string][] {
  const own = titles().filter((title) => parseRules(title).name === game);
  const distinct = own.filter((title) => title === game || String(parseRules(title)) !== game);
  return distinct.map((title) => {
    const key = `preset.${title}`;
    return [title, words.has(key) ? words.say(key) : title];
  });
}

export function Setup({ room }: { room: Room }) {
  const [{ words }, form] = [room, useRef<HTMLFormElement>(null)];
  const [choices, setChoices] = useState(lastChoices);
  const [problem, setProblem] = useState<Problem>();
  const rules = parseRules(choices.title);
  const [options, presets] = [rules.describeOptions(words.language), presetsOf(rules.name, words)];
  const close = room.sitting && (() => room.set({ inSetup: false }));

  useLayoutEffect(() => {
    const message = form.current?.querySelector("#problem");
    message?.closest("details")?.setAttribute("open", "");
    message?.previousElementSibling?.querySelector<HTMLElement>("input, select")?.focus();
    message?.scrollIntoView({ block: "nearest" });
  }, [problem]);

  const choose = (some: Partial<Choices>) => {
    setChoices({ ...choices, ...some });
    remember({ ...choices, ...some });
    setProblem(undefined);
  };
  const choosePreset = (title: string) => {
    const main = Object.entries(choices.changes).filter(([name]) => MAIN_OPTIONS.includes(name));
    choose({ title, changes: Object.fromEntries(main) });
  };
  const submit = (event: Event) => {
    event.preventDefault();
    const made = matchFor(choices, words);
    if (made instanceof Match) room.start(made);
    else setProblem(made);
  };

  const message = problem && (
    <p id="problem" class="refused" role="alert">
      {problem.text(words)}
    </p>
  );
  const field = (option: OptionDict) => {
    const { name, label } = option;
    const atFault = !!problem?.options.includes(name);
    return (
      <div key={name}>
        <Field label={label}>
          <OptionControl
            option={option}
            name={name}
            value={answerFor(option, choices)}
            set={(text) => choose({ changes: { ...choices.changes, [name]: text } })}
            aria-invalid={atFault}
            aria-describedby={atFault ? "problem" : undefined}
          />
        </Field>
        {problem?.options[0] === name && message}
      </div>
    );
  };
  const buttons = (
    <>
      {close ? (
        <button type="button" onClick={close}>
          {words.say("cancel")}
        </button>
      ) : (
        <>
          <LanguageChoice room={room} />
          <button type="button" onClick={() => chooseFile((file) => room.load(file))}>
            {words.say("load")}
          </button>
        </>
      )}
      <button type="submit" form="setup" class="move">
        {words.say("start")}
      </button>
    </>
  );

  return (
    <Dialog words={words} title={words.say("newMatch")} close={close} buttons={buttons}>
      <form id="setup" ref={form} novalidate onSubmit={submit}>
        <fieldset class="games" aria-label={words.say("game")}>
          {GAMES.map((game) => (
            <label key={game}>
              <input
                type="radio"
                name="game"
                value={game}
                checked={rules.name === game}
                onChange={() =>
                  choose({ ...lastChoices(game), level: choices.level, name: choices.name })
                }
              />
              <strong>{parseRules(game).title(words.language)}</strong>
              <span>{words.say(`about.${game}` as Key)}</span>
            </label>
          ))}
        </fieldset>
        {presets.length > 1 && (
          <Field label={words.say("preset")}>
            <Select name="preset" values={presets} value={choices.title} set={choosePreset} />
          </Field>
        )}
        {options.filter(({ name }) => MAIN_OPTIONS.includes(name)).map(field)}
        <Field label={words.say("level")}>
          <Select
            name="level"
            values={LEVELS.map((level) => [level, words.say(`level.${level}` as Key)])}
            value={choices.level}
            set={(level) => choose({ level })}
          />
        </Field>
        <Field label={words.say("yourName")}>
          <input
            name="name"
            maxlength={24}
            autocomplete="nickname"
            value={choices.name}
            onInput={({ currentTarget }) => choose({ name: currentTarget.value })}
          />
        </Field>
        <details>
          <summary>{words.say("options")}</summary>
          {options.filter(({ name }) => !MAIN_OPTIONS.includes(name)).map(field)}
        </details>
        {!problem?.options.length && message}
      </form>
    </Dialog>
  );
}
