// The three.js entry point: cuts, pieces, colliders, matter and flipbooks, all in the world's terms.
import assert from "node:assert/strict";
import test from "node:test";
import { memoryInUse } from "mordant";
import { bake, carve, findCarvable, init } from "mordant/three";
import * as THREE from "three";
import { at, measure, near, shoot } from "./measures.js";
import { box, changed, drill, makeArm, makeMorphed, makeSheared, material, volumeOf } from "./objects.js";
import { fails, released } from "./support.js";

await init();

const up = at(0, 1, 0);
const boundsOf = (object) => new THREE.Box3().setFromObject(object, true);

/** Walls of 12 × 8 × 1 about (20, 4, 0). */
const walls = {
  moved: () => box(12, 8, 1),
  "turned and scaled": () => changed(box(1, 1, 1), (mesh) => mesh.rotateZ(Math.PI / 2).scale.set(8, 12, 1)),
  mirrored: () => changed(box(12, 8, 1), (mesh) => mesh.scale.setX(-1)),
};

for (const [name, make] of Object.entries(walls)) {
  const place = () => changed(make(), (wall) => wall.position.set(20, 4, 0));

  test(`on a wall that is ${name}, flat brushes and rays are in the world`, () => {
    const object = place();
    const wall = carve(object, { cell: 0.125 });
    const rotation = new THREE.Quaternion().setFromAxisAngle(at(0, 0, 1), Math.PI / 4);
    wall.carve({ centre: at(23, 4, 0), size: at(4, 1, 3), rotation });
    wall.carve({ planes: [{ point: at(15, 0, 0), normal: at(1, 0, 0) }] });
    wall.carve({ from: at(18, 4, 0), to: at(18, 4, 9), radius: 1, shape: "cylinder" });
    wall.update();
    near(wall.carving.volume, 96 - 4 - 8 - Math.PI / 2, 0.1);
    assert.deepEqual(
      [at(24, 5, 5), at(24, 3, 5), at(14.5, 4, 5)].map((from) => !shoot(object, from)),
      [true, false, true],
    );
    const ray = new THREE.Ray(at(18.1, 4, 5), at(0, 0, -2));
    const { point, normal, distance } = wall.raycast(ray);
    near(point.distanceTo(at(18.1, 4, 0)) + normal.distanceTo(at(0, 0, 1)) + Math.abs(distance - 5), 0, 0.02);
    assert.equal(wall.raycast(ray, 4.9), null);
  });

  test(`a piece of a wall that is ${name} is cut again where it lies, and comes back from a save`, () => {
    const [object, memory] = [place(), memoryInUse()];
    const wall = carve(object, { anchors: "floor", matter: { density: 2 } });
    wall.slice({ point: at(0, 6, 0), normal: up });
    const [top] = wall.update().debris;
    assert.deepEqual(top.object.scale.toArray(), [1, 1, 1]);
    near(top.mass, 48, 0.01);
    top.object.position.set(0, 0, 30);
    top.object.rotateOnWorldAxis(at(0, 0, 1), Math.PI / 2); // It now stands 12 high.
    assert.equal(findCarvable(shoot(top.object, at(0, 5, 40)).object), top);

    top.slice({ point: at(0, 2, 0), normal: up });
    const [tip] = top.update().debris;
    for (const [piece, low, high] of [
      [top, -6, 2],
      [tip, 2, 6],
    ]) {
      const { min, max } = boundsOf(piece.object);
      near(Math.abs(min.y - low) + Math.abs(max.y - high), 0, 0.02);
      near(piece.object.position.distanceTo(at(0, (low + high) / 2, 30)), 0, 0.02);
      near(measure(piece.object).volume, piece.volume, 0.2);
      near(piece.volume, 2 * (high - low), 0.02);
      for (const hull of [piece.hull, ...piece.hulls])
        assert.ok(
          new THREE.Box3()
            .setFromArray(hull)
            .applyMatrix4(piece.object.matrixWorld)
            .expandByScalar(0.02)
            .containsBox(boundsOf(piece.object)),
        );
      near(Math.max(...piece.inertia), (piece.mass * (4 + (high - low) ** 2)) / 12, 0.02 * Math.max(...piece.inertia));
    }
    assert.equal(top.update().tiles.length, 0);

    const loaded = wall.loadPiece(top.save());
    loaded.object.position.copy(top.object.position);
    loaded.object.quaternion.copy(top.object.quaternion);
    near(boundsOf(loaded.object).max.distanceTo(boundsOf(top.object).max), 0, 1e-4);
    wall.dispose();
    top.carve({ from: at(0, 0, 30), radius: 99 });
    top.update();
    assert.deepEqual([top.mass, top.hulls, top.object.children], [0, [], []]);
    for (const piece of [top, tip, loaded]) piece.dispose();
    assert.deepEqual([findCarvable(top.object), memoryInUse()], [undefined, memory]);
  });

  test(`the colliders of a wall that is ${name} keep up with edits, loads and a caller that stops early`, () => {
    const [wall, colliders] = [carve(place(), { cell: 0.125 }), new Map()];
    const enclosed = () => {
      for (let more = true; more;) {
        more = false;
        for (const collider of wall.changedColliders()) {
          colliders.set(collider.tile, collider);
          more = true;
          break;
        }
      }
      return [...colliders.values()].reduce((sum, collider) => sum + volumeOf(collider), 0);
    };
    near(enclosed(), 96, 1e-3);
    near(
      new THREE.Box3().setFromArray([...colliders.values()].flatMap(({ positions }) => [...positions])).max.x,
      26,
      1e-4,
    );
    wall.carve(drill(23, 4, 2));
    wall.update();
    near(enclosed(), 96 - 4 * Math.PI, 1);
    const bytes = wall.save();
    wall.restart();
    near(enclosed(), 96, 1e-3);
    wall.load(bytes);
    near(enclosed(), 96 - 4 * Math.PI, 1);
    wall.update();
    assert.deepEqual([...wall.changedColliders()], []);
  });
}

