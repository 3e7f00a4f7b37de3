// With no configuration, init() must find mordant.wasm however a page is served. The playground covers esbuild.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch, serve } from "./browser.js";
import { near } from "./measures.js";

const browser = await launch();
after(() => browser.close());
copyFileSync("page.html", "index.html");

// As in a workspace, its packages are further up. It also loads Mordant in a worker.
const nested = { root: "apps/game", base: "/play/", cacheDir: "cache", optimizeDeps: { include: ["mordant"] } };
mkdirSync(nested.root, { recursive: true });
writeFileSync(
  `${nested.root}/index.html`,
  `<link rel="icon" href="data:," />
  <script type="module">
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    window.volume = new Promise((resolve) => (worker.onmessage = worker.onerror = ({ data }) => resolve(data)));
  </script>`,
);
writeFileSync(
  `${nested.root}/worker.js`,
  `import { init, makeBox, Solid } from "mordant";
  init().then(() => Solid.build(makeBox([2, 3, 4])).volume, String).then((result) => postMessage(result));`,
);

async function expectVolume(address, volume = 96 - Math.PI) {
  const page = await browser.newPage();
  const missing = [];
  page.on("response", (response) => response.status() >= 400 && missing.push(response.url()));
  await page.goto(address);
  near(await page.evaluate("window.volume"), volume, 0.1);
  assert.deepEqual(missing, []);
  await page.close();
}

test("it loads unbundled, from a plain server", async (t) => {
  const imports = {
    mordant: "/node_modules/mordant/dist/index.js",
    "mordant/three": "/node_modules/mordant/dist/three/index.js",
    three: "/node_modules/three/build/three.module.js",
    "three/addons/": "/node_modules/three/examples/jsm/",
  };
  const map = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  writeFileSync("unbundled.html", readFileSync("page.html", "utf8").replace("<script", `${map}<script`));
  t.after(() => rmSync("unbundled.html"));
  const server = await serve(".");
  t.after(server.close);
  await expectVolume(`${server.origin}/unbundled.html`);
});

for (const name of ["vite5", "vite6", "vite7", "vite8"]) {
  const vite = await import(name);

  async function develop(t, options) {
    const server = await vite.createServer({
      logLevel: "warn",
      server: { host: "127.0.0.1", watch: null },
      ...options,
    });
    t.after(() => server.close());
    rmSync(server.config.cacheDir, { recursive: true, force: true });
    await server.listen();
    return { address: server.resolvedUrls.local[0], moved: `${server.config.cacheDir}/deps/mordant.js` };
  }

  test(`it loads from the development server of Vite ${vite.version}, which has moved its code`, async (t) => {
    const { address, moved } = await develop(t);
    await expectVolume(address);
    assert.ok(existsSync(moved));
  });

  test(`it loads there in a worker of a nested project, with its own base, on Vite ${vite.version}`, async (t) => {
    const { address, moved } = await develop(t, nested);
    await expectVolume(address, 24);
    assert.ok(existsSync(moved));
  });

  test(`it loads from a build by Vite ${vite.version}`, async (t) => {
    await vite.build({ logLevel: "error" });
    const server = await serve("dist");
    t.after(server.close);
    await expectVolume(server.origin);
  });
}
