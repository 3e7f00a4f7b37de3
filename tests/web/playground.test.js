import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import validator from "gltf-validator";
import { differs, look, lookWhenStill, nextFrames, share, startBrowser } from "./browser.js";
import { measure, near } from "./support.js";

const browser = await startBrowser();
after(browser.stop);

// Drawing in software is slow, so most tests take a quarter of the pixels.
const desktop = { viewport: { width: 1280, height: 800 }, deviceScaleFactor: 0.5 };
const wall = [390, 210, 900, 430];
const middle = [540, 315, 580, 345];
const groundInFront = [470, 470, 720, 560];

const isBrick = ([red, green, blue]) => red > 1.35 * green && red > 1.6 * blue;
const isShadow = ([red, , blue]) => red < 70 && blue > red;
const percentLeft = async (page) => parseFloat(await page.textContent("#left"));
const message = (page) => page.textContent("#message");

async function scrub(page, progress) {
  await page.locator("[name=progress]").fill(String(progress));
  await nextFrames(page);
}

async function drag(page, points) {
  await page.mouse.move(...points[0]);
  await page.mouse.down();
  for (const point of points) await page.mouse.move(...point);
  await nextFrames(page);
  await page.mouse.up();
}

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return readFileSync(await file.path());
}

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([own, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], own));
      return transfer;
    },
    [name, Buffer.from(bytes).toString("base64")],
  );
  await page.dispatchEvent("#view", "drop", { dataTransfer });
  await page.waitForFunction(() => !document.querySelector("#message").textContent.startsWith("Opening"));
}

/** Runs what the page put on the clipboard, and returns what it made. */
async function runCopiedCode(page, name) {
  await page.click("#copy");
  await page.waitForSelector("#copied:has-text('Copied')");
  const code = await page.evaluate(() => navigator.clipboard.readText());
  await page.keyboard.press("Escape");
  writeFileSync(`${name}.js`, `const scene = new THREE.Scene();\n${code}\nexport { effect, object };`);
  return import(`./${name}.js`);
}

/** A green tetrahedron, or one that `change` has spoilt. */
function makeGlb(change = () => {}) {
  const corners = [
    [0, 0, 0],
    [0, 0, 1],
    [1, 0, 0],
    [0.3, 1, 0.3],
  ];
  const data = Buffer.from(Float32Array.from([0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3].flatMap((i) => corners[i])).buffer);
  const gltf = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [0, 0.6, 0, 1], metallicFactor: 0 } }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 12, type: "VEC3", min: [0, 0, 0], max: [1, 1, 1] }],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    buffers: [{ byteLength: data.length }],
  };
  change(gltf);
  const json = Buffer.from(JSON.stringify(gltf).padEnd(1024));
  const words = (...all) => Buffer.from(Uint32Array.from(all).buffer);
  return Buffer.concat([
    words(0x46546c67, 2, 28 + json.length + data.length, json.length, 0x4e4f534a),
    json,
    words(data.length, 0x4e4942),
    data,
  ]);
}

async function withPage(options, work) {
  const { page, faults } = await browser.open(options);
  assert.match(await message(page), /^Drag over the wall/);
  await work(page);
  assert.deepEqual(faults, []);
  await page.context().close();
}

test("it opens on a wall, and asks for nothing from elsewhere", () =>
  withPage({ viewport: desktop.viewport }, async (page) => {
    const picture = await look(page, "desktop");
    assert.ok(share(wall, isBrick, picture) > 0.6);
    assert.ok(share(groundInFront, isShadow, picture) > 0.3);
  }));

test("a loop of spray opens a hole, drops its middle and lets light through, and healing closes it", () =>
  withPage(desktop, async (page) => {
    await page.click("#restore");
    const whole = await look(page);
    await page.evaluate(() => (document.querySelector("#time").textContent = ""));
    await drag(
      page,
      Array.from({ length: 10 }, (_, i) => [
        560 - 90 * Math.cos((i * Math.PI) / 4),
        330 + 70 * Math.sin((i * Math.PI) / 4),
      ]),
    );
    const cut = await lookWhenStill(page, "fallen");
    assert.ok(share(middle, isBrick, whole) > 0.6 && share(middle, isBrick, cut) === 0);
    assert.ok(
      share(groundInFront, isBrick, cut) > share(groundInFront, isBrick, whole) + 0.02,
      "the piece lies on the ground",
    );
    assert.ok(share(groundInFront, (was, now) => isShadow(was) && !isShadow(now) && !isBrick(now), whole, cut) > 0.03);
    assert.ok(parseFloat(await page.textContent("#time")) > 0);

    const { effect } = await runCopiedCode(page, "copied-solid");
    near(
      (100 * effect.carving.volume) / (8 * 4.5 * 0.56 + 8 * 0.25 * 0.8 + 2 * 0.75 * 5 * 0.9),
      await percentLeft(page),
      0.06,
    );

    await page.check("[value=heal]");
    await drag(page, [
      [440, 330],
      [680, 330],
    ]);
    assert.ok(share(middle, isBrick, await look(page)) > 0.6);
    await page.click("#restore");
    assert.equal(share([300, 100, 1020, 560], differs, whole, await lookWhenStill(page)), 0);
  }));

