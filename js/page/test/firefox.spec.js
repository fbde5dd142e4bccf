// Playwright drives only a Firefox of its own, so the system's is driven by Puppeteer.

import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { stored } from "./support.js";

test("a deal begins in Firefox, with moves, bots and a hint", async ({ baseURL }) => {
  const executablePath = process.env.FIREFOX ?? "/usr/bin/firefox-esr";
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  try {
    const [page, faults] = [await browser.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    const click = async (selector) => {
      await page.waitForSelector(selector);
      await page.waitForFunction(() => !document.querySelector("[data-settling]"));
      await page.click(selector);
    };
    await page.setViewport({ width: 360, height: 640 });
    await page.goto(baseURL);
    await click("[type=radio][value=pisti]");
    await click("[type=submit]");
    await click(".hand .playable");
    await page.waitForFunction(() => document.querySelectorAll(".hand .playable").length === 3);
    await click(".own > button:last-child");
    const hinted = await page.waitForSelector(".hand .hinted");
    await page.screenshot({ path: test.info().outputPath("firefox.png") });
    expect(await hinted.isIntersectingViewport({ threshold: 1 })).toBe(true);
    const match = await stored(page);
    expect([match.game.hand(0).length, match.game.turn, faults]).toEqual([3, 0, []]);
  } finally {
    await browser.close();
  }
});
