// What reaches the GPU, with each renderer, on the oldest and the newest three.js and round a change in its uploads.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, openBench } from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** Sprays a wall, drawing each frame. Then draws a clone, whose buffers are new, and counts the pixels that differ. */
async function spray(isWebGpu) {
  const THREE = await import(isWebGpu ? "three/webgpu" : "three");
  const { carve, init } = await import("mordant/three");
  await init();
  const renderer = isWebGpu ? new THREE.WebGPURenderer() : new THREE.WebGLRenderer();
  await renderer.init?.();
  const target = new (THREE.WebGLRenderTarget ?? THREE.RenderTarget)(128, 128);
  const camera = new THREE.OrthographicCamera(-7, 7, 7, -7, -9, 9);
  const draw = async (object) => {
    renderer.setRenderTarget(target);
    renderer.render(new THREE.Scene().add(object), camera);
    if (isWebGpu) return renderer.readRenderTargetPixelsAsync(target, 0, 0, 128, 128);
    const pixels = new Uint8Array(4 * 128 * 128);
    renderer.readRenderTargetPixels(target, 0, 0, 128, 128, pixels);
    return pixels;
  };

  const [red, green] = ["red", "lime"].map((color) => new THREE.MeshBasicMaterial({ color }));
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(12, 8, 1), red);
  const wall = carve(mesh, { inside: green });
  let seen;
  for (let i = 0; i < 40; ++i) {
    wall.carve({
      from: new THREE.Vector3(5 * Math.sin(0.4 * i), 3 * Math.sin(0.23 * i), 0.5),
      radius: i % 2 ? 0.7 : 1.2,
    });
    wall.update();
    seen = await draw(mesh);
  }

  let idleBytes = 0;
  const [owner, name] = isWebGpu
    ? [GPUQueue.prototype, "writeBuffer"]
    : [WebGL2RenderingContext.prototype, "bufferSubData"];
  const write = owner[name];
  owner[name] = function (...all) {
    idleBytes += all[2].byteLength;
    return write.apply(this, all);
  };
  wall.update();
  await new Promise(requestAnimationFrame);
  await draw(mesh);
  owner[name] = write;

  const fresh = await draw(mesh.clone());
  const count = (holds) => seen.filter((value, i) => i % 4 === 0 && holds(i)).length;
  return {
    backend: renderer.backend?.isWebGPUBackend ?? false,
    wrong: count((i) => seen[i] !== fresh[i] || seen[i + 1] !== fresh[i + 1]),
    surface: count((i) => seen[i] > 128),
    inside: count((i) => seen[i + 1] > 128),
    idleBytes,
  };
}

for (const [three, isWebGpu] of [
  ["three", false],
  ["three174", false],
  ...["three170", "three174", "three175", "three"].map((name) => [name, true]),
]) {
  test(`${isWebGpu ? "WebGPU" : "WebGL"} draws a spray right and uploads no idle wall, on ${three}`, async (t) => {
    const { page, faults, close } = await openBench(browser, { three });
    t.after(close);
    const { backend, wrong, surface, inside, idleBytes } = await page.evaluate(spray, isWebGpu);
    assert.deepEqual([backend, wrong, faults], [isWebGpu, 0, []]);
    assert.ok(surface > 1000 && surface < 6000 && inside > 500, `${surface} and ${inside} pixels`);
    assert.ok(idleBytes < 2000, `${idleBytes} bytes`); // Uniforms.
  });
}
