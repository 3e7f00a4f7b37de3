// glTF files for the playground, and the check on those that it gives.
import assert from "node:assert/strict";
import { Document, NodeIO } from "@gltf-transform/core";
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
} from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import validator from "gltf-validator";
import { MeshoptEncoder } from "meshoptimizer";
import { PNG } from "pngjs";
import { BoxGeometry, PlaneGeometry } from "three";

await MeshoptEncoder.ready;
export const io = new NodeIO()
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ "draco3d.encoder": await draco.createEncoderModule(), "meshopt.encoder": MeshoptEncoder });

export async function assertValid(file) {
  const { messages } = (await validator.validateBytes(file)).issues;
  assert.deepEqual(
    messages.filter(({ severity }) => severity === 0),
    [],
  );
}

/** A block of 3 × 2 × 1 with a green texture. `change` may add to it. */
export function makeModel(change = () => {}, geometry = new BoxGeometry(3, 2, 1)) {
  const document = new Document();
  const buffer = document.createBuffer().setURI("green block.bin");
  const accessor = (type, { array }) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const image = Object.assign(new PNG({ width: 2, height: 2 }), { data: Buffer.from("10b010ff".repeat(4), "hex") });
  const texture = document
    .createTexture()
    .setImage(PNG.sync.write(image))
    .setMimeType("image/png")
    .setURI("Textures/green.png");
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", geometry.attributes.position))
    .setAttribute("NORMAL", accessor("VEC3", geometry.attributes.normal))
    .setAttribute("TEXCOORD_0", accessor("VEC2", geometry.attributes.uv))
    .setIndices(accessor("SCALAR", geometry.index))
    .setMaterial(document.createMaterial().setBaseColorTexture(texture).setMetallicFactor(0));
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  change(document);
  return document;
}

export const makeSheet = () => makeModel(undefined, new PlaneGeometry(3, 2));
export const withDraco = (document) => document.createExtension(KHRDracoMeshCompression).setRequired(true);
export const withMeshopt = (document) => document.createExtension(EXTMeshoptCompression).setRequired(true);

export function withLamp(document) {
  const lamp = document.createExtension(KHRLightsPunctual).createLight().setType("point").setIntensity(54_000);
  const node = document.createNode().setTranslation([1, 3, 2]).setExtension("KHR_lights_punctual", lamp);
  document.getRoot().getDefaultScene().addChild(node);
}

/** By their paths: a .gltf, its buffer and its texture. */
export async function toFiles(document) {
  const { json, resources } = await io.writeJSON(document);
  return { "block.gltf": Buffer.from(JSON.stringify(json)), ...resources };
}

/** A .glb whose JSON `change` has edited. */
export function edited(glb, change) {
  const length = Buffer.from(glb).readUInt32LE(12);
  const gltf = JSON.parse(Buffer.from(glb.subarray(20, 20 + length)));
  change(gltf);
  const [text, rest] = [JSON.stringify(gltf), glb.subarray(20 + length)];
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const head = Uint32Array.of(0x46546c67, 2, 20 + json.length + rest.length, json.length, 0x4e4f534a);
  return Buffer.concat([Buffer.from(head.buffer), json, rest]);
}
