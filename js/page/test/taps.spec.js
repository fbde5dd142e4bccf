// Only chosen moves are made.

import {
  after,
  answer,
  button,
  card,
  doubleTap,
  expect,
  lastMoveOf,
  matchWhere,
  open,
  running,
  status,
  stored,
  test,
} from "./support.js";

const ownMoves = ({ game }, since) =>
  game.history.slice(since).flatMap(([seat, move]) => (seat === 0 ? String(move) : []));

/** The moves that one tap makes, after which the person has another choice at once. */
const repeatable = (view, game) =>
  view.legalMoves().filter((move) => {
    const next = after(game, move);
    const direct = !move.cards.length || view.movesWith(move.cards[0]).length === 1;
    return direct && next.turn === 0 && next.legalMoves().length > 2;
  });

for (const [line, kind] of [
  ["durak", "beat"],
  ["durak", "attack"],
  ["durak trump_exchange=true", "exchange"],
  ["pisti players=2 bluff=true", "believe"],
]) {
  test(`a double tap makes one move: ${kind}`, async ({ page }) => {
    const find = (view, game) => repeatable(view, game).find((move) => move.kind === kind);
    const match = matchWhere(line, find);
    const move = find(match.game.view(0), match.game);
    await open(page, match, { quick: "true" });
    const [name] = move.cards;
    await doubleTap(page, name ? card(page, name) : page.locator(`[data-move="${move}"]`));
    await page.waitForTimeout(1000);
    expect(ownMoves(await stored(page), match.game.ply)).toEqual([String(move)]);
    await expect(page.locator(".choices, .notice")).toHaveCount(0);
  });
}

test("a double tap plays one Pişti card, though the bot answers at once", async ({ page }) => {
  const match = matchWhere("pisti players=2", (view) => view.turn === 0);
  await open(page, match, { quick: "true" });
  await doubleTap(page, page.locator(".hand button").nth(1));
  await expect(status(page)).toHaveText("Play a card");
  expect(ownMoves(await stored(page), match.game.ply)).toHaveLength(1);
});

test("a double tap stakes nobody, and a tap keeps the hint", async ({ page }) => {
  const match = matchWhere(
    "dost-kazigi",
    (view) => view.turn === 0 && view.hand.every((name) => view.movesWith(name).length > 1),
  );
  await open(page, match);
  await doubleTap(page, page.locator(".hand button").first());
  await expect(page.locator(".choices")).toBeVisible();
  await button(page, "Hint").tap();
  await page.locator(".hand .hinted").tap();
  await expect(page.locator(".choices .hinted")).toBeVisible();
  expect((await stored(page)).game.ply).toBe(match.game.ply);
});

test("a double tap on the last take neither ends the match nor deals", async ({ page }) => {
  await open(page, lastMoveOf("durak", "take"), { quick: "true" });
  await doubleTap(page, button(page, "Take"));
  await expect(status(page)).toHaveText("The deal is over, you are the fool");
  await doubleTap(page, button(page, "End the match"));
  await doubleTap(page, answer(page, "Cancel"));
  await expect(page.locator("dialog")).toHaveCount(0);
  expect((await stored(page)).toDict()).toMatchObject({ over: false, game_number: 1 });
  await button(page, "End the match").tap();
  await answer(page, "End the match").tap();
  await expect(status(page)).toContainText("The match is over");
});

