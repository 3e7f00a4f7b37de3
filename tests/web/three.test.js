import assert from "node:assert/strict";
import test from "node:test";
import { memoryInUse } from "mordant";
import { carve, erode, init } from "mordant/three";
import * as THREE from "three";
import { at, measure, near, shoot } from "./measures.js";
import { box, changed, drill, makeArm, material, volumeOf } from "./objects.js";

await init();

/** A wall of 12 × 8 × 1 about the origin, in each form that a scene may hold one. */
const walls = {
  "a plain mesh": () => box(12, 8, 1),
  "unindexed geometry": () => new THREE.Mesh(new THREE.BoxGeometry(12, 8, 1).toNonIndexed(), material()),
  "six materials": () => new THREE.Mesh(new THREE.BoxGeometry(12, 8, 1), Array.from({ length: 6 }, material)),
  "a scaled and turned cube": () => changed(box(1, 1, 1), (mesh) => mesh.rotateZ(Math.PI / 2).scale.set(8, 12, 1)),
  "a mirrored root": () => changed(box(12, 8, 1), (mesh) => mesh.scale.setX(-1)),
  "no normals and no UVs": () =>
    changed(box(12, 8, 1), (mesh) => mesh.geometry.deleteAttribute("normal").deleteAttribute("uv")),
  "interleaved, quantized positions": () =>
    changed(box(2, 2, 2), (mesh) => {
      const packed = Int16Array.from({ length: 96 }, (_, i) =>
        i % 4 < 3 ? 32767 * mesh.geometry.attributes.position.getComponent(i >> 2, i % 4) : 0,
      );
      mesh.geometry.setAttribute(
        "position",
        new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(packed, 4), 3, 0, true),
      );
      mesh.scale.set(6, 4, 0.5);
    }),
  "a group whose halves share a geometry, one mirrored": () => {
    const left = box(6, 8, 1).translateX(-3);
    const right = changed(left.clone(), (mesh) => mesh.translateX(6.001).scale.setX(-1));
    return new THREE.Group().add(left, new THREE.Group().add(right), new THREE.PointLight(), new THREE.Line());
  },
  instances: () =>
    changed(new THREE.InstancedMesh(new THREE.BoxGeometry(6, 8, 1), material(), 2), (mesh) => {
      mesh.setMatrixAt(0, new THREE.Matrix4().makeTranslation(-3, 0, 0));
      mesh.setMatrixAt(1, new THREE.Matrix4().makeTranslation(3.001, 0, 0));
      mesh.setColorAt(1, new THREE.Color("red"));
    }),
};

/** A volume is exact, and caps are drawn to a fraction of a cell. */
function assertDrawn(object, volume, { cell }) {
  near(measure(object).volume, volume, 1e-3 + (measure(object, ({ name }) => name === "inside").area * cell) / 20);
}

function contents(object) {
  const all = [];
  object.traverse((node) => {
    const { index, attributes, groups, drawRange } = node.geometry ?? {};
    const arrays = [index, ...Object.values(attributes ?? {})].map((attribute) => attribute?.array.join());
    all.push(node, node.geometry, node.material, node.count, JSON.stringify([arrays, groups, drawRange]));
  });
  return all;
}

function assertSame(now, before) {
  assert.ok(now.length === before.length && now.every((value, i) => value === before[i]));
}

