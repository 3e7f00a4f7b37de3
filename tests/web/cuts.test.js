// The entry point for plain arrays: flat brushes, slices, shards, pieces, poses, matter and flipbooks.
import assert from "node:assert/strict";
import test from "node:test";
import { Carving, Flipbook, init, makeBox, memoryInUse, refine, Solid } from "mordant";
import { near } from "./measures.js";
import { volumeOf } from "./objects.js";
import { fails } from "./support.js";

await init();

const floor = { low: [-99, -99, -99], high: [99, -3.9, 99] };
const wallOf = (options, mesh = makeBox([12, 8, 1])) => Solid.build(mesh, { cell: 0.125, ...options });
const moved = (x) => [1, 0, 0, 0, 1, 0, 0, 0, 1, x, 0, 0];
const sum = (all, name) => all.reduce((total, one) => total + one[name], 0);

/** Two cubes of side 2, side by side, as two submeshes. */
function makePair() {
  const box = makeBox([2, 2, 2]);
  const submeshes = [0, 1].map((i) => ({ firstIndex: 36 * i, indexCount: 36, transform: moved(2.5 * i) }));
  return { ...box, indices: Uint32Array.of(...box.indices, ...box.indices), submeshes };
}

test("each flat brush takes its own volume, and heals it", () => {
  const wall = Carving.create(wallOf());
  const quarterTurn = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
  for (const [brush, volume] of [
    [{ centre: [0, 0, 0], size: [2, 3, 4] }, 6],
    [{ centre: [0, 0, 0], size: [2, 3, 4], rotation: quarterTurn }, 12],
    [{ from: [0, 0, 0], to: [0, 0, 9], radius: 2, shape: "cylinder" }, 2 * Math.PI],
    [{ planes: [{ point: [-4, 0, 0], normal: [1, 0, 0] }] }, 16],
  ]) {
    wall.carve(brush);
    wall.update();
    near(wall.volume, 96 - volume, 0.1);
    wall.heal({ centre: [0, 0, 0], size: [20, 20, 20] });
    wall.update();
    near(wall.volume, 96, 1e-6);
  }
});

test("an edit can be limited to a submesh or to a part", () => {
  const solid = wallOf({}, makePair());
  for (const only of [{ submeshes: [1] }, { parts: [solid.partOf(12)] }]) {
    const pair = Carving.create(solid);
    pair.carve({ from: [1, 0, 0], radius: 9, only });
    pair.update();
    assert.deepEqual([pair.contains([0, 0, 0]), pair.contains([2.5, 0, 0])], [true, false]);
  }
  assert.equal(solid.partOf(24), -1);
});

test("a piece is cut again, weighed and saved, and nothing is lost or leaked", () => {
  const memory = memoryInUse();
  const solid = wallOf({ anchorBox: floor, matter: { density: 3 } });
  const wall = Carving.create(solid);
  wall.slice({ point: [0, 2, 0], normal: [0, 1, 0] });
  const [top] = wall.update().debris;
  const [piece, shape] = [wall.carvingOf(top), wall.rigidShapeOf(top)];
  near(shape.mass, 72, 0.01);
  near(shape.centre[1], 3, 0.01);
  near(Math.max(...shape.hulls[0]), 6, 0.01);
  wall.update();
  fails(() => wall.carvingOf(top), "wrong_state", /last update/);

  piece.shatter({ from: [6, 3, 0], radius: 2 }, 8);
  const { debris } = piece.update();
  assert.ok(debris.length >= 4);
  near(piece.volume + sum(debris, "volume"), 24, 1e-3);
  near(piece.rigidShape().mass, 3 * piece.volume, 1e-3);
  const loaded = Carving.load(solid, piece.save());
  assert.equal(loaded.hash, piece.hash);
  for (const handle of [solid, wall, piece, loaded]) handle.dispose();
  assert.equal(memoryInUse(), memory);
});

test("a loose carving drops its smaller part with no anchors", () => {
  const prop = Carving.create(wallOf(), {}, { isLoose: true });
  prop.carve({ centre: [3, 0, 0], size: [1, 20, 20] });
  near(sum(prop.update().debris, "volume"), 20, 0.1);
});

