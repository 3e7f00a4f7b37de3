// The plays of tests/released/golden_bindings_test.cpp, and the files that native builds saved.
import assert from "node:assert/strict";
import test from "node:test";
import { Carving, Catalog, fitPattern, init, makeBox, refine, Solid, Surface } from "mordant";
import { released } from "./support.js";

await init();

const lines = released("golden_bindings.txt").toString().trim().split("\n");
const golden = Object.fromEntries(lines.map((line) => line.trim().split(" ")));

/** FNV-1a, in two halves. */
class Hash {
  high = 0xcbf29ce4;
  low = 0x84222325;

  add(...arrays) {
    for (const { buffer, byteOffset, byteLength } of arrays) {
      for (const byte of new Uint8Array(buffer, byteOffset, byteLength)) {
        const low = (this.low ^ byte) >>> 0;
        this.high = (Math.imul(this.high, 0x1b3) + (low << 8) + Math.floor((low * 0x1b3) / 2 ** 32)) >>> 0;
        this.low = Math.imul(low, 0x1b3) >>> 0;
      }
    }
    return this;
  }

  toString() {
    return [this.high, this.low].map((half) => half.toString(16).padStart(8, "0")).join("");
  }
}

const floats = (...values) => Float32Array.from(values.flat());
const doubles = (...values) => Float64Array.from(values.flat());
const ranges = (all) => Uint32Array.from(all.flatMap((r) => [r.firstIndex, r.indexCount, r.submesh, r.baseVertex]));

const pattern = {
  seed: 7,
  noiseScale: 0.41,
  bias: [0.01, 0.02, 0],
  octaves: 2,
  through: [0, 1, 4],
  sources: [{ origin: [-5, 3, 0] }, { shape: "segment", origin: [1, 2, 0], direction: [3, -1, 0], delay: 2 }],
  spread: 0.25,
  noiseOffset: [1.5, -7, 3],
};

test("a box has the native order", () => {
  const catalog = Catalog.build(makeBox([3.3, 7.1, 0.9], [41, 47, 13]));
  const ranks = Float64Array.from({ length: catalog.faceCount }, (_, face) => catalog.rank(face));
  const hash = new Hash().add(catalog.faces(), ranks, catalog.indices(), catalog.centroids(), catalog.normals());
  assert.equal(String(hash), golden.box);
});

test("a refined shell with every option, after a hit, has the native bytes", () => {
  const fine = refine(makeBox([12, 8, 1.25]), 0.5);
  const options = { anchors: [0, 1, 2], pace: "area", layout: "banded", contactDistance: 0.001 };
  const built = Catalog.build(fine, fitPattern(fine, pattern), options);
  const surface = Surface.create(built);
  surface.setProgress(0.25);
  const struck = built.hit(surface.goneCount, [{ origin: [4, 2, 0] }], { spread: 3 });
  surface.setCatalog(struck);
  const hash = new Hash().add(struck.save());
  for (const piece of struck.pieces(surface.setProgress(0.5))) {
    hash.add(Uint32Array.of(piece.firstSlot, piece.count), floats(piece.centre, piece.area));
  }
  assert.equal(String(hash.add(ranges(surface.drawRanges()), ranges(surface.edgeRanges(0.125)))), golden.shell);
});

test("a solid has the native tiles, debris, embers and snapshot", () => {
  const anchors = Array.from({ length: 12 }, (_, face) => face);
  const solid = Solid.build(makeBox([12, 8, 1.25]), {
    cell: 0.25,
    anchors,
    anchorBox: { low: [-9, -9, -9], high: [9, -4, 9] },
  });
  const wall = Carving.create(solid, pattern, { throughMaterial: true });
  const hash = new Hash();
  const addTile = (tile) =>
    hash.add(
      tile.positions,
      tile.rimDistances,
      tile.indices,
      ranges(tile.draws),
      tile.normals,
      tile.attributes.uv.values,
    );
  const step = () => {
    const { tiles, embers, debris } = wall.update({ crumbVolume: 0.01, maxEmbers: 16 });
    hash.add(tiles, embers.positions, embers.faces);
    for (const tile of tiles) addTile(wall.tile(tile));
    for (const piece of debris)
      addTile(piece.whole).add(piece.hull, doubles(piece.volume), floats(piece.centre), doubles(piece.inertia));
    const hit = wall.raycast({ from: [0, -3, 5], direction: [0.125, 0, -1] });
    hash.add(floats(hit.position, hit.normal), doubles(wall.volume));
  };
  wall.setProgress(0.125);
  step();
  wall.carve({ from: [-9, 1, 0], to: [9, 1.5, 0], radius: 1, strength: 0.875, roughness: 0.125 });
  step();
  wall.heal({ from: [2, 1, 0], radius: 2 });
  step();
  assert.equal(String(addTile(wall.toMesh()).add(wall.save(), BigUint64Array.of(wall.hash))), golden.solid);
  assert.equal(Carving.load(solid, wall.save()).hash, wall.hash);
});

test("catalogs that were saved natively load whole", () => {
  for (const name of ["plain", "struck", "lean"]) {
    const file = released(`catalog_1_${name}.bin`);
    assert.deepEqual(Buffer.from(Catalog.load(file).save()), file);
  }
});
