// What goes into the playground, and what comes out of it.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import test from "node:test";
import { differs, look, lookWhenStill, openBench, share } from "./browser.js";
import { assertValid, edited, io, makeModel, makeSheet, toFiles, withDraco, withLamp, withMeshopt } from "./models.js";
import {
  browser,
  choose,
  copyCode,
  desktop,
  download,
  drag,
  drop,
  isGreen,
  message,
  percentLeft,
  press,
  scrub,
  sprayLoop,
  untilOpened,
  withPage,
} from "./visitor.js";

const stage = [280, 90, 1040, 560];
const spot = [630, 320, 650, 340];
const glb = await io.writeBinary(makeModel());

/** Runs the code in a page of its own, and loads the download there. Draws both from two sides, and counts pixels. */
async function compare(isShell) {
  const THREE = await import("three");
  const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
  window.scene = new THREE.Scene();
  const renderer = (window.renderer = new THREE.WebGLRenderer());
  const { object } = await import("./copied.js");
  const { scene: downloaded } = await new GLTFLoader().loadAsync("downloaded.glb");
  downloaded.applyMatrix4(object.matrixWorld);
  for (const light of downloaded.getObjectsByProperty("isLight", true)) light.visible = false;
  const materials = window.scene.getObjectsByProperty("isMesh", true).flatMap(({ material }) => material);
  for (const { map } of materials) if (map) map.anisotropy = 1; // glTF cannot say it.
  const [target, camera] = [new THREE.WebGLRenderTarget(256, 256), new THREE.PerspectiveCamera(40)];
  const draw = (root) =>
    [1, -1].flatMap((side) => {
      camera.position.set(6, 7, 18 * side);
      camera.lookAt(0, 2, 0);
      const pixels = new Uint8Array(4 * 256 * 256);
      renderer.setRenderTarget(target);
      renderer.render(new THREE.Scene().add(root, new THREE.AmbientLight("white", 3)), camera);
      renderer.readRenderTargetPixels(target, 0, 0, 256, 256, pixels);
      return Array.from({ length: 256 * 256 }, (_, i) => pixels.subarray(4 * i, 4 * i + 3));
    });
  const [made, seen] = [draw(window.scene), draw(downloaded)];
  return {
    drawn: seen.filter((pixel) => pixel.some(Boolean)).length,
    wrong: seen.filter((pixel, i) => pixel.some((value, k) => Math.abs(value - made[i][k]) > 16)).length,
    isSided: isShell === materials.every(({ side }) => side === THREE.DoubleSide),
  };
}

/** The download is the page's own meshes and materials, so it stands for the screen. */
async function assertCodeMakesWhatIsSeen(page, files = {}) {
  const [code, file] = [await copyCode(page), await download(page)];
  await assertValid(file);
  const bench = await openBench(browser.browser, {
    files: { ...files, "copied.js": `${code}\nexport { object };`, "downloaded.glb": file },
  });
  const { drawn, wrong, isSided } = await bench.page.evaluate(compare, await page.isChecked("[value=shell]"));
  await bench.close();
  assert.ok(drawn > 5000 && wrong < drawn / 200 && isSided, `${wrong} of ${drawn} pixels are wrong`);
  assert.deepEqual(bench.faults, []);
}

test("the copied code makes the wall with its pieces, after healing and progress, and as a shell", () =>
  withPage(desktop, async (page) => {
    await sprayLoop(page);
    await choose(page, "heal");
    await drag(page, [425, 330]);
    await choose(page, "melt");
    await lookWhenStill(page);
    await assertCodeMakesWhatIsSeen(page);
    await choose(page, "shell");
    await assertCodeMakesWhatIsSeen(page);
  }));

test("the copied code makes each of the other scenes", () =>
  withPage(desktop, async (page) => {
    for (const [scene, place] of [
      ["level", [830, 250]],
      ["bridge", [520, 310]],
      ["bars", [520, 300]],
    ]) {
      await choose(page, scene);
      await drag(page, place);
      await lookWhenStill(page);
      assert.ok((await percentLeft(page)) < 100);
      await assertCodeMakesWhatIsSeen(page);
    }
  }));

test("a model that is compressed, or has a lamp, looks as a plain one does, and its code runs", () =>
  withPage(desktop, async (page) => {
    await drop(page, { "plain.glb": glb });
    const plain = await look(page);
    for (const change of [withDraco, withMeshopt, withLamp]) {
      const files = { 'a "model" #1.glb': await io.writeBinary(makeModel(change)) };
      await drop(page, files);
      assert.ok(share(stage, differs, plain, await look(page)) < 0.01, change.name);
      await drag(page, [620, 330], [660, 330]);
      await assertCodeMakesWhatIsSeen(page, files);
    }
  }));