for (const [name, make] of Object.entries(walls)) {
  test(`carving ${name}: rays pass through a closed hole, and dispose gives the original back`, () => {
    const object = make();
    const [before, memory] = [contents(object), memoryInUse()];
    const inside = material();
    const wall = carve(object, { inside });
    wall.carve(drill(3, 1));
    wall.update();
    assert.equal(shoot(object, at(3, 1, 5)), undefined);
    near(shoot(object, at(-3, 1, 5)).point.z, 0.5, 1e-4);
    const cap = shoot(object, at(3, 1.01, 0.01), at(1, 0, 0));
    assert.equal(cap.object.material, inside);
    near(cap.distance, 1, 0.06);
    near(cap.normal.clone().applyNormalMatrix(new THREE.Matrix3().getNormalMatrix(cap.object.matrixWorld)).x, -1, 0.02);
    near(measure(object).volume, 96 - Math.PI, 0.1);
    near(measure(wall.snapshot()).volume, measure(object).volume, 1e-3);
    assertDrawn(object, wall.carving.volume, wall);
    wall.healAll();
    wall.update();
    near(measure(object).volume, 96, 1e-3);
    wall.dispose();
    wall.dispose();
    assertSame(contents(object), before);
    assert.equal(memoryInUse(), memory);
  });

  test(`eroding ${name}: progress is a share of the area, and dispose gives the original back`, () => {
    const object = make();
    const [before, memory] = [contents(object), memoryInUse()];
    const shell = erode(object, { maxEdge: 0.5 });
    const { area } = measure(object);
    shell.setProgress(0.4);
    near(measure(object).area / area, 0.6, 0.005);
    near(measure(shell.snapshot()).area / area, 0.6, 0.005);
    shell.setProgress(0);
    shell.hit(at(3, 1, 0));
    const sparks = shell.pointsOf(shell.setProgress(0.05), 10);
    assert.ok(sparks.length === 10 && sparks.every((spark) => spark.distanceTo(at(3, 1, 0)) < 2.5));
    assert.equal(shoot(object, at(3.01, 1.02, 5)), undefined);
    assert.ok(shoot(object, at(-3.01, 1.02, 5)));
    shell.setProgress(1);
    assert.equal(measure(object).area, 0);
    shell.dispose();
    assertSame(contents(object), before);
    assert.equal(memoryInUse(), memory);
  });
}

test("each side keeps its material and its UVs, and caps cast shadows as their mesh does", () => {
  const mesh = walls["six materials"]();
  mesh.castShadow = true;
  mesh.layers.enable(3);
  const rays = [
    [at(-3, 1, 5), at(0, 0, -1)],
    [at(-3, 1, -5), at(0, 0, 1)],
    [at(1, 9, 0.1), at(0, -1, 0)],
  ];
  const look = () =>
    rays
      .map((ray) => shoot(mesh, ...ray))
      .map(({ object, face, uv }) => [object.id, face.materialIndex, uv.x.toFixed(4), uv.y.toFixed(4)]);
  const before = look();
  const wall = carve(mesh);
  wall.carve(drill(3, 1));
  wall.update();
  assert.deepEqual(look(), before);
  assert.deepEqual([mesh.children[0].castShadow, mesh.children[0].layers.mask], [true, 9]);
  assert.deepEqual(new Set(mesh.children[0].geometry.attributes.rim.array.subarray(0, 9)), new Set([1]));
  const { position, rim } = mesh.geometry.attributes;
  for (let i = 0; i < rim.count; ++i) if (position.getX(i) < -1) near(rim.getX(i), 0, 1e-6);
  wall.dispose();
  erode(mesh, { pattern: { sources: [{ origin: at(5, -3, 0) }], spread: 5 } }).setProgress(0.02);
  assert.deepEqual(look(), before);
});

test("through a long spray, a copy of just the ranges that it marks stays equal to its buffers", () => {
  const mesh = walls["six materials"]();
  const wall = carve(mesh);
  const gpu = new Map();
  for (let i = 0; i < 200; ++i) {
    if (i % 50 > 45) wall.setProgress((i % 7) / 10);
    wall.carve({ from: at(5 * Math.sin(0.13 * i), 3 * Math.sin(0.07 * i), 0.5), radius: 0.5 });
    wall.update();
    if (i > 60 && i < 160) continue; // Out of sight.
    for (const attribute of [mesh, ...mesh.children].flatMap(({ geometry }) => [
      geometry.index,
      geometry.attributes.position,
    ])) {
      if (!gpu.has(attribute)) gpu.set(attribute, attribute.array.slice());
      for (const { start, count } of attribute.updateRanges)
        gpu.get(attribute).set(attribute.array.subarray(start, start + count), start);
      attribute.clearUpdateRanges();
      assert.deepEqual(gpu.get(attribute), attribute.array);
    }
    if (i % 10 === 0) near(measure(mesh).volume, volumeOf(wall.carving.toMesh()), 1e-3);
  }
});

