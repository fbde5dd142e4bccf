// Whole deals and matches, their ends, and what the page says of them.

import {
  after,
  button,
  card,
  checkAccess,
  expect,
  field,
  lastMoveOf,
  matchWhere,
  open,
  playDeal,
  status,
  stored,
  test,
} from "./support.js";

for (const [game, language, settings, press] of [
  ["durak", "en", { preset: "perevodnoy", players: "3", games: "2", deck_size: "20" }, "tap"],
  ["pisti", "tr", { target: "1" }, "tap"],
  ["dost-kazigi", "ru", { hands: "1" }, "click"],
]) {
  test(`a match of ${game} is played to its end${press === "click" ? " @mouse" : ""}`, async ({
    page,
  }) => {
    await page.addInitScript(() => localStorage.setItem("kozyr-quick", "true"));
    await page.goto("/");
    await field(page, "language").selectOption(language);
    await page.locator(`[value="${game}"][type=radio]`)[press]();
    await page.locator("summary")[press]();
    for (const [name, value] of Object.entries({ ...settings, level: "strong" })) {
      const isList = await field(page, name).evaluate(({ tagName }) => tagName === "SELECT");
      await field(page, name)[isList ? "selectOption" : "fill"](value);
    }
    await checkAccess(page);
    await page.locator("[type=submit]")[press]();
    for (await playDeal(page, press); !(await stored(page)).isOver(); await playDeal(page, press))
      await page.locator(".moves .move")[press]();
    const match = await stored(page);
    expect(match.rules.name).toBe(game);
    await expect(page.locator("html")).toHaveAttribute("lang", language);
    await expect(page.locator(".result tfoot td")).toHaveText(
      match.rules.sides.map(([seat]) => `${match.totals()[seat]}`),
    );
    await checkAccess(page);
  });
}

test("the move that closes a bout lies on the table, and then travels", async ({ page }) => {
  const closes = (view, game) => (move) =>
    move.kind === "beat" && after(game, move).discard.length > view.discard.length;
  const match = matchWhere("durak attack_limit=1", (view, game) =>
    view.legalMoves().some(closes(view, game)),
  );
  const [cover] = match.game.legalMoves().find(closes(match.game, match.game)).cards;
  for (const reducedMotion of ["no-preference", "reduce"]) {
    await page.emulateMedia({ reducedMotion });
    await open(page, match);
    await page.evaluate((name) => {
      const seen = Object.assign(window, { shown: [], travelled: 0 });
      new MutationObserver(() => {
        seen.shown.push([
          performance.now(),
          !!document.querySelector(`.cover[data-card="${name}"]`),
        ]);
        seen.travelled += document.getAnimations().length;
      }).observe(document.body, { childList: true, subtree: true });
    }, cover);
    await card(page, cover).tap();
    await expect(page.locator(".discard")).toContainText(`${match.game.discard.length + 2}`);
    const { shown, travelled } = await page.evaluate(() => ({ shown, travelled }));
    const [laid] = shown.find(([, there]) => there);
    const [gone] = shown.find(([time, there]) => time > laid && !there);
    expect(gone - laid).toBeGreaterThan(700);
    expect(travelled > 0).toBe(reducedMotion !== "reduce");
  }
});

