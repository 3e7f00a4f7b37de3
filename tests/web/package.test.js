import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Carving, Catalog, init, makeBox, memoryInUse, MordantError, noise, refine, Solid, Surface } from "mordant";
import { near } from "./measures.js";
import { fails, inCheckout, released } from "./support.js";

test("it must be loaded first, and a load that fails can be tried again", async () => {
  fails(() => noise(0, 0, 0), "wrong_state", /await init\(\)/);
  await assert.rejects(init(new Uint8Array(8)), /mordant.wasm did not load/);
  await assert.rejects(init(new URL("missing.wasm", import.meta.url)), /missing.wasm did not load/);
  await assert.rejects(init("data:text/html,<!doctype html>"), /answered with a web page/);
  await Promise.all([init(), init()]);
  assert.notEqual(noise(0.5, 0.25, 0.125), 0);
});

test("the whole archive is at most 400 KB", () => {
  assert.ok(statSync(inCheckout("build/web/mordant.tgz")).size <= 400_000);
});

test("it carries the terms of all the code in its module", () => {
  const notices = new URL("../THIRD-PARTY-NOTICES.txt", import.meta.resolve("mordant"));
  const projects = ["libc++", "libc++abi", "compiler-rt", "Emscripten", "musl"];
  execFileSync(inCheckout("tests/package/notices_test.py"), [
    fileURLToPath(notices),
    inCheckout("build/web"),
    ...projects,
  ]);
});

test("the module has SIMD instructions", () => {
  const module = readFileSync(new URL(import.meta.resolve("mordant/mordant.wasm")));
  // f32x4.mul, followed by f32x4.add.
  assert.ok(module.includes(Buffer.from([0xfd, 0xe6, 0x01, 0xfd, 0xe4, 0x01])));
});

test("a strict TypeScript program compiles against it", () => {
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--types", "three"];
  execFileSync("node_modules/.bin/tsc", [...flags, "consumer.ts"], { stdio: "inherit" });
});

test("every struct is laid out as the C header's", async () => {
  const header = await import(inCheckout("build/web/modules/header.js"));
  const rows = released("c_layout_32.txt")
    .toString()
    .trim()
    .split("\n")
    .map((line) => line.split(" "));
  const snake = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const kinds = { f32: "real", f64: "real", i32: "signed" };
  const all = Object.entries(header).filter(([, value]) => value.members);
  assert.ok(all.length > 35);
  for (const [key, { size, members }] of all) {
    const name = `mordant_${snake(key)}`;
    const own = members.map((m) => [
      `${name}.${snake(m.name)}`,
      `${m.offset}`,
      `${m.size}`,
      kinds[[m.type].flat()[0]] ?? "other",
    ]);
    const [[, firstSize], ...fields] = rows.filter(([row]) => row.split(".")[0] === name);
    assert.deepEqual(own, fields);
    // One that has grown since ends with its last field.
    assert.equal(size, Math.max(Number(firstSize), members.at(-1).offset + members.at(-1).size));
  }
});

test("errors carry the library's messages, and change nothing", () => {
  const box = makeBox([1, 1, 1]);
  fails(
    () => Catalog.build({ ...box, indices: Uint16Array.of(0, 1, 99) }),
    "index_out_of_range",
    /^index 99 of face 0 is past the 24 vertices$/,
  );
  fails(() => Solid.build(box, { cell: 1e-9 }), "too_large", /cell/);
  fails(() => Catalog.load(new Uint8Array(100)), "bad_data", /./);
  fails(() => Catalog.load(Catalog.build(box).save(), refine(box, 0.5)), "invalid_argument", /mesh/);
  const wall = Carving.create(Solid.build(box));
  const { hash } = wall;
  fails(() => wall.carve({ from: [0, NaN, 0], radius: 1 }), "not_finite", /brush/);
  fails(() => wall.tile(1e6), "index_out_of_range", /tile 1000000/);
  assert.equal(wall.hash, hash);
  assert.throws(() => wall.setProgress(NaN), MordantError);
});

test("what WebAssembly would silently bend is refused", () => {
  const box = makeBox([1, 1, 1]);
  const catalog = Catalog.build(box);
  const wall = Carving.create(Solid.build(box));
  for (const [work, message] of [
    [() => Catalog.build({}), /positions is missing/],
    [() => Catalog.build({ positions: new Float32Array(10) }), /positions has 10 numbers/],
    [() => Catalog.build({ ...box, indices: [0, 1, 2.5] }), /indices\[2\] is 2.5/],
    [() => Catalog.build(box, {}, { anchors: [-1] }), /anchors\[0\] is -1/],
    [() => Catalog.build(box, { octaves: 2 ** 32 + 1 }), /octaves is 4294967297/],
    [() => Catalog.build(box, { bias: [1, 2] }), /bias is not an array of 3/],
    [() => Catalog.build(box, {}, { pace: "volume" }), /pace is "volume"/],
    [() => Catalog.load("text"), /bytes is not an array/],
    [() => Solid.build({ ...box, normals: new Float32Array(3) }), /normals has 3 numbers/],
    [() => Carving.create(catalog), /not a Solid/],
    [() => wall.carve({ from: [0, 0, 0] }), /radius is undefined/],
    [() => wall.carve({ from: { x: 0, y: 0, z: 0 }, radius: 1 }), /from is not an array of 3/],
    [() => wall.setProgress("0.5"), /progress is "0.5", not a number/],
    [() => wall.nearest([0, 0, 0], new Float32Array(12)), /no skin/],
  ]) {
    fails(work, "invalid_argument", message);
  }
  fails(() => catalog.faces({ firstSlot: 10, count: 3 }), "index_out_of_range", /past the 12 faces/);
});

