// The manual's component for React Three Fiber, under StrictMode.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { buildSync } from "esbuild";
import { launch, openBench } from "./browser.js";
import { blocksOf } from "./support.js";

const app = `
import { Canvas } from "@react-three/fiber";
import { memoryInUse } from "mordant";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Carvable } from "./carvable.jsx";
import { measure } from "./measures.js";

const root = createRoot(document.body.appendChild(Object.assign(document.createElement("div"), { style: "height: 300px" })));
window.memoryInUse = memoryInUse;
window.show = (colour, key) =>
  root.render(
    <StrictMode>
      <Canvas camera={{ position: [0, 0, 9] }} onCreated={({ scene }) => (window.volume = () => measure(scene).volume)}>
        {colour && (
          <Carvable key={key}>
            <mesh>
              <boxGeometry args={[12, 8, 4]} />
              <meshBasicMaterial color={colour} />
            </mesh>
          </Carvable>
        )}
      </Canvas>
    </StrictMode>,
  );`;

test("a click carves, a render keeps the hole, a new key starts again, and unmounting frees it", async (t) => {
  writeFileSync("carvable.jsx", blocksOf("jsx")[0].code);
  const [{ text }] = buildSync({
    stdin: { contents: app, loader: "jsx", resolveDir: "." },
    define: { "process.env.NODE_ENV": '"development"' }, // Only there does StrictMode run things twice.
    ...{ bundle: true, format: "esm", jsx: "automatic", write: false },
  }).outputFiles;
  const browser = await launch();
  const files = { "app.js": text, "mordant.wasm": readFileSync("node_modules/mordant/dist/mordant.wasm") };
  const { page, faults, close } = await openBench(browser, { files });
  t.after(() => close().then(() => browser.close()));
  const show = (...all) => page.evaluate((given) => import("./app.js").then(() => window.show(...given)), all);
  const untilVolume = (volume) => page.waitForFunction((wanted) => Math.abs(window.volume?.() - wanted) < 0.2, volume);

  await show("red", 1);
  await untilVolume(384);
  await page.waitForFunction(() => window.memoryInUse() > 1000);
  await page.click("canvas");
  await untilVolume(384 - (2 / 3) * Math.PI);
  await show("blue", 1);
  await page.click("canvas", { position: { x: 720, y: 150 } });
  await untilVolume(384 - (4 / 3) * Math.PI);
  await show("blue", 2);
  await untilVolume(384);
  await show();
  await page.waitForFunction(() => window.memoryInUse() < 1000);
  assert.deepEqual(faults, []);
});
