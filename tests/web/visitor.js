// What a visitor does on the playground's page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { nextFrames, startBrowser } from "./browser.js";

export const browser = await startBrowser();
after(browser.stop);

// Drawing in software is slow, so most tests take a quarter of the pixels.
export const desktop = { viewport: { width: 1280, height: 800 }, deviceScaleFactor: 0.5 };
export const phone = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

export const isBrick = ([red, green, blue]) => red > 1.35 * green && red > 1.6 * blue;
export const isGreen = ([red, green]) => green > 2 * red;
export const percentLeft = async (page) => parseFloat(await page.textContent("#left"));
export const message = (page) => page.textContent("#message");

/** `expected` matches what three.js's loaders may log of a bad file. */
export async function withPage(options, work, expected = /^$/) {
  const { page, faults } = await browser.open(options);
  assert.match(await message(page), /^Drag over the wall/);
  await nextFrames(page);
  await work(page);
  assert.deepEqual(
    faults.filter((fault) => !expected.test(fault)),
    [],
  );
  await page.context().close();
}

export async function choose(page, value) {
  await page.check(`[value=${value}]`);
  await nextFrames(page);
}

export async function press(page, id) {
  await page.click(`#${id}`);
  await nextFrames(page);
}

export async function scrub(page, progress) {
  await page.locator("[name=progress]").fill(String(progress));
  await nextFrames(page);
}

export async function drag(page, ...points) {
  await page.mouse.move(...points[0]);
  await page.mouse.down();
  for (const point of points) await page.mouse.move(...point);
  await nextFrames(page);
  await page.mouse.up();
  await nextFrames(page);
}

/** Cuts a piece out of the wall. */
export const sprayLoop = (page) =>
  drag(
    page,
    ...Array.from({ length: 10 }, (_, i) => [
      540 - 95 * Math.cos((i * Math.PI) / 4),
      330 + 75 * Math.sin((i * Math.PI) / 4),
    ]),
  );

export async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return readFileSync(await file.path());
}

export async function untilOpened(page) {
  await page.waitForFunction(() => !document.querySelector("#message").textContent.startsWith("Opening"));
  await nextFrames(page);
}

/** `files` has the bytes of each name. */
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (all) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of all) transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, bytes]) => [name, [...bytes]]),
  );
  await page.dispatchEvent("#view", "drop", { dataTransfer });
  await untilOpened(page);
}

export async function copyCode(page) {
  await page.click("#copy");
  await page.waitForSelector("#copied:has-text('Copied')");
  await page.keyboard.press("Escape");
  return page.evaluate(() => navigator.clipboard.readText());
}