test("in a level, only the meshes that are damaged give up their own geometry, until they are healed", () => {
  const module = box(4, 3, 0.5);
  const level = new THREE.Group().add(...Array.from({ length: 20 }, (_, i) => module.clone().translateX(4 * i)));
  const damaged = () =>
    level.children.flatMap((mesh, i) => (mesh.geometry === module.geometry && mesh.children.length === 0 ? [] : [i]));
  const carved = carve(level, { cell: 0.1 });
  for (let round = 0; round < 2; ++round) {
    carved.carve(drill(10, 0, 0.5));
    carved.carve(drill(40, 0, 0.5));
    carved.update();
    assert.deepEqual(damaged(), [2, 3, 10]);
    assert.equal(shoot(level, at(10.1, 0, 5)) ?? shoot(level, at(40, 0.1, 5)), undefined);
    near(measure(level).volume, volumeOf(carved.carving.toMesh()), 1e-3);
    carved.heal(drill(10, 0, 0.8));
    carved.update();
    assert.deepEqual(damaged(), [10]);
  }
});

test("what is cut off falls as an object that stands where it stood", () => {
  const mesh = changed(box(12, 8, 1), (wall) => wall.position.set(20, 4, 0));
  const wall = carve(mesh, { anchors: "floor" });
  wall.carve({ from: at(10, 5, 0), to: at(30, 5, 0), radius: 1 });
  const { debris, embers } = wall.update({ maxEmbers: 5 });
  assert.equal(debris.length, 1);
  const [{ object, volume, hull }] = debris;
  near(object.position.distanceTo(at(20, 7, 0)), 0, 0.05);
  assertDrawn(object, volume, wall);
  near(Math.max(...hull), 6, 0.01);
  assert.equal(shoot(object, at(20, 7, 5)).object.material, mesh.material);
  assert.equal(shoot(mesh, at(20, 7, 5)), undefined);
  assert.ok(embers.length === 5 && embers.every(({ y }) => Math.abs(y - 5) < 1.2));
});

test("a snapshot of the state loads on a copy that stands elsewhere and shares the solid", () => {
  const [first, second] = [box(12, 8, 1), box(12, 8, 1).translateX(50.3).rotateY(Math.PI)];
  const host = carve(first, { pattern: { seed: 3 } });
  host.setProgress(0.2);
  host.carve(drill(3, 1));
  host.update();
  const memory = memoryInUse();
  const joiner = carve(second, { like: host });
  assert.ok(memoryInUse() - memory < 10_000);
  const bytes = host.save();
  host.dispose();
  joiner.load(bytes.buffer);
  joiner.update();
  near(measure(second).volume, volumeOf(joiner.carving.toMesh()), 1e-3);
  assert.equal(shoot(second, at(47.3, 1, 5)), undefined);
  assert.throws(() => carve(box(12, 8, 2), { like: joiner }), /shape and scale/);
  assert.throws(() => carve(box(12, 8, 1), { like: joiner, cell: 1 }), /its own cell/);
  assert.throws(() => joiner.load(bytes.subarray(1)), { code: "bad_data" });
  assert.equal(joiner.progress, 0.2);
});

