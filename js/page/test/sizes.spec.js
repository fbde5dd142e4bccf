// The hand and its buttons are on screen at each size. The pictures are left in test-results.

import { card, checkAccess, expect, matchWhere, open, test } from "./support.js";

const SIZES = [
  [320, 568],
  [360, 640],
  [568, 320],
  [740, 360],
  [1280, 800],
];
const onTurn = (view) => view.turn === 0 && view.legalMoves().length > 1;

function finished(line) {
  const match = matchWhere(line, onTurn);
  while (!match.game.isOver()) match.game.push(match.game.legalMoves().at(-1));
  return match;
}

const TABLES = {
  "six seats": () =>
    matchWhere("durak players=6 teams=true deck_size=52", (v) => onTurn(v) && v.table.length > 4),
  "twenty cards": () =>
    matchWhere("durak", (v) => onTurn(v) && v.hand.length >= 20 && v.table.length > 1),
  pisti: () => matchWhere("pisti", (v) => onTurn(v) && v.pileSize > 5 && v.hand.length === 4),
  "pisti ended": () => finished("pisti teams=false"),
  "dost-kazigi": () => matchWhere("dost-kazigi", (v) => v.ply > 20 && v.legalMoves().length > 11),
  "next seat": () =>
    matchWhere("dost-kazigi-next-seat", (v) => onTurn(v) && v.ply > 9 && v.table.length > 1),
  "durak ended": () => finished("durak players=6"),
};

/** The controls and cards that are off the screen, cut off, or wholly covered. */
function outOfReach() {
  const controls = document.querySelectorAll(".hand button, .moves button, .own button, .status");
  return [...controls].flatMap((control) => {
    const { left, top, right, bottom } = control.getBoundingClientRect();
    const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    const whole = control.scrollWidth <= control.clientWidth + 1;
    const free =
      control.matches(".status") || control.contains(document.elementFromPoint(left + 9, top + 12));
    return inside && whole && free ? [] : control.outerHTML;
  });
}

for (const [name, make] of Object.entries(TABLES)) {
  test(`${name} fits each screen`, async ({ page }) => {
    const match = make();
    const view = match.game.view(0);
    await open(page, match, { language: "ru" });
    if (name === "dost-kazigi")
      await card(
        page,
        view.hand.find((each) => view.movesWith(each).length > 3),
      ).tap();
    for (const [width, height] of SIZES) {
      await page.setViewportSize({ width, height });
      await page.screenshot({ path: test.info().outputPath(`${width}.png`) });
      expect.soft(await page.evaluate(outOfReach), `at ${width}`).toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
    await checkAccess(page);
  });
}