test("a level's first hit changes only the colliders near it, and an open door is hit where it stands", () => {
  const door = box(2, 3, 0.5).translateY(4);
  const level = new THREE.Group().add(
    door,
    ...Array.from({ length: 30 }, (_, i) => box(4, 3, 0.5).translateX(4.1 * i)),
  );
  const carved = carve(level, { cell: 0.1 });
  near(
    [...carved.changedColliders()].reduce((sum, collider) => sum + volumeOf(collider), 0),
    183,
    1e-2,
  );
  door.position.x = 10;
  assert.ok("form" in carved.carve(drill(41, 0, 0.5)));
  carved.update();
  for (const { positions } of carved.changedColliders())
    for (let i = 0; i < positions.length; i += 3) near(positions[i], 41, 2.1);
  carved.carve(drill(10, 4, 0.5));
  carved.carve(drill(0.5, 4, 0.4));
  carved.update();
  assert.deepEqual(
    [10, 10.75].map((x) => !shoot(door, at(x, 4.01, 5))),
    [true, false],
  );
});

test("an edit reaches a peer through JSON, wherever it stands and however it is posed", () => {
  const [own, other] = [makeArm(), makeArm()];
  other.arm.rotateY(1).translateX(9);
  other.elbow.rotation.x = 1;
  const [body, peer] = [carve(own.arm), carve(other.arm)];
  for (const edit of [
    () => body.carve({ from: at(1, 2, 1), radius: 0.8, roughness: 0.3 }),
    () => body.slice({ point: at(0, 1, 0), normal: up, radius: Infinity }),
    () => ((own.elbow.rotation.z = -1), body.heal({ from: at(1, 2.5, 1), radius: 0.5 })),
    () => body.shatter({ from: shoot(own.arm, at(2, 5.2, 5)).point, radius: 0.9 }, 4),
  ]) {
    const { hash } = body.carving;
    peer.apply(JSON.parse(JSON.stringify(edit())));
    assert.equal(peer.update().debris.length, body.update().debris.length);
    assert.ok(body.carving.hash !== hash && body.carving.hash === peer.carving.hash);
  }
  fails(() => peer.apply({ verb: "dispose" }), "invalid_argument", /verb is "dispose"/);
});

