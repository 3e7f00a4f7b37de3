// The three.js entry point beside the rest of three.js, and beside libraries that its users have.
import assert from "node:assert/strict";
import test from "node:test";
import { carve, erode, init } from "mordant/three";
import * as THREE from "three";
import { acceleratedRaycast, computeBoundsTree, MeshBVH } from "three-mesh-bvh";
import { at, measure, near, shoot } from "./measures.js";
import { box, changed, drill, makeArm, makeMorphed, makeSheared, material } from "./objects.js";

await init();
THREE.BufferGeometry.prototype.computeBoundsTree = computeBoundsTree;
THREE.Mesh.prototype.raycast = acceleratedRaycast;

const meshesOf = (object) => object.getObjectsByProperty("isMesh", true);
const depths = (object) =>
  Array.from({ length: 300 }, (_, i) =>
    shoot(object, at(-5.83 + 0.6 * (i % 20), -3.71 + 0.52 * Math.floor(i / 20), 5))?.distance.toFixed(4),
  );

/** Copies what a renderer would upload, and returns the triangles that it would then draw. */
function makeGpu() {
  const buffers = new Map();
  return ({ geometry: { index, drawRange } }) => {
    const known = buffers.get(index) ?? { array: index.array.slice() };
    if (known.version !== index.version)
      for (const { start, count } of index.updateRanges.length > 0
        ? index.updateRanges
        : [{ start: 0, count: index.count }])
        known.array.set(index.array.subarray(start, start + count), start);
    index.clearUpdateRanges();
    buffers.set(index, Object.assign(known, { version: index.version }));
    const drawn = known.array.subarray(0, drawRange.count);
    return new Set(Array.from({ length: drawn.length / 3 }, (_, i) => drawn.subarray(3 * i, 3 * i + 3).join()));
  };
}

const edits = {
  carve: (object) => {
    const wall = carve(object);
    return (i) => (wall.carve(drill(i - 4, 2 * Math.sin(i), 0.7)), wall.update());
  },
  erode: (object) => {
    const shell = erode(object, { maxEdge: 0.5 });
    return (i) => shell.setProgress([0.1, 0.5, 0.3, 0.999, 0.2, 0.9, 0.05, 0.6][i]);
  },
};

for (const [name, start] of Object.entries(edits)) {
  for (const [how, sort] of Object.entries({
    "after each edit": (geometry) => geometry.computeBoundsTree(),
    "once, and left there": (geometry, i) => i === 1 && geometry.computeBoundsTree(),
    "and kept elsewhere": (geometry) => new MeshBVH(geometry),
  })) {
    test(`${name}, with a tree of three-mesh-bvh built ${how}, draws and casts as without`, () => {
      for (const materials of [material(), Array.from({ length: 6 }, material)]) {
        const [plain, sorted] = [0, 1].map(() => new THREE.Mesh(new THREE.BoxGeometry(12, 8, 1), materials));
        const [steps, draw] = [[plain, sorted].map(start), makeGpu()];
        for (let i = 0; i < 8; ++i) {
          for (const step of steps) step(i);
          for (const { geometry } of meshesOf(sorted)) sort(geometry, i);
          assert.deepEqual(depths(sorted), depths(plain));
          if (!Array.isArray(materials)) assert.deepEqual(meshesOf(sorted).map(draw), meshesOf(plain).map(draw));
        }
      }
    });
  }
}

test("a hole is round in a mesh that its parent shears", () => {
  const mesh = makeSheared();
  const wall = carve(mesh, { cell: 0.1 });
  near(wall.carving.volume, 144, 1e-3);
  wall.carve(drill(0, 0));
  wall.update();
  near(measure(mesh).volume, 144 - 2 * Math.PI, 0.05);
  for (let turn = 0; turn < 6; ++turn)
    near(shoot(mesh, at(0, 0, 0.01), at(Math.cos(turn), Math.sin(turn), 0)).distance, 1, 0.03);
});

function makeInstances() {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(4, 4, 1), material(), 2);
  mesh.setMatrixAt(1, new THREE.Matrix4().makeTranslation(6, 0, 0));
  return mesh;
}

