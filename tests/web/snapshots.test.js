// A snapshot is exported, checked by the glTF validator, loaded again, and compared with what was on screen as its clip plays.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, openBench } from "./browser.js";
import { assertValid } from "./models.js";

const browser = await launch();
const { page, faults, close } = await openBench(browser);
after(() => close().then(() => browser.close()));

async function roundTrip([name, verb]) {
  const THREE = await import("three");
  const mordant = await import("mordant/three");
  const { GLTFExporter } = await import("three/addons/exporters/GLTFExporter.js");
  const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
  const { box, changed, makeArm, makeMorphed } = await import("./objects.js");
  await mordant.init();

  const clipOf = (node, property, values) => [
    new THREE.AnimationClip("move", 2, [
      new (property === "quaternion" ? THREE.QuaternionKeyframeTrack : THREE.NumberKeyframeTrack)(
        `${node.uuid}.${property}`,
        [0, 1],
        values,
      ),
    ]),
  ];
  // Each gives the whole scene, the object in it that is damaged, and its clips.
  const [world, object, animations] = {
    "a skin whose bones are its siblings"() {
      const { arm, elbow } = makeArm();
      elbow.clear().rotation.z = -0.5;
      return [arm, arm.children[1], clipOf(elbow, "quaternion", [0, 0, 0, 1, 0, 0, 0.6, 0.8])];
    },
    "a whole character"() {
      const { arm, elbow } = makeArm();
      return [arm, arm, clipOf(elbow, "quaternion", [0, 0, 0, 1, 0, 0, 0.6, 0.8])];
    },
    "a morphed mesh"() {
      const mesh = changed(makeMorphed(), (own) => (own.morphTargetInfluences[0] = 0.25));
      return [mesh, mesh, clipOf(mesh, "morphTargetInfluences", [0, 1])];
    },
    "a clip on a node with no name"() {
      const group = new THREE.Group().add(new THREE.Group().add(box(4, 4, 2)));
      return [group, group, clipOf(group.children[0], "position", [0, 0, 0, 3, 1, 0])];
    },
    "instances, with a clip"() {
      const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(2, 2, 2), new THREE.MeshStandardMaterial(), 3);
      for (let i = 0; i < 3; ++i)
        mesh.setMatrixAt(i, new THREE.Matrix4().makeRotationZ(i).setPosition(4 * i - 4, 0, 0));
      const group = new THREE.Group().add(mesh);
      return [group, group, clipOf(mesh, "position", [0, 0, 0, 0, 2, 0])];
    },
    "vertex colours"() {
      const mesh = box(8, 6, 4);
      mesh.geometry.setAttribute(
        "color",
        new THREE.BufferAttribute(
          new Uint8Array(72).map((_, i) => [90, 20, 0][i % 3]),
          3,
          true,
        ),
      );
      mesh.material.vertexColors = true;
      return [mesh, mesh, []];
    },
  }[name]();
  const effect = mordant[verb](object, { steps: verb === "bake" ? 4 : undefined });
  effect.setProgress(0.5);
  effect.update?.();
  const file = await new GLTFExporter().parseAsync(effect.snapshot(), { binary: true, animations });
  const loaded = await new GLTFLoader().parseAsync(file, "");

  const renderer = (window.renderer ??= new THREE.WebGLRenderer());
  const [target, camera] = [
    new THREE.WebGLRenderTarget(128, 128),
    new THREE.OrthographicCamera(-11, 11, 11, -11, -19, 19),
  ];
  const draw = (root, clips, time) => {
    if (time && clips[0]) new THREE.AnimationMixer(root).clipAction(clips[0]).play().getMixer().update(time);
    root.traverse((node) => (node.frustumCulled = false));
    const pixels = new Uint8Array(4 * 128 * 128);
    renderer.setRenderTarget(target);
    renderer.render(new THREE.Scene().add(root, new THREE.AmbientLight("white", 3)), camera);
    renderer.readRenderTargetPixels(target, 0, 0, 128, 128, pixels);
    return pixels;
  };
  const count = (a, b) =>
    a.filter((_, i) => i % 4 === 0 && [0, 1, 2].some((k) => Math.abs(a[i + k] - b[i + k]) > 8)).length;
  const [seen, later] = [0, 0.9].map((time) => [
    draw(world, animations, time),
    draw(loaded.scene, loaded.animations, time),
  ]);
  return {
    file: [...new Uint8Array(file)],
    drawn: count(seen[0], new Uint8Array(seen[0].length)),
    wrong: count(...seen) + count(...later),
    hasMoved: animations.length === 0 || count(seen[1], later[1]) > 50,
  };
}

for (const name of [
  "a skin whose bones are its siblings",
  "a whole character",
  "a morphed mesh",
  "a clip on a node with no name",
  "instances, with a clip",
  "vertex colours",
]) {
  for (const verb of ["carve", "erode", "bake"]) {
    test(`${name}, after ${verb}`, async () => {
      const { file, drawn, wrong, hasMoved } = await page.evaluate(roundTrip, [name, verb]);
      await assertValid(Uint8Array.from(file));
      assert.ok(
        drawn > 150 && wrong < drawn / 50 && hasMoved,
        `${wrong} of ${drawn} pixels are wrong, or it has not moved`,
      );
      assert.deepEqual(faults.splice(0), []);
    });
  }
}
