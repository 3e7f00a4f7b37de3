// Runs every block of JavaScript in the manual, with what it takes for granted, and checks what it did.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import test from "node:test";
import { blocksOf } from "./support.js";

const prelude = `
import assert from "node:assert/strict";
import * as THREE from "three";
import * as mordant from "mordant/three";
import { at, measure, near, shoot } from "./measures.js";
import { box, drill, makeArm, material } from "./objects.js";
const scene = new THREE.Scene();
const room = () => new THREE.Group().add(box(20, 1, 20).translateY(-0.5), box(12, 4, 0.5).translateY(2));
const volumeOf = (pieces) => pieces.reduce((sum, { volume }) => sum + volume, 0);`;

const started = "const { carve } = mordant; await mordant.init();";
const level = `${started} const object = room(), level = carve(object, { cell: 0.1, anchors: "floor" });`;
const aWall = "const object = box(12, 8, 1), hit = shoot(object, at(2, 1, 5));";
const dented = "near(shoot(object, at(2, 1.01, 5)).point.z, 0, 0.1);";

/** By page and heading, for each block there: what comes before it, and what after. */
const around = {
  "README.md#In a few lines": [[`const { carve, init } = mordant; ${aWall}`, dented]],
  "bindings/web/README.md#Mordant": [[aWall, dented]],
  "docs/web.md#A first hole": [[aWall, dented]],
  "docs/web.md#A level": [
    [
      `${started} const ground = Object.assign(box(20, 1, 20).translateY(-0.5), { name: "ground" });
      const object = new THREE.Group().add(ground, box(0.5, 4, 0.5).translateY(2));
      const raycaster = new THREE.Raycaster(at(0, 0.6, 5), at(0, 0, -1));`,
      `near(measure(scene).volume, 0.25 * 2.6, 0.08);
      near(shoot(ground, at(0.01, 5, 0.3), at(0, -1, 0)).point.y, 0, 1e-5);`,
    ],
  ],
  "docs/web.md#A doorway": [
    [
      `${level} const wall = object.children[1], sill = at(2, 0, 0);`,
      `near(level.carving.volume, 424 - 1.2 * 2.2 * 0.5, 0.02);
      assert.ok(!shoot(object, at(2, 0.02, 5)) && shoot(object, at(2, 2.3, 5)));`,
    ],
  ],
  "docs/web.md#A sword": [
    [
      `${started} const { arm: character, elbow } = makeArm(), flesh = material(), swingNormal = at(1, 0, 0);
      elbow.rotation.z = -Math.PI / 2;
      elbow.children[0].position.y = 5;
      const hit = { point: at(3.5, 4, 0) }, hips = new THREE.Box3(at(-2, 1, -2), at(2, 2, 2));`,
      `near(limb.volume + volumeOf(shards), 10, 0.3);
      assert.ok(shards.length >= 3 && !shoot(character, at(5, 4, 5)));
      assert.equal(mordant.findCarvable(shoot(character, at(0, 1, 5)).object), enemy);`,
    ],
  ],
  "docs/web.md#A collapse": [
    [
      `${started} const legs = [-5, 0, 5].map((x) => box(1, 3, 1).translateX(x).translateY(1.5));
      const object = new THREE.Group().add(...legs, box(11, 0.4, 1).translateY(3.2)), pier = at(0, 1.5, 0);
      const strains = [], creak = ({ value }) => strains.push(value);`,
      `for (let i = 0; i < 20; ++i) frame();
      assert.ok(!bridge.isCollapsing && strains.at(-1) <= 1 && !shoot(object, at(0, 3.2, 5)) && shoot(object, at(5, 3.2, 5)));
      assert.ok(measure(scene).volume > 3);`,
    ],
  ],
  "docs/web.md#A crowd": [
    [
      `${started} const character = makeArm().arm, embers = material();`,
      `near(measure(runners[7]).volume, 20, 1);
      near(measure(runners[8]).volume, 40, 1e-3);`,
    ],
  ],
  "docs/web.md#A save": [
    [
      `${level} const copy = room(), again = carve(copy, { cell: 0.1, anchors: "floor" });
      level.slice({ point: at(0, 3, 0), normal: at(0, 1, 0) });
      const pieces = level.update().debris;
      pieces[0].object.translateZ(4).rotateY(Math.PI / 2);`,
      `near(measure(copy).volume, 418, 0.05);
      near(shoot(scene, at(0, 3.5, 20)).point.z, 10, 1e-3);`,
    ],
    [
      `${level} const hit = shoot(object, at(2, 2, 5)), peer = carve(room(), { like: level });
      let received;
      const send = (text) => (received = text);`,
      `assert.ok(peer.carving.volume < 423.9 && peer.carving.hash === level.carving.hash);`,
    ],
  ],
  "docs/web.md#Physics with Rapier": [
    [
      level,
      `const play = (frames) => Array.from({ length: frames }, frame);
      const isOpen = (from) => !world.castRay(new RAPIER.Ray(from, at(0, 0, -1)), 6, true);
      play(1);
      assert.ok(!isOpen(at(0, 1, 5)));

      // The top of the wall loses its foot, drops onto the floor, and is cut in two as it lies there.
      level.carve({ centre: at(0, 1.5, 0), size: at(14, 3, 2), only: [object.children[1]] });
      play(120);
      const [top] = bodies.keys();
      assert.ok(bodies.size === 1 && isOpen(at(0, 2, 5)));
      near(top.object.position.y, 0.4, 0.2);
      near(bodies.get(top).mass(), 6, 0.1);
      top.slice({ point: at(2, 0, 0), normal: at(1, 0, 0) });
      play(60);
      assert.deepEqual([...bodies.values()].map((body) => Math.round(body.mass())).sort(), [2, 4]);

      // The floor goes from under the smaller half, and then nothing is left of the larger.
      level.carve({ centre: at(5, 0, 0), size: at(7, 9, 9) });
      play(120);
      assert.deepEqual([...bodies.keys()].map((piece) => [piece === top, piece.object.position.y < -2]).sort(), [[false, true], [true, false]]);
      top.carve({ from: top.object.position, radius: 20 });
      play(1);
      assert.ok(bodies.size === 1 && !top.object.parent);
      play(120);
      assert.equal(bodies.size + world.bodies.len(), 0);`,
    ],
  ],
  "docs/web-reference.md#erode": [[aWall, "near(measure(object).area, 0.6 * 232, 1);"]],
  "docs/web-reference.md#Without three.js": [
    [
      "const rows = [], console = { log: (...row) => rows.push(row) };",
      `assert.ok(rows.some(([, , , , indices]) => indices > 0));
      for (const [, positions, normals, uvs] of rows) assert.deepEqual([normals, uvs / 2], [positions, positions / 3]);`,
    ],
  ],
};

const blocks = blocksOf("js");

test("every block has a check, and none is in a language that nothing runs", () => {
  const checked = Object.entries(around).flatMap(([place, checks]) => checks.map(() => place));
  assert.deepEqual(blocks.map(({ place }) => place).sort(), checked.sort());
  // react.test.js runs that one.
  assert.deepEqual(
    ["jsx", "ts", "html"].map((language) => blocksOf(language).length),
    [1, 0, 0],
  );
});

blocks.forEach(({ place, code }, number) => {
  test(place, async () => {
    const [before, after] = around[place][blocks.slice(0, number).filter((other) => other.place === place).length];
    writeFileSync(`block-${number}.js`, [prelude, before, code, after].join("\n"));
    await import(`./block-${number}.js`);
  });
});