test("the status says what to do, and a refused transfer gives its own rule", async ({ page }) => {
  const blocked = (view) => (name) =>
    name[0] === view.table[0][0][0] && !view.movesWith(name).length;
  const match = matchWhere(
    "perevodnoy first_bout_transfer=false",
    (view) => view.turn === 0 && view.ply === 1 && view.hand.some(blocked(view)),
  );
  const view = match.game.view(0);
  await open(page, match);
  await expect(status(page)).toHaveText(/^(Beat .+, or|You cannot beat .+, so) take$/);
  await expect(page.locator(".target")).toHaveAttribute("data-card", view.table[0][0]);
  await card(page, view.hand.find(blocked(view))).tap();
  await expect(page.locator(".notice")).toHaveText(/no transfer in the game's first bout/);

  await open(
    page,
    matchWhere("durak", (seen) => !seen.stockSize && seen.legalMoves().join() === "pass"),
  );
  await expect(page.locator(".log")).toContainText("You have nothing to throw in, so you pass");
  await expect(page.locator(".stock .token")).toBeVisible();
});

test("the last deal's losers are announced, with the totals", async ({ page }) => {
  await open(page, lastMoveOf("durak players=4 teams=true games=1", "take"));
  await expect(page.locator(".progress")).toHaveText("Deal 1 of 1");
  await button(page, "Take").tap();
  await expect(status(page)).toHaveText("The match is over. First place: Seat 1, Seat 3");
  await expect(page.locator(".latest")).toContainText(/you and seat 2 are the fools/i);
  await expect(page.locator(".result tfoot td")).toHaveText(["1", "0"]);
});

test("Pişti's pile is in its true order, and its score is broken down", async ({ page }) => {
  const match = matchWhere("pisti players=2 bluff=true", (view, { history }) => {
    const kinds = history.slice(-3).map(([, move]) => move.kind);
    return view.turn === 0 && view.pileSize === 3 && kinds.join() === "bluff,challenge,play";
  });
  const [[shown], , [top]] = match.game.history.slice(-3).map(([, move]) => move.cards);
  const lone = match.game.pile.find((name) => name !== shown && name !== top);
  await open(page, match);
  const drawn = page.locator(".pile .card");
  expect(await drawn.evaluateAll((all) => all.map(({ dataset }) => dataset.card))).toEqual([
    lone,
    shown,
    top,
  ]);
  await expect(page.locator(".rules")).toContainText("If you are challenged");

  while (!match.game.isOver()) match.game.push(match.game.legalMoves()[0]);
  await open(page, match);
  const parts = ["card_points", "bonus", "majority"];
  await expect(page.locator(".result .part td")).toHaveText(
    parts.flatMap((part) => match.game.scoreBreakdown().map((score) => `${score[part]}`)),
  );
});

test("a Dost Kazığı move shows what it carries, and a pile can be inspected", async ({ page }) => {
  const big = (view) => (move) => move.source === 1 && view.piles[1].length > 4;
  const match = matchWhere("dost-kazigi", (view) => view.legalMoves().some(big(view)));
  const { game } = match;
  const move = game.legalMoves().find(big(game));
  const points = after(game, move).scores()[move.destination] - game.scores()[move.destination];
  await open(page, match);
  await card(page, move.cards[0]).tap();
  await expect(page.locator(`[data-move="${move}"] small`)).toHaveText(
    `Cards: ${game.piles[1].length + 1}, penalty: ${points}`,
  );
  await button(page, "Cancel").tap();
  await page.getByTitle("Pile: Seat 1").tap();
  await expect(page.locator("dialog .card")).toHaveCount(game.piles[1].length);
  await checkAccess(page);
});

test("how to play fits the table", async ({ page }) => {
  for (const [line, has, lacks] of [
    ["durak", "A trump also beats", "transfer"],
    ["perevodnoy trumps=none", "transfer the attack", "A trump also beats"],
    ["dost-kazigi", "9, 10 = their number; J, Q, K = 10; A = 11", "next player"],
    ["dost-kazigi-next-seat", "J = 20; 3 = 30", "even your own"],
  ]) {
    await open(
      page,
      matchWhere(line, (view) => view.turn === 0),
    );
    await expect(page.locator(".rules")).toContainText(has);
    await expect(page.locator(".rules")).not.toContainText(lacks);
  }
});

test("the review shows each mistake's position, the better move and the cost", async ({ page }) => {
  const match = lastMoveOf("durak games=3", "take");
  match.game.push("take");
  await open(page, match);
  await button(page, "Review").tap();
  const first = page.locator(".review > li").first();
  await expect(first).toContainText(/Better: .* winning the match fell from \d+% to \d+%/, {
    timeout: 90_000,
  });
  const number = Number(/\d+/.exec(await first.locator("h3").textContent()));
  while (match.game.ply >= number) match.game.pop();
  await expect(first.locator(".laid-out .card")).toHaveCount(match.game.hand(0).length);
  await page.screenshot({ path: test.info().outputPath("review.png") });
});
