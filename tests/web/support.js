import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** These tests run from a copy outside the checkout, so they are told where it is. */
export const inCheckout = (path) => join(process.env.MORDANT_SOURCE_DIR, path);
export const released = (name) => readFileSync(inCheckout(`tests/released/${name}`));

export const fails = (work, code, message) => assert.throws(work, { name: "MordantError", code, message });
