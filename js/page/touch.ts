// A tap must reach only the control that the person saw when they aimed it.

/** Longer than the gap in a double tap, and about the time that people take to react. */
export const SETTLE_MS = 350;
/** A touch's click comes a little after the finger lifts. */
const CLICK_MS = 50;

const fingers = new Set<number>();
let liftedAt = -Infinity;
const guards = new WeakMap<Element, symbol>();

addEventListener("pointerdown", ({ pointerId, button, target }) => {
  if (!button && (target as Element).closest("#felt")) fingers.add(pointerId);
});
for (const type of ["pointerup", "pointercancel"] as const)
  addEventListener(type, ({ pointerId }) => {
    if (fingers.delete(pointerId)) liftedAt = performance.now();
  });
for (const type of ["blur", "contextmenu"]) addEventListener(type, () => fingers.clear());

// The focus moves on with the play, so the second press of a key would reach another control.
let [lastPress, isRepeat] = [-Infinity, false];
addEventListener("keydown", ({ key, repeat, target, timeStamp }) => {
  const presses = ["Enter", " "].includes(key) && !(target as Element).matches("input, select");
  isRepeat = presses && (repeat || timeStamp - lastPress < SETTLE_MS);
  lastPress = presses ? timeStamp : -Infinity;
});
addEventListener("keyup", () =>
  setTimeout(() => {
    isRepeat = false;
  }),
);
addEventListener(
  "click",
  (event) => {
    if (!isRepeat) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/** Wait so long, and then until no finger is on the table. */
export async function untouchedAfter(ms: number): Promise<void> {
  const sleep = (time: number) => new Promise((wake) => setTimeout(wake, time));
  await sleep(ms);
  while (fingers.size || performance.now() < liftedAt + CLICK_MS) await sleep(CLICK_MS);
}

/** For a moment, an element that has just appeared or moved takes no tap. */
export async function guard(element: Element): Promise<void> {
  const own = Symbol();
  guards.set(element, own);
  element.toggleAttribute("data-settling", true);
  await untouchedAfter(SETTLE_MS);
  if (guards.get(element) === own) element.removeAttribute("data-settling");
}