test("progress scrubs both ways, plays, and follows the pattern and the body", () =>
  withPage(desktop, async (page) => {
    const [start, left] = [await look(page), await percentLeft(page)];
    await scrub(page, 0.6);
    assert.ok((await percentLeft(page)) < 41);
    assert.ok(share(wall, differs, start, await look(page, "scrubbed")) > 0.4);
    await scrub(page, 0);
    assert.equal(await percentLeft(page), left);

    await page.check("[value=shell]");
    const decay = await lookWhenStill(page, "shell");
    assert.equal(await percentLeft(page), 70);
    await page.check("[value=melt]");
    const melt = await lookWhenStill(page);
    assert.ok(share(wall, differs, decay, melt) > 0.15);
    await page.click("#shuffle");
    await page.click("#restore");
    await drag(page, [
      [550, 330],
      [570, 330],
    ]);
    assert.ok(share(middle, isBrick, await look(page)) < 0.9 * share(middle, isBrick, start));
    const { effect, object } = await runCopiedCode(page, "copied-shell");
    const { area } = measure(object);
    effect.dispose();
    near((100 * area) / measure(object).area, await percentLeft(page), 0.1);

    await page.click("#play");
    await page.waitForFunction(() => parseInt(document.querySelector("#percent").textContent) > 15);
    await page.click("#play");
    await nextFrames(page);
    const paused = await percentLeft(page);
    await nextFrames(page);
    assert.equal(await percentLeft(page), paused);
  }));

test("a dropped model is sprayed, and downloads as valid glTF with its hole", () =>
  withPage(desktop, async (page) => {
    const isGreen = ([red, green]) => green > 2 * red;
    const spot = [630, 370, 650, 390];
    await drop(page, "<b>green.glb", makeGlb());
    assert.equal(await message(page), "Drag over <b>green.glb to spray it.");
    assert.equal(share(spot, isGreen, await look(page)), 1);
    await drag(page, [
      [620, 380],
      [660, 380],
    ]);
    assert.ok(share(spot, isGreen, await lookWhenStill(page, "model")) < 0.1);

    const file = await download(page);
    assert.equal((await validator.validateBytes(file)).issues.numErrors, 0);
    await drop(page, "again.glb", file);
    assert.ok(share(spot, isGreen, await look(page)) < 0.1);
    assert.ok(share([500, 200, 780, 500], isGreen, await look(page)) > 0.2);
  }));

test("a bad file gets a message, and the wall stays", () =>
  withPage(desktop, async (page) => {
    const before = await look(page);
    for (const [bytes, words] of [
      [Buffer.from("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), /not a binary glTF/],
      [Buffer.alloc(0), /not a binary glTF/],
      [makeGlb().subarray(0, 600), /cut short/],
      [makeGlb().fill("{", 30, 40), /damaged/],
      [makeGlb((gltf) => (gltf.nodes = [{}])), /nothing of any size/],
      [makeGlb((gltf) => (gltf.meshes[0].primitives[0].mode = 1)), /no triangles/],
      [makeGlb((gltf) => (gltf.buffers[0].uri = "beside.bin")), /needs another file, beside.bin/],
    ]) {
      await drop(page, "bad.glb", bytes);
      assert.match(await page.textContent("#message.error"), words);
    }
    assert.equal(share(wall, differs, before, await look(page, "bad-file")), 0);
    await scrub(page, 1);
    await page.click("#download");
    await page.waitForSelector("#message:has-text('nothing is left')");
  }));

test("on a phone, every control is in view and a finger sprays", () =>
  withPage({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true }, async (page) => {
    for (const control of await page.locator("#controls :is(button, label)").all()) {
      const { x, y, width, height } = await control.boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= 390 && y + height <= 844 && height >= 34);
    }
    const [before, spot] = [await look(page), [130, 322, 160, 330]];
    const input = await page.context().newCDPSession(page);
    for (const [type, x] of [
      ["touchStart", 110],
      ["touchMove", 140],
      ["touchMove", 180],
    ]) {
      await input.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y: 326 }] });
    }
    await nextFrames(page);
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    assert.ok(share(spot, isBrick, before) > 0.5 && share(spot, isBrick, await lookWhenStill(page, "phone")) < 0.1);
  }));
