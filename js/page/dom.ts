// Making elements. Text only ever goes in as text, so a name cannot become markup.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | null | undefined>;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value || value === 0) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

/** `key` names it from one drawing to the next, so that it keeps the focus. */
export function button(key: string, label: Child, act: () => void, attributes: Attributes = {}) {
  const element = h("button", { type: "button", "data-key": key, ...attributes }, label);
  element.addEventListener("click", act);
  return element;
}

export function select(
  key: string,
  choices: [value: string, label: string][],
  chosen: string,
  choose: (value: string) => void,
): HTMLSelectElement {
  const options = choices.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  const element = h("select", { "data-key": key }, ...options);
  element.addEventListener("change", () => choose(element.value));
  return element;
}

/** Redraw, and give the focus back to the same control, or else to the first that fits `otherwise`. */
export function keepingFocus(draw: () => void, otherwise = ""): void {
  const key = document.activeElement?.getAttribute("data-key");
  draw();
  if (!key) return;
  const wanted = [
    `[data-key="${CSS.escape(key)}"]:enabled`,
    ...otherwise.split(",").filter(Boolean),
  ];
  const found = wanted.map((selector) => document.querySelector<HTMLElement>(selector));
  found.find(Boolean)?.focus({ preventScroll: true });
}

export function byId<Element extends HTMLElement = HTMLElement>(id: string): Element {
  return document.getElementById(id) as Element;
}
