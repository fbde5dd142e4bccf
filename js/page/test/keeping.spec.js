// Nothing is lost: tabs, files, the form, and a network that fails.

import { readFileSync } from "node:fs";
import { dumps, loads } from "kozyr";
import {
  answer,
  button,
  doubleTap,
  expect,
  field,
  fromMenu,
  load,
  matchWhere,
  open,
  running,
  status,
  stored,
  test,
} from "./support.js";

const MARKUP = "<img src=x onerror=f()>";
const ply = async (page) => (await stored(page)).game.ply;

test("a second tab follows the first, and never turns the match back", async ({
  page,
  context,
}) => {
  const match = running();
  await open(page, match);
  const [other, asleep] = [await context.newPage(), await context.newPage()];
  await asleep.addInitScript(() => {
    for (const type of ["storage", "visibilitychange"])
      addEventListener(type, (event) => event.stopImmediatePropagation());
  });
  for (const tab of [other, asleep]) await tab.goto("/");
  await expect(status(asleep)).toHaveText("Play a card");
  await page.locator(".hand button").first().tap();
  await expect.poll(() => ply(page)).toBe(match.game.ply + 2);
  const newest = dumps(await stored(page));
  await expect(other.locator(".hand button")).toHaveCount(match.game.hand(0).length - 1);
  for (const tab of [other, asleep]) {
    await expect(status(tab)).toHaveText("Play a card");
    await button(tab, "Hint").tap();
    await expect(tab.locator(".hinted")).toBeVisible();
  }
  await asleep.locator(".hand button").last().tap();
  await expect(asleep.locator(".log li")).toHaveCount(await other.locator(".log li").count());
  expect(dumps(await stored(page))).toBe(newest);
});

test("a running match is replaced only after a question", async ({ page }) => {
  const match = running();
  await open(page, match);
  await fromMenu(page, "New match");
  await doubleTap(page, button(page, "Deal"));
  await answer(page, "Cancel").tap();
  await button(page, "Cancel").tap();
  const other = matchWhere("durak", (view) => view.turn === 0 && !view.ply);
  await load(page, dumps(other));
  await expect(page.getByRole("alertdialog")).toContainText("Replace the running match?");
  expect(dumps(await stored(page))).toBe(dumps(match));
  await answer(page, "Load").tap();
  await expect(status(page)).toHaveText("Lead a card. Seat 1 defends");
});

test("a file that is cut off, or is no record, says so until it is dismissed", async ({ page }) => {
  const match = running();
  const text = dumps(match);
  await open(page, match);
  for (const [file, message, dismiss] of [
    [text.split(/ \w+\nresult/)[0], "This file has no result line", "Cancel"],
    [Buffer.from(`\ufeff${text.split("totals")[0]}`, "utf16le"), "no totals line", "Cancel"],
    ["kozyr match 1\nrules: durak players=9", "Line 2: “Players” must be from 2 to 6", "Close"],
  ]) {
    await load(page, file);
    await expect(page.getByRole("alertdialog")).toContainText(message);
    await answer(page, dismiss).tap();
    expect(dumps(await stored(page))).toBe(text);
  }
});

test("a game's record keeps its tags and its resignation, and names stay text", async ({
  page,
}) => {
  const match = matchWhere("durak", (view) => view.ply === 5);
  match.rename(0, MARKUP + "W".repeat(150));
  match.game.tags.set("seat", "1").set("level", "hard");
  match.resign(1);
  await page.goto("/");
  await load(page, dumps(match.game));
  await expect(page.locator(".rivals")).toContainText(MARKUP);
  await expect(page.locator("img, .rivals .print")).toHaveCount(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const [file] = await Promise.all([page.waitForEvent("download"), fromMenu(page, "Save")]);
  const saved = loads(readFileSync(await file.path()));
  expect([saved.resigned, saved.game.toText()]).toEqual([1, match.game.toText()]);
  expect(Object.fromEntries(saved.tags)).toEqual({ seat: "1", level: "hard" });
});

test("a damaged store is reported, and left as it is", async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem("kozyr-match", "kozyr match 1"));
  await page.goto("/");
  await expect(page.getByRole("alertdialog")).toContainText("'rules' is missing");
  const [file] = await Promise.all([page.waitForEvent("download"), answer(page, "Save").tap()]);
  expect(readFileSync(await file.path(), "utf8")).toBe("kozyr match 1");
});

test("the form's errors are at their fields, and it remembers", async ({ page }) => {
  const refusalAt = async (name) => {
    await button(page, "Deal").tap();
    await expect(field(page, name)).toHaveAttribute("aria-invalid", "true");
    await expect(page.getByRole("alert")).toBeInViewport();
    return page.getByRole("alert").textContent();
  };
  await page.goto("/");
  await page.locator("summary").tap();
  await field(page, "show_transfer").tap();
  await page.locator("summary").tap();
  expect(await refusalAt("show_transfer")).toBe(
    "“Transfer by showing a trump” needs “Allow transfers (perevodnoy)” to be on",
  );
  await page.locator("[type=radio][value=pisti]").tap();
  for (const [typed, message] of [
    ["", "Type a whole number"],
    ["1 51", "Type a whole number"],
    ["many", "“Points to win the match” must be a whole number"],
    ["0", "“Points to win the match” must be at least 1"],
  ]) {
    await field(page, "target").fill(typed);
    expect(await refusalAt("target")).toContain(message);
  }
  await field(page, "target").fill(" 1 001 ");
  for (const game of ["durak", "pisti"]) await page.locator(`[type=radio][value=${game}]`).tap();
  await field(page, "card_points").fill("X:1");
  expect(await refusalAt("card_points")).toContain("'X' in “Points for cards”");
  await field(page, "card_points").fill("J : 2,  10d:5 ");
  await button(page, "Deal").tap();
  await expect(page.locator(".progress")).toHaveText("Deal 1, playing to 1001");
  expect((await stored(page)).rules.cardPoints).toEqual({ J: 2, Td: 5 });
  await page.reload();
  await button(page, "Menu").tap();
  await page.locator("nav select").selectOption("ru");
  await expect(page.locator(".rivals .name")).toHaveText(["Бот 1", "Бот 2", "Бот 3"]);
  await button(page, "Новый матч").tap();
  await expect(field(page, "target")).toHaveValue(" 1 001 ");
});

test("a worker that failed to load is tried again", async ({ page, context }) => {
  const match = matchWhere("pisti players=2", (view) => view.turn === 1);
  await context.route(/worker-/, (route) => route.abort());
  await open(page, match, { language: "ru" });
  await expect(page.locator(".notice")).toContainText("Не удалось загрузить ботов");
  await context.unrouteAll();
  await expect.poll(() => ply(page)).toBe(match.game.ply + 1);
});

test("without WebAssembly it says why it cannot run", async ({ page }) => {
  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.goto("/");
  await expect(page.getByRole("alert")).toContainText("it needs WebAssembly");
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit it plays offline, and can be installed", async ({ page, context }) => {
    await page.goto("/");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const session = await context.newCDPSession(page);
    const { installabilityErrors: errors } = await session.send("Page.getInstallabilityErrors");
    expect(errors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
    await session.send("Network.clearBrowserCache");
    await context.setOffline(true);
    const match = matchWhere("pisti players=2", (view) => view.turn === 1);
    await open(page, match);
    await expect.poll(() => ply(page)).toBe(match.game.ply + 1);
  });
});