test("a model is sprayed, and downloads as valid glTF that opens with its hole and its pieces", () =>
  withPage(desktop, async (page) => {
    await drop(page, { "<b>green.glb": glb });
    assert.match(await message(page), /^<b>green.glb is open/);
    const whole = await look(page);
    assert.equal(share(spot, isGreen, whole), 1);
    await choose(page, "hammer");
    await drag(page, [640, 330]);
    await lookWhenStill(page, "model");
    const file = await download(page);
    await assertValid(file);
    const names = (await io.readBinary(file))
      .getRoot()
      .listNodes()
      .map((node) => node.getName());
    assert.ok(names.includes("inside") && names.includes("piece 5"));
    await drop(page, { "again.glb": file });
    assert.ok(share(stage, isGreen, await look(page, "model-again")) > 0.1);
  }));

test("a hole in a sheet counts, and a piece of it falls", () =>
  withPage(desktop, async (page) => {
    await drop(page, { "sheet.glb": await io.writeBinary(makeSheet()) });
    await drag(page, [640, 330]);
    assert.ok((await percentLeft(page)) < 99.8);
    await choose(page, "blade");
    await drag(page, [250, 250], [1050, 250]);
    await lookWhenStill(page, "sheet");
    const piece = (await io.readBinary(await download(page)))
      .getRoot()
      .listNodes()
      .find((node) => node.getName() === "piece 1");
    assert.ok(Math.abs(piece.getTranslation()[1] + 1) < 0.1, "it lies on the ground");
  }));

test("a model opens with its other files: together, one after another, or as a folder", () =>
  withPage(
    desktop,
    async (page) => {
      const { "block.gltf": gltf, "green block.bin": buffer, "Textures/green.png": image } = await toFiles(makeModel());
      const sideTexture = edited(glb, (json) => (json.images = [{ uri: "Textures/green.png" }]));
      const folder = resolve(mkdtempSync("models-"));
      for (const [path, bytes] of Object.entries({
        "a/block.gltf": gltf,
        "a/green block.bin": buffer,
        "a/Textures/green.png": image,
        "green.png": "another",
      })) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), bytes);
      }
      const input = await page.context().newCDPSession(page);
      for (const open of [
        () => drop(page, { "green.png": image, "side.glb": sideTexture }),
        // As Notepad saves it, and as Windows names files.
        () =>
          drop(page, { "BLOCK.GLTF": Buffer.from(`\uFEFF${gltf}\r\n`), "Green Block.bin": buffer, "GREEN.png": image }),
        async () => {
          await drop(page, { "side.glb": sideTexture });
          assert.match(await message(page), /also needs Textures\/green.png/);
          await page.setInputFiles("#file", join(folder, "a/Textures/green.png"));
        },
        () => page.setInputFiles("#folder", folder),
        async () => {
          const data = { items: [], files: [folder], dragOperationsMask: 1 };
          for (const type of ["dragEnter", "dragOver", "drop"])
            await input.send("Input.dispatchDragEvent", { type, x: 640, y: 300, data });
        },
      ]) {
        await choose(page, "wall");
        await open();
        await page.waitForSelector("#message:has-text('is open')", { timeout: 30_000 });
        await untilOpened(page);
        assert.equal(share(spot, isGreen, await look(page)), 1);
      }
    },
    /Couldn't load texture Textures/,
  ));

test("a bad file gets a message, the wall stays, and the message goes with the next thing that works", () =>
  withPage(
    desktop,
    async (page) => {
      const before = await look(page);
      const draco = Buffer.from(await io.writeBinary(makeModel(withDraco)));
      const body = draco.indexOf("DRACO") + 5;
      for (const [bytes, words] of [
        [Buffer.from("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), /not a glTF/],
        [Buffer.alloc(0), /not a glTF/],
        [glb.subarray(0, 600), /cut short/],
        [Buffer.from(glb).fill("{", 30, 40), /damaged/],
        [draco.fill(255, body + 6, body + 40), /damaged \(.*Decoding failed/],
        [edited(glb, (gltf) => (gltf.nodes = [{}])), /nothing of any size/],
        [edited(glb, (gltf) => (gltf.meshes[0].primitives[0].mode = 1)), /no triangles/],
        [edited(glb, (gltf) => (gltf.buffers[0].uri = "beside.bin")), /also needs beside.bin/],
      ]) {
        await drop(page, { "bad.glb": bytes });
        assert.match(await page.textContent("#message.error"), words);
      }
      assert.equal(share([400, 140, 900, 430], differs, before, await look(page, "bad-file")), 0);
      await download(page);
      assert.equal(await message(page), "");
      await scrub(page, 1);
      await press(page, "download");
      await page.waitForSelector("#message:has-text('nothing is left')");
    },
    /THREE.(DRACO|GLTF)Loader/,
  ));