test("a limb that was severed in a pose keeps that pose when it is cut again", () => {
  const { arm, elbow } = makeArm();
  elbow.children[0].position.y = 5;
  const body = carve(arm, { anchors: "floor" });
  elbow.rotation.z = -Math.PI / 2;
  body.slice({ point: at(0, 2, 0), normal: up, radius: 1.6 });
  const [limb] = body.update().debris;
  elbow.rotation.z = 0;
  limb.carve({ from: at(5, 4, 1), radius: 0.6 });
  limb.update();
  near(boundsOf(limb.object).max.x, 6, 1e-3);
  near(shoot(limb.object, at(5, 4.01, 5)).point.z, 0.4, 0.06);
  near(shoot(limb.object, at(5, 9, 0), at(0, -1, 0)).normal.y, 1, 1e-3);
  const loaded = body.loadPiece(limb.save(), JSON.parse(JSON.stringify(limb.pose)));
  near(shoot(loaded.object, at(5, 4.01, 5)).point.z, 0.4, 0.06);
  fails(() => body.loadPiece(limb.save(), limb.pose.slice(1)), "invalid_argument", /pose/);
});

test("matter goes by mesh: steel outlasts a brush and shows its own inside, and a frame is kept", () => {
  const [wall, bar, frame] = [box(6, 4, 1), box(0.4, 4.4, 0.4), box(1, 4, 1).translateX(3.5)];
  const [object, rubble, steel] = [new THREE.Group().add(wall, bar, frame), material(), material()];
  const matters = new Map([
    [bar, { hardness: Infinity, inside: steel }],
    [frame, { isKept: true }],
  ]);
  const carved = carve(object, { inside: rubble, matter: (mesh) => matters.get(mesh), hasDepths: true });
  carved.carve({ centre: at(2, 0, 0), size: at(6, 2, 3) });
  carved.carve({ ...drill(-2, 0, 0.5), only: [frame] });
  carved.slice({ point: at(0, 0.5, 0), normal: up, radius: 9, only: [bar] });
  carved.update();
  assert.deepEqual(
    [-2, 0.01, 1, 3.5].map((x) => shoot(object, at(x, 0.01, 5))?.object),
    [wall, bar, undefined, frame],
  );
  const cap = shoot(object, at(1, 0, 0.01), up);
  assert.equal(cap.object.material[cap.face.materialIndex], rubble);
  near(cap.object.geometry.attributes.depth.getX(cap.face.a), 0.25, 0.26);
  carved.shatter({ from: at(0, 0, 0), radius: 1, only: [wall] }, 3);
  const end = carve(bar.clone(), { matter: { inside: steel } });
  end.slice({ point: at(0, 2, 0), normal: up });
  const face = shoot(end.update().debris[0].object, at(0.01, 1, 0.02), up);
  assert.equal(face.object.material[face.face.materialIndex], steel);
});

test("an inside is the mesh's own, in its usual colour, or has even UVs", () => {
  const capOf = (options) => {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry(8, 8, 8), Array.from({ length: 6 }, material));
    const carved = carve(mesh, { cell: 0.25, ...options });
    carved.carve({ planes: [{ point: at(0, 0, 0), normal: at(0, 0, -1) }] });
    carved.update();
    mesh.material = Array.from({ length: 6 }, material);
    carved.update();
    return [mesh, ...[0.3, 1.3].map((x) => shoot(mesh, at(x, 0.2, 9)))];
  };
  const [mesh, a, b] = capOf({ inside: "own" });
  assert.ok(mesh.material.includes(a.object.material[a.face.materialIndex]));
  assert.deepEqual(a.uv.toArray().map(Math.fround), b.uv.toArray().map(Math.fround));
  const [, c, d] = capOf({ insideSpan: 10 });
  near(c.uv.distanceTo(d.uv), 0.1, 0.01);
});

