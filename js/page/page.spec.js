import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { dumps, loads, Match, parseRules } from "kozyr";

const MARKUP = "<img src=x onerror=f()>";
const control = (page, key) => page.locator(`[data-key="${key}"]`);
const stored = async (page) =>
  loads(await page.evaluate(() => localStorage.getItem("kozyr-match")));

test.beforeEach(async ({ page, baseURL }) => {
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && page.faults.push(message.text()));
  page.on(
    "request",
    (request) => request.url().startsWith(baseURL) || page.faults.push(request.url()),
  );
  await page.addInitScript(() => localStorage.setItem("kozyr-quick", "true"));
  await page.goto("/");
});

test.afterEach(({ page }) => expect(page.faults).toEqual([]));

async function load(page, text, key = "setup load") {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    control(page, key).click(),
  ]);
  await chooser.setFiles({ name: "match.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** Seat 0 has the first move of this deal. */
function knownMatch() {
  const match = new Match(parseRules("durak"), {
    seed: 1,
    dealer: 1,
    deck: parseRules("durak").deal(0).deck,
  });
  match.tags.set("level", "beginner");
  return match;
}

async function checkLooks(page, name) {
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
}

/** Press what moves the deal on, up to so many times. It runs in the page, since a deal has many moves. */
function playOn(page, presses = 1000) {
  return page.evaluate(async (most) => {
    const find = (selector) => document.querySelector(selector);
    for (let left = most; !find("[data-key=review]"); await new Promise(setTimeout)) {
      if (
        !find(".status.yours") ||
        (find(".moves [data-key='move pass']:only-child") && !find(".playable"))
      )
        continue;
      if (!left--) return;
      const chosen = find(".hand [aria-expanded=true]") && find(".moves button:last-child");
      (chosen || find(".hand .playable") || find(".moves button")).click();
    }
  }, presses);
}

for (const [game, language, settings] of [
  ["durak", "en", { preset: "perevodnoy", players: "3", games: "2" }],
  ["pisti", "tr", { target: "1" }],
  ["dost-kazigi", "ru", { hands: "1" }],
]) {
  test(`a match of ${game} is played to its end`, async ({ page }) => {
    await control(page, "setup language").selectOption(language);
    await control(page, game).check();
    for (const [key, value] of Object.entries({ ...settings, level: "strong" })) {
      const isList = await control(page, key).evaluate((element) => element.tagName === "SELECT");
      await (isList ? control(page, key).selectOption(value) : control(page, key).fill(value));
    }
    if (game === "durak") await checkLooks(page, "setup");
    await control(page, "start").click();
    await playOn(page, 6);
    await checkLooks(page, game);
    for (await playOn(page); await control(page, "next").count(); await playOn(page)) {
      await control(page, "next").click();
    }
    const match = await stored(page);
    expect([match.rules.name, match.isOver()]).toEqual([game, true]);
    await expect(page.locator("html")).toHaveAttribute("lang", language);
    await expect(page.locator("tfoot td")).toHaveText(
      match.rules.sides.map(([seat]) => `${match.totals()[seat]}`),
    );
    await control(page, "review").click();
    await expect(page.locator(".review.done")).toBeVisible({ timeout: 60_000 });
    await page.screenshot({ path: test.info().outputPath("end.png"), fullPage: true });
  });
}

test("a refusal, a hint, undo, and a reload, by keyboard", async ({ page }) => {
  const match = knownMatch();
  for (const move of ["6h", "beat:8h", "pass", "6c"]) match.game.push(move);
  await load(page, dumps(match));
  await expect(page.locator(".hand button").first()).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.locator("#felt .notice")).toContainText("9♠ does not beat 6♣");
  await expect(page.locator("#announcer")).toContainText("9♠ does not beat 6♣");
  await control(page, "hint").press("Enter");
  await expect(page.locator(".hinted")).toHaveCount(1);
  await control(page, "7d").press("Enter");
  await expect(page.locator(".log")).toContainText("You beat 6♣ with 7♦");
  await expect(page.locator(":focus")).toHaveCount(1);
  await control(page, "undo").press("Enter");
  expect((await stored(page)).game.toText()).toBe(match.game.toText());
  await page.reload();
  await expect(page.locator(".hand button")).toHaveCount(match.game.hand(0).length);
  await expect(page.locator("dialog")).toBeHidden();
});

test("records are saved and loaded, and names stay text", async ({ page }) => {
  const match = knownMatch();
  match.rename(1, MARKUP + "W".repeat(150));
  await load(page, "kozyr match 1\nrules: durak players=9");
  await expect(page.getByRole("alert")).toContainText("Line 2: “Players” must be from 2 to 6");
  await load(page, dumps(match));
  await expect(page.locator(".rivals")).toContainText(MARKUP);
  await expect(page.locator("img")).toHaveCount(0);
  await checkLooks(page, "names");
  const hidden = match.game.hand(1).map((card) => `[data-key="${card}"]`);
  await expect(page.locator([...hidden, ".rivals .print"].join())).toHaveCount(0);
  await load(page, "not a record", "load");
  await expect(page.locator("#felt .notice")).toContainText("A record starts with");
  const [saved] = await Promise.all([page.waitForEvent("download"), control(page, "save").click()]);
  match.tags.set("seat", "0");
  expect(readFileSync(await saved.path(), "utf8")).toBe(dumps(match));
});

test("options that cannot go together are refused, and a damaged store is reported", async ({
  page,
}) => {
  await page.locator("summary").click();
  await control(page, "teams").check();
  await control(page, "start").click();
  await expect(page.getByRole("alert")).toHaveText(
    "“Play in teams” needs four or six players, but “Players” is 2",
  );
  await page.evaluate(() => localStorage.setItem("kozyr-match", "kozyr match 1"));
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("'rules' is missing");
});
