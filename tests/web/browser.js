// Drives pages in Chromium, the built playground above all, and reads their pixels.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { inCheckout } from "./support.js";

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

/** A plain server of a folder's files, and of those in `others`. */
export async function serve(folder, others = {}) {
  const server = createServer(({ url }, response) => {
    const { pathname } = new URL(url, "http://127.0.0.1");
    const file = decodeURIComponent(pathname.slice(1)) || "index.html";
    try {
      const body = others[file] ?? readFileSync(join(folder, file));
      response.writeHead(200, { "content-type": types[extname(file)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close() };
}

export const launch = () =>
  chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: [
      ...["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"],
      ...["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"],
    ],
  });

/** A page on which `three` is that package, "mordant" the installed one, and `files` are served beside it. */
export async function openBench(browser, { three = "three", files = {} } = {}) {
  const imports = {
    mordant: "/node_modules/mordant/dist/index.js",
    "mordant/three": "/node_modules/mordant/dist/three/index.js",
    // Before 0.172, each build had a core of its own.
    three: `/node_modules/${three}/build/three.${three === "three170" ? "webgpu" : "module"}.js`,
    "three/webgpu": `/node_modules/${three}/build/three.webgpu.js`,
    "three/addons/": `/node_modules/${three}/examples/jsm/`,
  };
  const html = `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>`;
  const [server, page, faults] = [await serve(".", { "index.html": html, ...files }), await browser.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(server.origin);
  return { page, faults, close: () => Promise.all([page.close(), server.close()]) };
}

export async function startBrowser() {
  const server = await serve(inCheckout("build/playground"));
  const { origin } = server;
  const browser = await launch();

  /** `faults` gathers uncaught errors, errors on the console, a second copy of three.js, and requests to anywhere else, which are not sent. */
  async function open(options, prepare = () => {}) {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) =>
        (message.type() === "error" || /Multiple instances/.test(message.text())) && faults.push(message.text()),
    );
    await context.route(
      (url) => url.origin !== origin,
      (route) => faults.push(route.request().url()) && route.abort(),
    );
    await prepare(page);
    await page.goto(origin);
    await page.waitForSelector("#controls:not([inert]), #message.error");
    return { page, faults };
  }

  return { browser, open, stop: () => Promise.all([browser.close(), server.close()]) };
}

export const nextFrames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** A screenshot, which is also kept for people to look at. */
export async function look(page, name) {
  await nextFrames(page);
  const file = await page.screenshot();
  if (name) {
    mkdirSync(inCheckout("build/web/screenshots"), { recursive: true });
    writeFileSync(inCheckout(`build/web/screenshots/${name}.png`), file);
  }
  const picture = PNG.sync.read(file);
  return { ...picture, scale: picture.width / page.viewportSize().width };
}

/** The same, once sparks, heat and rubble have come to rest. */
export async function lookWhenStill(page, name) {
  for (let last = await look(page), tries = 0; tries < 100; ++tries) {
    const now = await look(page, name);
    if (now.data.equals(last.data)) return now;
    last = now;
  }
  throw new Error("the picture never came to rest");
}

/** The share of the pixels in a box of the page, from left and top to right and bottom, of which `holds` is true. */
export function share(box, holds, ...pictures) {
  const [left, top, right, bottom] = box.map((edge) => Math.round(edge * pictures[0].scale));
  let count = 0;
  for (let y = top; y < bottom; ++y) {
    for (let x = left; x < right; ++x) {
      const at = 4 * (y * pictures[0].width + x);
      if (holds(...pictures.map(({ data }) => data.subarray(at, at + 3)))) ++count;
    }
  }
  return count / ((right - left) * (bottom - top));
}

export const differs = (a, b) => a.some((value, i) => Math.abs(value - b[i]) > 24);