test("a character is hit where it stands, and its holes and caps then follow its bones", () => {
  const { arm, elbow } = makeArm();
  elbow.rotation.z = -Math.PI / 2;
  arm.position.z = -3;
  const body = carve(arm);
  for (const x of [2.8, 5.5]) body.carve({ from: shoot(arm, at(x, 4, 5)).point, radius: 0.6 });
  body.update();
  for (const x of [2.8, 5.5]) near(shoot(arm, at(x, 4.01, 5)).point.z, -2.6, 0.06);
  elbow.rotation.z = 0;
  for (const y of [6.8, 9.5]) near(shoot(arm, at(0.01, y, 5)).point.z, -2.6, 0.06);
  near(measure(arm).volume, volumeOf(body.carving.toMesh()), 1e-3);
  near(measure(body.snapshot()).volume, measure(arm).volume, 1e-3);
});

test("a character's shell erodes from where it is hit", () => {
  const { arm, elbow } = makeArm();
  elbow.rotation.z = -Math.PI / 2;
  const shell = erode(arm, { pattern: { sources: [{ origin: at(2.8, 4, 1) }], spread: 5 } });
  assert.ok(shell.pointsOf(shell.setProgress(0.02)).every((point) => point.distanceTo(at(2.8, 4, 1)) < 1.2));
  assert.equal(shoot(arm, at(2.8, 4.01, 5)), undefined);
  assert.ok(shoot(arm, at(5.5, 4.01, 5)));
});

test("in a pose, a miss takes nothing and a shot goes through each limb on its line", () => {
  const { arm, elbow } = makeArm();
  const body = carve(arm);
  elbow.rotation.z = -Math.PI / 2;
  // Where the hand rests, and far from everything.
  for (const from of [at(0, 9.5, 1), at(50, 1, 0)]) body.carve({ from, radius: 0.6 });
  assert.equal(body.update().tiles.length, 0);
  body.carve({ from: at(5.5, 4, 0), radius: 0.5 });
  body.update();
  near(body.carving.volume, 40 - (4 / 3) * Math.PI * 0.125, 0.06);

  elbow.rotation.z = -2.6;
  const [from, to] = [at(-5, 0.8, 0), at(9, -1.2, 0)];
  arm.updateMatrixWorld(true);
  const crossed = new THREE.Raycaster(from, to.clone().sub(from).normalize()).intersectObject(arm);
  assert.equal(new Set(crossed.map(({ object }) => object)).size >= 2, true);
  body.carve({ from, to, radius: 0.45 });
  body.update();
  assert.equal(shoot(arm, from, to.clone().sub(from)), undefined);
});

test("copies of a character share a solid and saved bytes, whatever they are doing", () => {
  const [first, second] = [makeArm(), makeArm()];
  second.elbow.rotation.x = 1;
  second.elbow.parent.rotateZ(0.3).translateY(0.7);
  const host = carve(first.arm, { anchors: "floor" });
  host.setProgress(0.25);
  carve(second.arm, { like: host }).dispose();
  second.arm.translateX(7.3).rotateY(0.9);
  const joiner = carve(second.arm, { anchors: "floor" });
  joiner.load(host.save());
  assert.equal(joiner.progress, 0.25);
});

test("a piece of a character falls bent, as it stood", () => {
  const { arm, elbow } = makeArm();
  elbow.children[0].position.y = 5;
  const body = carve(arm, { anchors: "floor" });
  elbow.rotation.z = -Math.PI / 2;
  body.carve({ from: at(0, 2, 0), radius: 1.7 });
  const [{ object, hull }] = body.update().debris;
  near(new THREE.Box3().setFromObject(object, true).max.x, 6, 1e-3);
  near(object.position.x + Math.max(...hull.filter((_, i) => i % 3 === 0)), 6, 1e-3);
});