test("a piece keeps its own look when it is cut, and hands that on", () => {
  const [mesh, scorched] = [box(12, 8, 1), material()];
  const wall = carve(mesh);
  wall.slice({ point: at(0, 2, 0), normal: up });
  const [top] = wall.update().debris;
  mesh.visible = false;
  for (const child of top.object.children) Object.assign(child, { material: scorched, castShadow: true });
  top.slice({ point: at(2, 0, 0), normal: at(1, 0, 0) });
  for (const { object } of [...top.update().debris, top])
    assert.deepEqual(
      object.children.map((child) => child.visible && child.castShadow && child.material === scorched),
      [true, true],
    );
});

test("the heaviest piece comes first, and only a large one has several hulls", () => {
  const wall = carve(box(12, 8, 1), { cell: 0.125, anchors: "floor" });
  wall.carve({ centre: at(0, 0, 0), size: at(8, 5, 3) });
  wall.shatter({ from: at(-6, -2, 0), radius: 0.8 }, 5);
  wall.slice({ point: at(0, -1, 0), normal: up });
  const [arch, ...shards] = wall.update().debris;
  assert.ok(arch.mass > 25 && arch.hulls.length > 1 && shards.length > 2);
  shards.forEach(({ mass, hulls }, i) => assert.ok(hulls.length === 1 && mass <= (shards[i - 1] ?? arch).mass));
});

