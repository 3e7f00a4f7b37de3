// The playground's tools, scenes and controls, with a mouse.
import assert from "node:assert/strict";
import test from "node:test";
import { differs, look, lookWhenStill, nextFrames, share } from "./browser.js";
import { near } from "./measures.js";
import { io } from "./models.js";
import {
  browser,
  choose,
  desktop,
  download,
  drag,
  isBrick,
  message,
  percentLeft,
  press,
  scrub,
  sprayLoop,
  withPage,
} from "./visitor.js";

const stage = [280, 90, 1040, 560];
const wall = [400, 140, 900, 430];
const middle = [520, 315, 560, 345];
const groundInFront = [400, 480, 720, 570];

const isShadow = ([red, , blue]) => red < 70 && blue > red;
const percent = async (page) => parseInt(await page.textContent("#percent"));
const piecesOf = async (page) =>
  (await io.readBinary(await download(page)))
    .getRoot()
    .listNodes()
    .filter((node) => /^piece/.test(node.getName()));

test("it opens on a wall, says how to turn the camera, and asks for nothing from elsewhere", () =>
  withPage({ viewport: desktop.viewport }, async (page) => {
    const picture = await look(page, "desktop");
    assert.ok(share(wall, isBrick, picture) > 0.6);
    assert.ok(share([470, 490, 900, 550], isShadow, picture) > 0.3);
    assert.ok(await page.isVisible("text=Right-drag turns the camera"));
  }));

test("a loop of spray opens a hole, drops its middle and lets light through, and healing closes it", () =>
  withPage(desktop, async (page) => {
    await press(page, "restore");
    const whole = await look(page);
    await sprayLoop(page);
    const cut = await lookWhenStill(page, "fallen");
    assert.ok(share(middle, isBrick, whole) > 0.6 && share(middle, isBrick, cut) === 0);
    assert.ok(
      share(groundInFront, isBrick, cut) > share(groundInFront, isBrick, whole) + 0.02,
      "the piece lies on the ground",
    );
    assert.ok(share(groundInFront, (was, now) => isShadow(was) && !isShadow(now) && !isBrick(now), whole, cut) > 0.02);
    assert.ok(parseFloat(await page.textContent("#time")) > 0);

    await choose(page, "heal");
    await drag(page, [540, 330]);
    assert.match(await message(page), /Start at the rim/);
    await drag(page, [410, 330], [670, 330]);
    assert.ok(share(middle, isBrick, await look(page)) > 0.6);
    await press(page, "restore");
    assert.equal(share(stage, differs, whole, await lookWhenStill(page)), 0);
  }));

test("what was carved stays as it was, through a shell, progress, a shuffle and another pattern", () =>
  withPage(desktop, async (page) => {
    await sprayLoop(page);
    await choose(page, "heal");
    await drag(page, [425, 330]);
    const [carved, left] = [await lookWhenStill(page), await percentLeft(page)];
    assert.equal(share(middle, isBrick, carved), 0);

    await choose(page, "shell");
    assert.match(await message(page), /takes no tools/);
    assert.ok(await page.isDisabled("[value=spray]"));
    await drag(page, [540, 330]);
    assert.equal(await percentLeft(page), 70);
    await choose(page, "solid");
    assert.equal(await percentLeft(page), left);

    for (const change of [() => scrub(page, 0.5), () => press(page, "shuffle"), () => choose(page, "lace")]) {
      await change();
      for (const progress of [0.6, 0.7, 0.8]) await scrub(page, progress);
      assert.ok((await percentLeft(page)) < 25);
      await scrub(page, 0);
      assert.equal(await percentLeft(page), left);
    }
    assert.ok(share([400, 140, 900, 400], differs, carved, await lookWhenStill(page)) < 0.005);
    assert.equal((await piecesOf(page)).length > 0, true);

    await press(page, "restore");
    await choose(page, "decay");
    await scrub(page, 0);
    await scrub(page, 1);
    await drag(page, [540, 330], [600, 330]);
    assert.match(await message(page), /drag the slider back/);
    await scrub(page, 0);
    assert.equal(await percentLeft(page), 100);
  }));

test("progress follows the pattern and the body, and plays on the way that it was going", () =>
  withPage(desktop, async (page) => {
    const start = await look(page);
    await scrub(page, 0.6);
    assert.ok((await percentLeft(page)) < 41);
    assert.ok(share(wall, differs, start, await look(page, "scrubbed")) > 0.4);

    await choose(page, "shell");
    const decay = await lookWhenStill(page, "shell");
    assert.equal(await percentLeft(page), 40);
    await choose(page, "melt");
    assert.ok(share(wall, differs, decay, await lookWhenStill(page)) > 0.15);

    await scrub(page, 1);
    for (let round = 0; round < 2; ++round) {
      const before = await percent(page);
      await page.click("#play");
      await page.waitForFunction(
        (was) => Math.abs(parseInt(document.querySelector("#percent").textContent) - was) > 2,
        before,
      );
      await press(page, "play");
      const paused = await percent(page);
      await nextFrames(page);
      assert.ok(paused < before && paused === (await percent(page)));
    }
  }));

