import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** These tests run from a copy outside the checkout, so they are told where it is. */
export const inCheckout = (path) => join(process.env.MORDANT_SOURCE_DIR, path);
export const released = (name) => readFileSync(inCheckout(`tests/released/${name}`));

export const fails = (work, code, message) => assert.throws(work, { name: "MordantError", code, message });

/** The manual's blocks of code in a language, each with its page and its heading. */
export function blocksOf(language) {
  const pages = readdirSync(inCheckout("docs")).filter((name) => name.endsWith(".md"));
  return ["README.md", "bindings/web/README.md", ...pages.map((name) => `docs/${name}`)].flatMap((page) => {
    let heading;
    const parts = readFileSync(inCheckout(page), "utf8").matchAll(/^#+ (.*)|^ *```(\w*)\n([^]*?)^ *```/gm);
    return [...parts].flatMap(([, title, own, code]) => {
      heading = title ?? heading;
      return own === language ? [{ place: `${page}#${heading}`, code }] : [];
    });
  });
}