test("a likely slip gets an error that names it, and changes nothing", () => {
  const mesh = box(12, 8, 1);
  fails(() => carve(mesh, { matter: { strength: 9 } }), "invalid_argument", /no anchors/);
  const wall = carve(mesh);
  const [{ hash }, ball] = [wall.carving, { from: at(0, 0, 0), radius: 1 }];
  for (const [work, words] of [
    [() => wall.carve({ ...ball, only: [undefined] }), /not an Object3D/],
    [() => wall.carve({ ...ball, only: box(1, 1, 1) }), /none of the object's meshes/],
    [() => wall.apply("{}"), /parse it/],
    [() => wall.apply(null), /not what an edit returns/],
    [() => wall.raycast(new THREE.Raycaster()), /origin is missing/],
    [() => wall.slice({ point: at(0, 0, 0) }), /normal is missing/],
    [() => wall.carve({ centre: at(0, 0, 0), size: at(1, 1, 1), rotation: new THREE.Euler() }), /not a Quaternion/],
  ]) {
    fails(work, "invalid_argument", words);
  }
  assert.equal(wall.carving.hash, hash);
});

test("a part's kind can be overruled", () => {
  const mesh = box(4, 4, 4);
  const hollow = carve(mesh, { matter: { kind: "sheet" } });
  hollow.carve({ from: at(0, 0, 2), radius: 1 });
  hollow.update();
  assert.deepEqual([mesh.children, shoot(mesh, at(0, 0, 9)), hollow.carving.volume], [[], undefined, 0]);
  const tube = () => new THREE.Mesh(new THREE.CylinderGeometry(1, 1, 0.2, 24, 1, true, 0, 4), material());
  assert.deepEqual(
    [undefined, "solid"].map((kind) => carve(tube(), { matter: { kind } }).carving.volume > 0),
    [false, true],
  );
});

test("weight pulls down in the world, however the object is turned", () => {
  const fallen = (beam) => {
    const anchors = new THREE.Box3(at(-9, -9, -9), at(-5.9, 9, 9));
    const carved = carve(beam, { cell: 0.125, anchors, matter: { strength: 1500 } });
    const { point, value } = carved.greatestStrain();
    assert.ok(point.x < -4 && value > 0.1 && carved.strainAt(at(5, 0, 0)) < value / 10);
    carved.carve({ centre: at(-4, 0.5, 0), size: at(0.6, 1.4, 2) });
    const pieces = [];
    do pieces.push(...carved.update().debris);
    while (carved.isCollapsing);
    return pieces.reduce((sum, { volume }) => sum + volume, 0);
  };
  for (const beam of [box(12, 1, 1), box(1, 12, 1).rotateZ(Math.PI / 2)]) near(fallen(beam), 10, 1);
});

test("damage survives another pattern, and is adapted to changed art", () => {
  const wall = carve(box(12, 8, 1));
  wall.carve(drill(3, 1));
  wall.update();
  wall.prepare();
  wall.setPattern({ noiseScale: 0, bias: at(1, 0, 0) });
  wall.setProgress(0.25);
  const taller = box(12, 9, 1);
  const patched = carve(taller);
  fails(() => patched.load(wall.save()), "invalid_argument", /./);
  patched.adapt(wall.save());
  patched.update();
  assert.deepEqual(
    [-4, -2, 3].map((x) => !shoot(taller, at(x, 1, 5))),
    [true, false, true],
  );
});

test("what version 1.1 saved of a wall, a character and a sheared object loads", () => {
  for (const [name, object, volume] of [
    ["wall", walls["turned and scaled"](), 0.927],
    ["arm", makeArm().arm, 0.902],
    ["sheared", makeSheared(), 0.941],
  ]) {
    const [whole, memory] = [measure(object).volume, memoryInUse()];
    const carved = carve(object, { anchors: "floor" });
    fails(() => carved.load(released("carving_1_dented.bin")), "invalid_argument", /./);
    const colliders = new Map();
    const take = () => [...carved.changedColliders()].forEach((collider) => colliders.set(collider.tile, collider));
    take();
    carved.load(released(`three_1_${name}.bin`));
    carved.update();
    take();
    near([...colliders.values()].reduce((sum, collider) => sum + volumeOf(collider), 0) / whole, volume, 0.02);
    near(measure(object).volume / whole, volume, 0.01);
    carved.dispose();
    assert.equal(memoryInUse(), memory);
  }
});

test("copies of a baked object share its geometry, each at its own step, and follow their bones", () => {
  const [copies, memory] = [[makeArm(), makeArm(), makeArm()], memoryInUse()];
  for (const { elbow } of copies) elbow.children[0].scale.x = -1;
  const [{ arm, elbow }] = copies;
  const sources = arm.getObjectsByProperty("isMesh", true).map(({ geometry }) => geometry);
  const first = bake(arm, { steps: 8, pattern: { seed: 2 } });
  const all = [first, bake(copies[1].arm, { like: first }), bake(copies[2].arm, { bytes: first.save() })];
  all.forEach((baked, i) => baked.setProgress([0.5, 0.26, 0.5][i]));
  copies.forEach((copy, i) => near(measure(copy.arm).volume, [20, 30, 20][i], 1));
  assert.equal(arm.children[1].geometry.index, copies[1].arm.children[1].geometry.index);
  near(measure(first.snapshot()).volume, measure(arm).volume, 1e-3);
  elbow.rotation.z = -Math.PI / 2;
  assert.ok(boundsOf(arm).max.x > 4 && boundsOf(arm).max.y < 5.1);
  first.dispose();
  assert.deepEqual(
    arm.getObjectsByProperty("isMesh", true).map(({ geometry }) => geometry),
    sources,
  );
  all[1].setProgress(1);
  assert.equal(measure(copies[1].arm).area, 0);
  fails(() => bake(arm, { like: all[1], steps: 3 }), "invalid_argument", /their own/);
  fails(() => bake(arm, { like: first }), "wrong_state", /disposed/);
  fails(() => bake(arm, { steps: 5000 }), "too_large", /steps/);
  for (const baked of all) baked.dispose();
  assert.equal(memoryInUse(), memory);
});

test("a baked object's morph targets move what is left", () => {
  const mesh = makeMorphed();
  bake(mesh, { steps: 2 }).setProgress(0.5);
  const [before, { volume }] = [boundsOf(mesh), measure(mesh)];
  mesh.morphTargetInfluences[0] = 1;
  near(boundsOf(mesh).min.x, before.min.x + 4, 1e-4);
  near(measure(mesh).volume, volume, 1e-3);
  near(volume, 48, 2);
});