test("the blade slices along a drag, and says so when it frees nothing", () =>
  withPage(desktop, async (page) => {
    await press(page, "restore");
    await choose(page, "blade");
    await drag(page, [560, 250], [700, 250]);
    assert.match(await message(page), /right across/);
    assert.equal(await percentLeft(page), 100);
    await drag(page, [280, 300], [1050, 200]);
    const cut = await lookWhenStill(page, "blade");
    near(await percentLeft(page), 62, 8);
    assert.ok(share([450, 150, 800, 210], isBrick, cut) === 0 && share([600, 290, 900, 350], isBrick, cut) > 0.6);
  }));

test("the hammer shatters, and what has fallen can be hit again", () =>
  withPage(desktop, async (page) => {
    await press(page, "restore");
    const whole = await look(page);
    await choose(page, "blade");
    await drag(page, [280, 300], [1050, 300]);
    const [sliced, left] = [await lookWhenStill(page), await percentLeft(page)];
    assert.equal((await piecesOf(page)).length, 1);
    assert.ok(share([400, 440, 800, 520], differs, whole, sliced) > 0.5, "the top lies in front");

    await choose(page, "hammer");
    await drag(page, [600, 480]);
    await lookWhenStill(page, "hammer");
    assert.ok((await piecesOf(page)).length > 5);
    assert.equal(await percentLeft(page), left);
    await drag(page, [850, 340]);
    assert.ok((await percentLeft(page)) < left - 1);
  }));

test("the bridge gives way, the level's storey falls with its pillars, and the bars outlast all but the blade", () =>
  withPage(desktop, async (page) => {
    await choose(page, "bridge");
    const [whole, span] = [await look(page), [350, 160, 650, 175]];
    await drag(page, [520, 310]);
    assert.ok(share(span, isBrick, whole) > 0.5 && share(span, isBrick, await lookWhenStill(page, "bridge")) < 0.1);
    assert.ok((await percentLeft(page)) < 85);

    await choose(page, "level");
    const storey = [400, 300, 540, 340];
    const standing = await look(page);
    for (const pillar of [
      [445, 368],
      [548, 362],
      [375, 385],
      [492, 400],
    ]) {
      assert.ok((await percentLeft(page)) > 95);
      await drag(page, pillar);
    }
    assert.ok(share(storey, differs, standing, await lookWhenStill(page, "level")) > 0.3);
    assert.ok((await percentLeft(page)) < 93);

    await choose(page, "bars");
    const steelIn = (picture) => share([660, 230, 800, 330], ([red, , blue]) => red < 70 && blue > red, picture);
    const before = steelIn(await look(page));
    await drag(page, [560, 280], [700, 280], [800, 280]);
    assert.ok(before > 0.1 && steelIn(await lookWhenStill(page, "bars")) > 0.95 * before);
    await choose(page, "blade");
    await drag(page, [300, 350], [1050, 350]);
    assert.ok(steelIn(await lookWhenStill(page)) < 0.02);
  }));

test("the zoom outlasts a resize, and the picture outlasts a lost context", () =>
  withPage(desktop, async (page) => {
    const fitted = await look(page);
    await page.mouse.move(640, 300);
    await page.mouse.wheel(0, 900);
    const zoomed = await lookWhenStill(page);
    assert.ok(share(stage, differs, fitted, zoomed) > 0.2);
    for (const width of [1000, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      await nextFrames(page);
    }
    assert.ok(share(stage, differs, zoomed, await look(page)) < 0.01);

    const context = await page.evaluateHandle(() =>
      document.querySelector("#view").getContext("webgl2").getExtension("WEBGL_lose_context"),
    );
    await context.evaluate((own) => own.loseContext());
    await page.waitForSelector("#message.error");
    await context.evaluate((own) => own.restoreContext());
    await page.waitForSelector("#message", { state: "hidden" });
    assert.ok(share(stage, differs, zoomed, await look(page)) < 0.01);
  }));

test("while the physics is slow or missing, it says so, the controls work and pieces stay", async () => {
  for (const isMissing of [false, true]) {
    let route;
    const { page } = await browser.open(desktop, (own) =>
      own.route("**/physics-*.js", (held) => (isMissing ? held.abort() : (route = held))),
    );
    await page.waitForSelector(`#note:has-text('${isMissing ? "did not load" : "still loading"}')`);
    await choose(page, "hammer");
    await drag(page, [540, 330]);
    await lookWhenStill(page, "no-physics");
    const pieces = await piecesOf(page);
    assert.ok(pieces.length > 5 && pieces.every((piece) => piece.getTranslation()[1] < 0.8));
    await route?.continue();
    if (!isMissing) await page.waitForSelector("#note", { state: "hidden" });
    await page.context().close();
  }
});

test("a module that is missing is named, and WebGL is not blamed", async () => {
  const { page } = await browser.open(desktop, (own) =>
    own.route("**/mordant.wasm", (route) => route.fulfill({ status: 404 })),
  );
  assert.match(await message(page), /^Mordant did not start: .*mordant.wasm did not load.*404/);
  await page.context().close();
});