test("colliders that follow the changed tiles enclose what is left", () => {
  const solid = wallOf({}, makeBox([12, 8, 1], 30));
  const wall = Carving.create(solid);
  const colliders = Array.from({ length: solid.tileCount }, (_, tile) => wall.collider(tile));
  wall.carve({ from: [3, 0, -9], to: [3, 0, 9], radius: 1 });
  const { tiles, changedTiles } = wall.update();
  assert.ok(changedTiles.length < tiles.length / 2);
  for (const tile of changedTiles) colliders[tile] = wall.collider(tile);
  near(
    colliders.reduce((total, collider) => total + volumeOf(collider), 0),
    96 - Math.PI,
    0.5,
  );
});

test("each edit in a pose gives a peer the same state, with no pose", () => {
  const box = makeBox([12, 8, 1]);
  const count = box.positions.length / 3;
  const skin = { joints: new Uint16Array(count), weights: new Float32Array(count).fill(1), influences: 1 };
  const solid = wallOf({ cell: 0.25 }, { ...box, skin });
  const [body, peer] = [Carving.create(solid), Carving.create(solid)];
  for (const [pose, edit] of [
    [moved(50), (pose) => body.carve({ from: [50, 0, 0], radius: 2 }, pose)],
    [moved(50), (pose) => body.heal({ from: [48, 0, 0], radius: 1.5 }, pose)],
    [{ matrices: moved(50), skin }, (pose) => body.slice({ point: [54, 0, 0], normal: [1, 0, 0] }, pose)],
    [moved(50), (pose) => body.shatter({ from: [45, 3, 0], radius: 1.5 }, 5, pose)],
  ]) {
    const { hash } = body;
    peer.apply(edit(pose));
    const [own, other] = [body.update({}, pose).debris, peer.update().debris];
    assert.ok(body.hash !== hash && body.hash === peer.hash);
    own.forEach(({ centre }, i) => near(centre[0], other[i].centre[0] + 50, 1e-3));
  }
  assert.equal(body.carve({ from: [0, 0, 0], radius: 1 }), undefined);
});

test("hard matter outlasts a brush, stops a softer blade, and has an inside of its own", () => {
  for (const options of [
    { matter: [{}, { hardness: 50.7, inside: 2 }] },
    { choices: [{ face: 12, matter: { hardness: 50.7, inside: 2 } }] },
  ]) {
    const solid = wallOf(options, makePair());
    assert.equal(solid.insideCount, 3);
    const pair = Carving.create(solid);
    pair.carve({ from: [1, 0, 0], radius: 9 });
    pair.update();
    near(pair.volume, 8, 1e-3);
    const cut = (maxHardness) => {
      pair.slice({ point: [0, 0.5, 0], normal: [0, 1, 0], maxHardness });
      return pair.update().debris;
    };
    assert.deepEqual(cut(50), []);
    assert.equal(cut(50.7)[0].whole.draws.at(-1).submesh, solid.insideSubmesh + 2);
  }
});

test("a beam that is notched breaks under its load, along the way that is down", () => {
  const beam = (down) => {
    const anchorBox = { low: [-9, -9, -9], high: [-5.9, 9, 9] };
    const carving = Carving.create(
      Solid.build(makeBox([12, 1, 1]), { cell: 0.125, anchorBox, matter: { strength: 1500 }, down }),
    );
    const whole = carving.greatestStrain();
    near(whole.value, carving.strainAt(whole.position), 1e-6);
    carving.carve({ centre: [-4, 0.5, 0], size: [0.6, 1.4, 2] });
    let fallen = 0;
    do fallen += sum(carving.update().debris, "volume");
    while (carving.isCollapsing);
    return fallen;
  };
  near(beam(undefined), 10, 1);
  assert.equal(beam([-1, 0, 0]), 0);
});

