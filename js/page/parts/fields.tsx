// The controls of a form.

import type { OptionDict } from "kozyr";
import type { ComponentChildren } from "preact";
import { valuesOf } from "../state/choices.js";
import type { Room } from "../state/room.js";
import { LANGUAGES } from "../words.js";

interface Answer {
  name: string;
  value: string;
  set: (value: string) => void;
  "aria-label"?: string;
  "aria-invalid"?: boolean;
  "aria-describedby"?: string;
}

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child.
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function Select({ values, set, ...rest }: Answer & { values: [string, string][] }) {
  return (
    <select {...rest} onChange={({ currentTarget }) => set(currentTarget.value)}>
      {values.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Switch({ value, set, ...rest }: Answer) {
  return (
    <input
      {...rest}
      type="checkbox"
      checked={value === "true"}
      onChange={({ currentTarget }) => set(String(currentTarget.checked))}
    />
  );
}

export function OptionControl({ option, ...answer }: Answer & { option: OptionDict }) {
  const [values, { set, ...rest }] = [valuesOf(option), answer];
  if (option.type === "bool") return <Switch {...answer} />;
  if (values) return <Select {...answer} values={values} />;
  return (
    <input
      {...rest}
      inputmode={option.type === "int" ? "numeric" : "text"}
      onInput={({ currentTarget }) => set(currentTarget.value)}
    />
  );
}

export function LanguageChoice({ room }: { room: Room }) {
  return (
    <Select
      name="language"
      aria-label={room.words.say("language")}
      values={Object.entries(LANGUAGES).map(([code, { name }]) => [code, name])}
      value={room.words.language}
      set={(code) => room.setLanguage(code)}
    />
  );
}