test("arrays outlive the growth of memory, later updates and their makers", () => {
  const solid = Solid.build(makeBox([12, 8, 1.2]));
  const wall = Carving.create(solid);
  solid.dispose();
  wall.setProgress(0.3);
  const update = wall.update({ maxEmbers: 8 });
  const catalog = Catalog.build(makeBox([1, 1, 1], 4));
  const kept = [
    update,
    wall.tile(update.tiles[0]),
    wall.toMesh(),
    catalog.centroids(),
    catalog.faces(),
    catalog.save(),
  ];
  const copies = structuredClone(kept);

  const large = Catalog.build(makeBox([1, 1, 1], 400));
  assert.ok(memoryInUse() > 64e6);
  large.dispose();
  assert.deepEqual(wall.toMesh(), copies[2]);
  wall.setProgress(0.9);
  wall.update();
  wall.dispose();
  catalog.dispose();
  assert.deepEqual(kept, copies);
  fails(() => wall.volume, "wrong_state", /disposed/);
  wall.dispose();
});

test("a group's batch has what has changed, in the space of its first submesh", () => {
  const box = makeBox([2, 2, 2]);
  const moved = (x) => [1, 0, 0, 0, 1, 0, 0, 0, 1, x, 0, 0];
  const submeshes = [0, 1].map((i) => ({ firstIndex: 36 * i, indexCount: 36, transform: moved(10 * i) }));
  const pair = Carving.create(
    Solid.build({ ...box, indices: Uint32Array.of(...box.indices, ...box.indices), submeshes }),
  );
  pair.carve({ from: [11, 1, 1], radius: 0.8 });
  assert.deepEqual([...pair.update().submeshes], [1]);
  assert.deepEqual([pair.drawsSourceOf(0), pair.drawsSourceOf(1)], [true, false]);
  const { vertices, placed, dirty, draws, indexCount } = pair.batch([1]);
  assert.deepEqual(
    draws.map(({ submesh }) => submesh),
    [1, 2],
  );
  assert.equal(vertices.positions.length, 3 * placed.reduce((sum, { count }) => sum + count, 0));
  near(Math.max(...vertices.positions), 1, 1e-5);
  assert.equal(dirty[0].indices.length, indexCount);
  assert.deepEqual(pair.batch([1]).dirty, []);
  fails(() => pair.batch([2]), "index_out_of_range", /submesh 2/);
});

test("a mesh too large for its memory is refused, and it goes on working", () => {
  fails(() => makeBox([1, 1, 1], 3000), "out_of_memory", /memory/);
  assert.equal(Catalog.build(makeBox([1, 1, 1])).faceCount, 12);
});

test("a skin bends rays, and comes out on carved vertices", () => {
  const box = makeBox([2, 2, 2]);
  const count = box.positions.length / 3;
  box.skin = { joints: new Uint16Array(count).fill(1), weights: new Float32Array(count).fill(1), influences: 1 };
  const solid = Solid.build(box);
  const [{ volume, ...part }] = solid.parts();
  assert.deepEqual(part, { kind: "solid", isInsideOut: false, firstFace: 0, faceCount: 12, openings: 0 });
  near(volume, 8, 1e-9);
  const body = Carving.create(solid);
  const moved = (x) => [1, 0, 0, 0, 1, 0, 0, 0, 1, x, 0, 0];
  const ray = { from: [10, 0, 5], direction: [0, 0, -1] };
  assert.equal(body.raycast(ray), null);
  near(body.raycast(ray, [...moved(0), ...moved(10)]).position[0], 0, 1e-5);
  body.carve({ from: [1, 1, 1], radius: 0.5 });
  body.update();
  assert.ok(body.contains([0, 0, 0]) && !body.contains([0.9, 0.9, 0.9]));
  const { skin } = body.toMesh();
  assert.deepEqual([new Set(skin.joints), new Set(skin.weights)], [new Set([1]), new Set([1])]);
});

function useEverything(finish) {
  const box = makeBox([4, 3, 1]);
  const catalog = Catalog.build(refine(box, 0.5), { sources: [{ origin: [0, 0, 0] }] }, { anchors: [0] });
  const surface = Surface.create(catalog);
  const solid = Solid.build(box, { anchors: [0] });
  const wall = Carving.create(solid);
  surface.setProgress(0.5);
  wall.setProgress(0.5);
  wall.update({ maxEmbers: 4 });
  wall.toMesh();
  const others = [
    catalog.hit(0, [{ origin: [1, 0, 0] }]),
    Catalog.load(catalog.save()),
    Carving.load(solid, wall.save()),
  ];
  assert.throws(() => Solid.build(box, { anchors: [99] }));
  assert.throws(() => Solid.build({ ...box, attributes: { uv: { values: "ab".repeat(24), size: 2 } } }));
  assert.throws(() => Carving.create(solid, { octaves: 99 }));
  for (const handle of [catalog, solid, surface, wall, ...others]) finish(handle);
}

test("nothing leaks, whether objects are disposed of or forgotten", async () => {
  setFlagsFromString("--expose-gc");
  const collect = async () => {
    for (let i = 0; i < 5; ++i) await setTimeout(10, runInNewContext("gc")());
  };
  await collect();
  const before = memoryInUse();
  useEverything((handle) => handle[Symbol.dispose]());
  assert.equal(memoryInUse(), before);
  useEverything(() => {});
  assert.ok(memoryInUse() > before);
  await collect();
  assert.equal(memoryInUse(), before);
});
