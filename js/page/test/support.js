// The tests use the page as a person does: by touch, mouse and keys, and at its usual pace.

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { dumps, loads, Match, parseRules } from "kozyr";

export { expect };

/** Every test fails on an error in the page, and on a request to another site. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    page.on("request", (asked) => asked.url().includes(baseURL) || faults.push(asked.url()));
    await use(page);
    expect(faults.filter((fault) => !fault.includes("net::ERR_"))).toEqual([]);
  },
});

export const card = (page, name) => page.locator(`.hand [data-card="${name}"]`);
export const field = (page, name) => page.locator(`dialog [name="${name}"]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const answer = (page, name) => page.getByRole("alertdialog").getByRole("button", { name });
export const status = (page) => page.locator(".status");
export const stored = async (page) =>
  loads(await page.evaluate(() => localStorage.getItem("kozyr-match")));

/** The first seeded random play of these rules that reaches a moment that fits. */
export function matchWhere(line, fits) {
  for (let seed = 0; ; seed++) {
    const match = new Match(parseRules(line), { seed });
    match.tags.set("level", "beginner");
    for (let { game } = match, n = seed; !game.isOver(); n = (n * 75 + 74) % 65537) {
      if (fits(game.view(0), game)) return match;
      const moves = game.legalMoves();
      game.push(moves[n % moves.length]);
    }
  }
}

/** A match of Pişti that is under way, with the person to move. */
export const running = () =>
  matchWhere("pisti players=2", (view) => view.turn === 0 && view.ply > 8);

export function after(game, move) {
  const copy = game.copy();
  copy.push(move);
  return copy;
}

/** A moment at which the person's move of this kind ends the deal. */
export function lastMoveOf(line, kind) {
  return matchWhere(line, (view, game) =>
    view.legalMoves().some((move) => move.kind === kind && after(game, move).isOver()),
  );
}

export async function open(page, match, settings = {}) {
  await page.goto("/");
  await page.evaluate(
    (items) => {
      for (const [name, text] of Object.entries(items)) localStorage.setItem(`kozyr-${name}`, text);
    },
    { match: dumps(match), ...settings },
  );
  await page.reload();
  await expect(status(page)).toBeVisible();
  await expect(page.locator("[data-settling]")).toHaveCount(0);
}

export async function fromMenu(page, name) {
  await button(page, "Menu").tap();
  await page.locator("nav").getByRole("button", { name }).tap();
}

export async function load(page, buffer) {
  const inForm = page.locator("dialog").getByRole("button", { name: "Load" });
  await inForm.or(status(page)).filter({ visible: true }).first().waitFor();
  const choosing = page.waitForEvent("filechooser");
  await ((await inForm.count()) ? inForm.tap() : fromMenu(page, "Load"));
  const chooser = await choosing;
  await chooser.setFiles({
    name: "match.txt",
    mimeType: "text/plain",
    buffer: Buffer.from(buffer),
  });
}

/** Two touches of one spot, 120 ms apart however slow the page is to answer the first. */
export async function doubleTap(page, target, options = {}) {
  await target.tap({ trial: true, ...options });
  const { x, y, width, height } = await target.boundingBox();
  const session = await page.context().newCDPSession(page);
  const touchPoints = [{ x: x + width / 3, y: y + height / 2 }];
  const touch = () => [
    session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints }),
    session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] }),
  ];
  const first = touch();
  await new Promise((wake) => setTimeout(wake, 120));
  await Promise.all([...first, ...touch()]);
}

/** Make some legal move each time that the table waits, until the deal is over. */
export async function playDeal(page, press = "tap") {
  const next = page.locator(".result, .status.yours");
  for (await next.waitFor(); !(await page.locator(".result").count()); await next.waitFor()) {
    const controls = [".choices .move", ".hand .playable", ".moves .move"];
    for (const control of controls.map((selector) => page.locator(selector).last())) {
      if (!(await control.count())) continue;
      await control[press]({ position: { x: 10, y: 10 } });
      break;
    }
  }
}

export async function checkAccess(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
}