test("caps get paint, even UVs and depths, and whole numbers are never mixed", () => {
  const box = makeBox([4, 4, 4]);
  const { uv } = box.attributes;
  const attributes = {
    even: { ...uv, caps: { rectangle: [2, 2, 3, 3] } },
    painted: { ...uv, caps: "paint" },
  };
  const ids = Int32Array.from({ length: 24 }, (_, i) => 2 ** 31 - 1 - 1001 * i);
  const mesh = { ...box, attributes, integers: { id: { values: ids, size: 1 } } };
  const cube = Carving.create(wallOf({ hasDepths: true }, mesh));
  cube.carve({ centre: [0, 2, 0], size: [9, 4, 9] });
  cube.update();
  const left = cube.toMesh();
  const { firstIndex } = left.draws.at(-1);
  const caps = [...left.indices.subarray(firstIndex)];
  assert.ok(caps.every((i) => left.attributes.even.values[2 * i] >= 2));
  assert.equal(new Set(caps.map((i) => left.attributes.painted.values[2 * i])).size, 1);
  near(Math.max(...left.depths), 2, 0.3);
  for (const { integers } of [left, refine(mesh, 1)])
    assert.deepEqual(new Set(integers.id.values).size > 8 && integers.id.values.every((id) => ids.includes(id)), true);
});

test("damage is adapted to another cell, and outlasts a change of pattern", () => {
  const wall = Carving.create(wallOf());
  wall.carve({ from: [3, 0, -9], to: [3, 0, 9], radius: 1.5 });
  wall.update();
  const other = wallOf({ cell: 0.2 });
  other.prepare();
  fails(() => Carving.load(other, wall.save()), "invalid_argument", /cell/);
  const adapted = Carving.adapt(other, wall.save());
  near(adapted.volume, wall.volume, 0.2);
  adapted.setPattern({ noiseScale: 0, bias: [1, 0, 0] });
  adapted.setProgress(0.25);
  adapted.update();
  assert.deepEqual(
    [-4, -2, 3].map((x) => adapted.contains([x, 0, 0])),
    [false, true, false],
  );
});

test("each step of a flipbook has its share, and it loads as it was saved", () => {
  const memory = memoryInUse();
  const solid = wallOf({ cell: 0.25 });
  const book = Flipbook.bake(solid, { seed: 3 }, { steps: 4 });
  const loaded = Flipbook.load(solid, book.save());
  solid.dispose();
  const [{ positions, attributes }, indices] = [loaded.vertices(), loaded.indices()];
  assert.deepEqual([loaded.steps, attributes.uv.values.length / 2], [4, positions.length / 3]);
  for (const progress of [0, 0.25, 0.5, 1]) {
    const drawn = loaded
      .draws(progress)
      .flatMap(({ firstIndex, indexCount }) => [...indices.subarray(firstIndex, firstIndex + indexCount)]);
    near(volumeOf({ positions, indices: Uint32Array.from(drawn) }), 96 * (1 - progress), 2);
  }
  for (const handle of [book, loaded]) handle.dispose();
  assert.equal(memoryInUse(), memory);
});

test("what C would take for a default is refused, and changes nothing", () => {
  const box = makeBox([1, 1, 1]);
  const solid = Solid.build(box);
  const wall = Carving.create(solid);
  const [{ hash }, plane, ball] = [wall, { point: [0, 0, 0], normal: [0, 1, 0] }, { from: [0, 0, 0], radius: 1 }];
  const withCaps = (caps, size = 2) =>
    Solid.build({ ...box, attributes: { own: { values: new Float32Array(24 * size), size, caps } } });
  for (const [work, message] of [
    [() => wall.slice({ ...plane, radius: 0 }), /radius is 0/],
    [() => wall.slice({ ...plane, maxHardness: 0 }), /maxHardness is 0/],
    [() => wall.slice({ point: [0, 0, 0] }), /normal is missing/],
    [() => wall.carve({ ...ball, only: { submeshes: [] } }), /no part and no submesh/],
    [() => wall.carve({ center: [0, 0, 0], size: [1, 1, 1] }), /centre is missing/],
    [() => wall.carve({ ...ball, shape: "cone" }), /shape is "cone"/],
    [() => wall.shatter(ball), /shards is undefined/],
    [() => Flipbook.bake(solid, {}, { steps: 0 }), /steps is 0/],
    [() => Solid.build(box, { matter: { hardness: 0 } }), /hardness/],
    [() => Solid.build(box, { down: [0, 0, 0] }), /down/],
    [() => withCaps("even"), /caps is "even"/],
    [() => withCaps({ span: -1 }), /span/],
    [() => withCaps({}, 3), /3 components/],
  ]) {
    fails(work, "invalid_argument", message);
  }
  assert.equal(wall.hash, hash);
});