test("anchors are in the world, however the object is turned", () => {
  const fallen = (object, anchors, y) => {
    const effect = carve(object, { anchors });
    effect.carve({ from: at(-9, y, 0), to: at(9, y, 0), radius: 0.45 });
    return effect
      .update({ crumbVolume: 0.1 })
      .debris.filter(({ hull }) => hull.length > 0)
      .map((piece) => piece.object.position.y > y);
  };
  assert.deepEqual(fallen(box(0.5, 0.5, 6).rotateX(-Math.PI / 2), "floor", 0), [true]);
  const tip = new THREE.Box3(at(-Infinity, -Infinity, -Infinity), at(Infinity, -2.6, Infinity));
  assert.deepEqual(fallen(box(4, 4, 0.5).rotateZ(Math.PI / 4), tip, -1.5), [true]);
});

test("hidden meshes and coarser levels of detail are no part of it", () => {
  const detail = new THREE.LOD().addLevel(box(1, 6, 0.5)).addLevel(box(1, 6, 0.5), 20);
  const hitbox = changed(box(2, 6, 2), (mesh) => (mesh.visible = false));
  const object = new THREE.Group().add(detail, hitbox);
  const before = contents(object);
  const post = (object.userData.effect = carve(object, { anchors: "floor" }));
  near(post.carving.volume, 3, 1e-5);
  post.carve({ from: at(-9, 0, 0), to: at(9, 0, 0), radius: 0.45 });
  assert.equal(post.update().debris.length, 1);
  assert.equal(shoot(detail, at(0, 2, 50)), undefined);
  assert.deepEqual(post.snapshot().userData, {});
  post.dispose();
  assertSame(contents(object), before);
  assert.equal(detail.levels.length, 2);
});

test("each of many meshes keeps its own shape as they erode together", () => {
  const crowd = new THREE.Group().add(...Array.from({ length: 400 }, (_, i) => box(1, 1, 1).translateX(2 * i)));
  const shell = erode(crowd, { maxEdge: 0.8, pattern: { noiseScale: 0, bias: at(1, 0, 0) } });
  shell.setProgress(0.5);
  near(measure(crowd).area, 1200, 0.5);
  for (const mesh of crowd.children.slice(201)) near(measure(mesh).volume, 1, 1e-4);
});

test("morph targets move what is left, caps too", () => {
  for (const isRelative of [false, true]) {
    const mesh = box(12, 8, 1);
    const target = mesh.geometry.attributes.position.clone();
    for (let i = 0; i < target.count; ++i)
      target.setXYZ(i, ...(isRelative ? [4, 0, 0] : [target.getX(i) + 4, target.getY(i), target.getZ(i)]));
    Object.assign(mesh.geometry, { morphAttributes: { position: [target] }, morphTargetsRelative: isRelative });
    mesh.updateMorphTargets();
    const wall = carve(mesh);
    wall.carve(drill(3, 1));
    wall.update();
    mesh.morphTargetInfluences[0] = 1;
    assert.equal(shoot(mesh, at(7, 1, 5)), undefined);
    assert.ok(shoot(mesh, at(9, 1, 5)));
    near(shoot(mesh, at(7, 1.01, 0.01), at(1, 0, 0)).distance, 1, 0.06);
  }
});

test("a call that fails leaves the object as it was, and free to try again", () => {
  const object = walls.instances();
  const [before, memory] = [contents(object), memoryInUse()];
  for (const effect of [carve, erode]) {
    assert.throws(() => effect(object, { pattern: { octaves: 99 } }), /octaves/);
    assert.throws(() => effect(object, { anchors: new THREE.Box3(at(50, 50, 50), at(51, 51, 51)) }), /no face/);
    assert.throws(() => effect(new THREE.Group()), /no triangles/);
    assert.throws(() => effect({ scene: object }), /not an Object3D/);
  }
  assertSame(contents(object), before);
  assert.equal(memoryInUse(), memory);
  const wall = carve(object);
  assert.throws(() => erode(object), /already/);
  assert.throws(() => wall.carve({ from: [0, 0, 0], radius: 1 }), /not a Vector3/);
  wall.dispose();
  assert.throws(() => wall.update(), /disposed/);
});
