// A spray on the wall of bench/wall.hpp, by each library, up to a three.js geometry that is ready for upload.
import Module from "manifold-3d";
import { carve, init } from "mordant/three";
import { BoxGeometry, BufferAttribute, BufferGeometry, Mesh, SphereGeometry, Vector3 } from "three";
import { Brush, Evaluator, SUBTRACTION } from "three-bvh-csg";

const size = [12, 8, 1.2];
const radius = 0.45;
const splashes = 600;
const secondsAllowed = 60;
const splashAt = (t) => new Vector3(5 * Math.sin(0.031 * t), 3.2 * Math.sin(0.047 * t), 0.6 - 0.002 * t);

await init();
const manifold = await Module();
manifold.setup();

// Each makes a whole wall, and returns what splashes it. The balls have the 16 segments of the native benchmark.
const libraries = {
  mordant() {
    const wall = carve(new Mesh(new BoxGeometry(...size)));
    return (from) => {
      wall.carve({ from, radius });
      wall.update();
    };
  },
  "manifold-3d"() {
    const ball = manifold.Manifold.sphere(radius, 16);
    let left = manifold.Manifold.cube(size, true);
    return (at) => {
      const [before, placed] = [left, ball.translate(at.toArray())];
      left = before.subtract(placed);
      const { vertProperties, triVerts } = left.getMesh();
      new BufferGeometry()
        .setAttribute("position", new BufferAttribute(vertProperties, 3))
        .setIndex(new BufferAttribute(triVerts, 1));
      before.delete();
      placed.delete();
    };
  },
  "three-bvh-csg"() {
    const [evaluator, ball] = [new Evaluator(), new Brush(new SphereGeometry(radius, 16, 8))];
    evaluator.useGroups = false;
    let left = new Brush(new BoxGeometry(...size));
    return (at) => {
      ball.position.copy(at);
      ball.updateMatrixWorld();
      left = evaluator.evaluate(left, ball, SUBTRACTION);
    };
  },
};

/** The milliseconds of each splash, for as many as fit in the time allowed. */
function spray(name, count) {
  const [splash, times] = [libraries[name](), []];
  for (let total = 0; times.length < count && total < 1000 * secondsAllowed; total += times.at(-1)) {
    const start = performance.now();
    splash(splashAt(times.length));
    times.push(performance.now() - start);
  }
  return times;
}

const mean = (times) => times.reduce((sum, time) => sum + time, 0) / times.length;
const rows = [];
for (const peer of ["manifold-3d", "three-bvh-csg"]) {
  // The first sprays warm the compiler.
  spray(peer, 20);
  spray("mordant", splashes);
  const theirs = spray(peer, splashes);
  // One of ours is over too soon to even out the machine's noise.
  const sprays = Array.from({ length: 10 }, () => spray("mordant", splashes));
  const ours = sprays[0].map((_, i) => mean(sprays.map((times) => times[i])));
  for (const count of new Set([Math.min(100, theirs.length), theirs.length])) {
    const [other, own] = [mean(theirs.slice(0, count)), mean(ours.slice(0, count))];
    rows.push({
      peer,
      "first splashes": count,
      "its ms": +other.toFixed(2),
      "our ms": +own.toFixed(3),
      ratio: +(other / own).toFixed(1),
    });
  }
}
console.table(rows);

const wall = carve(new Mesh(new BoxGeometry(...size)), { pattern: { noiseScale: 0.25, octaves: 2 } });
const frames = Array.from({ length: 660 }, (_, frame) => {
  const start = performance.now();
  wall.setProgress(((frame % 60) + 0.5) / 60);
  wall.update();
  return performance.now() - start;
});
console.log(`A frame of progress takes ${mean(frames.slice(60)).toFixed(1)} ms`);

/** The median over new walls, each with the pieces that the cut makes ready to draw and to cut again. */
function timeCut(cut) {
  const times = Array.from({ length: 41 }, () => {
    const whole = carve(new Mesh(new BoxGeometry(...size)), { anchors: "floor" });
    const start = performance.now();
    cut(whole);
    const { debris } = whole.update();
    const time = performance.now() - start;
    for (const made of [whole, ...debris]) made.dispose();
    return time;
  });
  return times.sort((a, b) => a - b)[20].toFixed(1);
}
const middle = new Vector3();
console.log(`A slice takes ${timeCut((whole) => whole.slice({ point: middle, normal: new Vector3(0.3, 1, 0) }))} ms`);
console.log(`A shatter takes ${timeCut((whole) => whole.shatter({ from: middle, radius: 1.5 }, 12))} ms`);