for (const effect of [carve, erode]) {
  const damage = (made) => (made.setProgress(0.3), made.update?.());

  test(`after ${effect.name}, an instanced mesh that was measured meanwhile is seen and hit`, () => {
    const mesh = makeInstances();
    const made = effect(mesh);
    mesh.computeBoundingSphere();
    new THREE.Box3().setFromObject(mesh);
    made.dispose();
    assert.equal(shoot(mesh, at(6, 0.1, 5)).instanceId, 1);
    assert.equal(new THREE.Box3().setFromObject(mesh).max.x, 8);
  });

  test(`${effect.name} keeps whole numbers, and what goes by instance, as they were`, () => {
    const mesh = makeInstances();
    const ids = Array.from({ length: 24 }, (_, i) => 2 ** 32 - 1 - 7 * i);
    mesh.geometry.setAttribute("id", new THREE.Uint32BufferAttribute(ids, 1));
    mesh.geometry.setAttribute(
      "small",
      Object.assign(
        new THREE.Int8BufferAttribute(
          ids.map((_, i) => -5 * i),
          1,
        ),
        { gpuType: THREE.IntType },
      ),
    );
    mesh.geometry.setAttribute("wind", new THREE.InstancedBufferAttribute(Float32Array.of(1, 2, 3, 4), 2));
    mesh.geometry.setAttribute(
      "team",
      new THREE.InterleavedBufferAttribute(new THREE.InstancedInterleavedBuffer(Uint16Array.of(0, 8, 0, 9), 2), 1, 1),
    );
    mesh.setColorAt(0, new THREE.Color("red"));
    mesh.material.onBeforeCompile = () => {};
    const made = effect(mesh, { maxEdge: 0.5 });
    damage(made);
    for (const object of [mesh, made.snapshot()]) {
      object.children.forEach((child, instance) => {
        assert.equal(child.material.onBeforeCompile, mesh.material.onBeforeCompile);
        for (const { geometry } of meshesOf(child)) {
          const { id, small, wind, team } = geometry.attributes;
          assert.deepEqual(
            [id.array.constructor, small.array.constructor, small.gpuType],
            [Uint32Array, Int8Array, THREE.IntType],
          );
          for (const i of geometry.index.array
            .subarray(0, geometry.drawRange.count)
            .filter((_, k, all) => all[k - (k % 3)] !== all[k - (k % 3) + 1]))
            assert.deepEqual(
              [small.getX(i) + 0, wind.getY(i), team.getX(i)],
              [-5 * ids.indexOf(id.getX(i)) + 0, 2 + 2 * instance, 8 + instance],
            );
        }
      });
    }
  });

  test(`a clone keeps the shape that ${effect.name} had given it, and shares no buffer`, () => {
    const object = new THREE.Group().add(makeMorphed());
    const made = effect(object);
    damage(made);
    const [copy, { volume, area }] = [object.clone(), measure(object)];
    made.setProgress(0.8);
    made.update?.();
    made.dispose();
    assert.ok(!Object.hasOwn(object.children[0], "clone"));
    near(measure(copy).area, area, 1e-3);
    copy.children[0].morphTargetInfluences[0] = 1;
    if (effect === carve) near(measure(copy).volume, volume, 1e-3);
  });
}

test("rays hit a character's new caps, and what is healed, after a box has been put round it", () => {
  const { arm } = makeArm();
  const body = carve(arm);
  body.carve({ planes: [{ point: at(0, 2, 0), normal: at(0, 1, 0) }] });
  body.update();
  new THREE.Box3().setFromObject(arm);
  body.carve({ from: at(0, 6, 1), radius: 0.6 });
  body.heal({ from: at(0, 0, 0), radius: 9, only: [arm.children[1]] });
  body.carve({ from: at(0, 6, 1), radius: 0.6 });
  body.update();
  near(shoot(arm, at(0.01, 6.01, 5)).point.z, 0.4, 0.06);
  near(shoot(arm, at(0.01, 1, 5)).point.z, 1, 1e-4);
});

test("a brush meets a morphed mesh where it is seen, and a piece falls from there", () => {
  // The finer one has more vertices than a skin has joints.
  for (const mesh of [makeMorphed(), makeMorphed(185)]) {
    const wall = carve(mesh, { anchors: "floor" });
    mesh.morphTargetInfluences[0] = 0.5;
    wall.carve(drill(6, 0));
    const { embers } = wall.update({ maxEmbers: 5 });
    assert.ok(embers.length === 5 && embers.every(({ x }) => Math.abs(x - 6) < 1.2));
    assert.deepEqual(
      [4, 6, 7.5].map((x) => !shoot(mesh, at(x, 0.01, 5))),
      [false, true, false],
    );
    wall.slice({ point: at(0, 3, 0), normal: at(0, 1, 0) });
    const [top] = wall.update().debris;
    near(top.object.position.x, 2, 0.02);
    top.carve(drill(7, 3.5, 0.4));
    top.update();
    near(new THREE.Box3().setFromObject(top.object, true).max.x, 8, 0.02);
    assert.equal(shoot(top.object, at(7, 3.5, 5)), undefined);
    near(wall.loadPiece(top.save(), top.pose).object.position.distanceTo(top.object.position), 0, 1e-3);
  }
});

test("a mesh that is claimed twice, as in StrictMode, is told how to do it in React", () => {
  const mesh = changed(box(1, 1, 1), carve);
  assert.throws(() => carve(mesh), /useEffect/);
});

test("a snapshot keeps a joint that is not a Bone", () => {
  const { arm, elbow } = makeArm();
  const joint = new THREE.Object3D().copy(elbow, false);
  elbow.parent.add(joint);
  arm.children[1].skeleton.bones[1] = joint;
  joint.rotation.z = -1;
  near(measure(carve(arm).snapshot()).area, measure(arm).area, 1e-3);
});
