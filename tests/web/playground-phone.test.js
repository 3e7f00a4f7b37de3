// The playground on a small phone, by touch.
import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { differs, look, lookWhenStill, nextFrames, share } from "./browser.js";
import { percentLeft, phone, withPage } from "./visitor.js";

/** Each step is an event's type, the fingers that are then down, and perhaps the milliseconds to wait before it. */
async function touch(page, ...steps) {
  const [input, sent] = [await page.context().newCDPSession(page), []];
  for (const [type, fingers = [], wait = 0] of steps) {
    await setTimeout(wait);
    // Awaiting each would wait for a frame, which in software takes longer than a finger does.
    sent.push(
      input.send("Input.dispatchTouchEvent", {
        type: `touch${type}`,
        touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
      }),
    );
  }
  await Promise.all(sent);
  await nextFrames(page);
}

const stroke = (page, first, ...rest) =>
  touch(page, ["Start", [first]], ...rest.map((point) => ["Move", [point], 20]), ["End", [], 20]);

for (const [width, height] of [
  [320, 568],
  [568, 320],
  [390, 844],
]) {
  test(`on a screen of ${width} × ${height}, every control is in view and 44 pixels high`, () =>
    withPage({ ...phone, viewport: { width, height } }, async (page) => {
      assert.ok(await page.isVisible("text=Two fingers turn"));
      await look(page, `phone-${width}`);
      await page.tap("#more");
      await look(page, `phone-${width}-more`);
      const controls = await page.locator("#controls :is(button, label, [type=range])").all();
      assert.equal(controls.length, 24);
      for (const control of controls) {
        const box = await control.boundingBox();
        assert.ok(
          box.x >= 0 &&
            box.y >= 0 &&
            box.x + box.width <= width &&
            box.y + box.height <= height &&
            Math.min(box.width, box.height) >= 44,
          JSON.stringify(box),
        );
        assert.ok(await control.evaluate((own) => own.scrollWidth <= own.clientWidth));
      }
    }));
}

test("two fingers that land apart only turn the camera, even once one has lifted", () =>
  withPage(phone, async (page) => {
    const left = await percentLeft(page);
    for (const wait of [50, 150]) {
      const before = await look(page);
      await touch(
        page,
        ["Start", [[100, 220]]],
        ["Move", [[102, 221]]],
        [
          "Start",
          [
            [102, 221],
            [150, 230],
          ],
          wait,
        ],
        [
          "Move",
          [
            [112, 221],
            [160, 230],
          ],
          20,
        ],
        [
          "Move",
          [
            [122, 221],
            [170, 230],
          ],
          20,
        ],
        ["End", [[122, 221]], 20],
        ["Move", [[130, 225]], 400],
        ["End", [], 20],
      );
      assert.ok(share([20, 130, 300, 300], differs, before, await lookWhenStill(page)) > 0.1);
      assert.equal(await percentLeft(page), left);
    }
  }));

test("a finger sprays, heals, hammers, slices and turns", () =>
  withPage(phone, async (page) => {
    for (const [tool, points, sign] of [
      [
        "spray",
        [
          [90, 230],
          [110, 230],
          [130, 230],
        ],
        -1,
      ],
      [
        "heal",
        [
          [70, 230],
          [110, 230],
          [150, 230],
        ],
        1,
      ],
      ["hammer", [[120, 225]], -1],
      [
        "blade",
        [
          [5, 200],
          [160, 190],
          [315, 180],
        ],
        -1,
      ],
      [
        "turn",
        [
          [100, 230],
          [160, 230],
        ],
        0,
      ],
    ]) {
      await page.tap(`[value=${tool}]`);
      const [left, before] = [await percentLeft(page), await look(page)];
      await stroke(page, ...points);
      assert.ok(share([20, 130, 300, 300], differs, before, await lookWhenStill(page, `phone-${tool}`)) > 0.005, tool);
      assert.equal(Math.sign((await percentLeft(page)) - left), sign, tool);
    }
    for (const scene of ["level", "bridge", "bars"]) {
      await page.tap(`[value=${scene}]`);
      await look(page, `phone-${scene}`);
      assert.equal(await page.isChecked("[value=turn]"), false);
    }
  }));