test("nothing moves under a finger, and bots close no menu @mouse", async ({ page }) => {
  const match = matchWhere("pisti", (view) => view.turn === 0 && view.ply > 20);
  const ply = async () => (await stored(page)).game.ply - match.game.ply;
  await open(page, match);
  const log = page.locator(".log ol");
  await log.evaluate((list) => list.scrollTo(0, 150));
  const line = await log.locator("li").nth(9).elementHandle();
  const { y } = await line.boundingBox();
  await page.locator(".hand button").first().click();
  await page.mouse.down();
  await page.waitForTimeout(2000);
  expect(await ply()).toBe(1);
  await page.mouse.up();
  await page.locator("nav select").focus();
  await button(page, "New match").hover();
  await expect.poll(ply).toBeGreaterThan(1);
  await expect(page.locator("nav select")).toBeFocused();
  await page.mouse.down();
  await expect.poll(ply).toBe(4);
  await page.mouse.up();
  await expect(page.getByRole("dialog")).toBeVisible();
  expect(Math.abs((await line.boundingBox()).y - y)).toBeLessThan(1);
});

test("by keyboard, the focus stays in play when the hand empties", async ({ page }) => {
  const match = matchWhere(
    "pisti",
    (view) => view.turn === 0 && view.hand.length === 1 && view.dealer === 3,
  );
  await open(page, match);
  await expect(page.locator(".hand button")).toBeFocused();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Enter");
  await expect(status(page)).toBeFocused();
  await expect(page.locator(".hand button")).toHaveCount(4);
  await expect(page.locator(".hand :focus")).toHaveCount(1);
  expect(ownMoves(await stored(page), match.game.ply)).toHaveLength(1);
});

test("a screen reader hears a refusal, an undo and a new deal, but no old news", async ({
  page,
}) => {
  const match = lastMoveOf("durak", "take");
  const heard = page.locator("#announcer p").last();
  const press = (control) => control.press("Enter", { delay: 400 });
  await open(page, match);
  await expect(page.locator("#announcer")).toHaveText(
    /^Deal 1\. Trump: .\. Your hand: [^.]+\. [^.]+ take$/,
  );
  await press(page.locator(".hand .idle").first());
  await expect(heard).toContainText("does not beat");
  await press(button(page, "Take"));
  await expect(button(page, "Next deal")).toBeFocused();
  await press(button(page, "Undo"));
  await expect(heard).toContainText("Your move was taken back");
  expect((await stored(page)).game.toText()).toBe(match.game.toText());
  await press(button(page, "Take"));
  await press(button(page, "Next deal"));
  await expect(page.locator("#announcer")).toContainText(/Deal 2\..*You are dealt .*Trump: /);
});

test("a key that is pressed twice or thrice makes one move, or none", async ({ page }) => {
  const pressQuickly = async (key, times) => {
    const presses = [];
    for (let count = 0; count < times; count++) {
      presses.push(page.keyboard.press(key));
      await new Promise((wake) => setTimeout(wake, 180));
    }
    await Promise.all(presses);
    await page.waitForTimeout(800);
  };
  const find = (view, game) => repeatable(view, game).find((move) => move.kind === "beat");
  const durak = matchWhere("durak", find);
  const move = find(durak.game.view(0), durak.game);
  for (const key of ["Enter", "Space"]) {
    await open(page, durak);
    await card(page, move.cards[0]).focus();
    await pressQuickly(key, 4);
    expect(ownMoves(await stored(page), durak.game.ply)).toEqual([String(move)]);
  }
  const dost = matchWhere("dost-kazigi", (view) => view.legalMoves().length > 9);
  const view = dost.game.view(0);
  const opened = card(
    page,
    view.hand.findLast((name) => view.movesWith(name).length > 1),
  );
  await open(page, dost);
  await opened.tap();
  await button(page, "Cancel").focus();
  await pressQuickly("Enter", 2);
  await expect(opened).toBeFocused();
  await expect(page.locator(".choices")).toHaveCount(0);
});

test("a double tap undoes one move, and a tap outside the menu only closes it", async ({
  page,
}) => {
  const match = running();
  await open(page, match);
  await doubleTap(page, button(page, "Undo"));
  await button(page, "Menu").tap();
  await doubleTap(page, page.locator(".hand button").first(), { force: true });
  await expect(page.locator("nav")).toBeHidden();
  expect((await stored(page)).game.ply).toBe(match.game.ply - 2);
});
