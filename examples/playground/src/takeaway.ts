// What a visitor takes away: a file, or code.
import type { ObjectPattern } from "mordant/three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import * as textureUtils from "three/addons/utils/WebGLTextureUtils.js";
import { type Body, SolidBody } from "./bodies.js";
import { meshesOf, type Subject } from "./subjects.js";

/** In the model's own units and place. */
export async function toGlb({ animations }: Subject, { effect }: Body): Promise<ArrayBuffer> {
  const copy = effect.snapshot();
  if (meshesOf(copy).length === 0) throw new Error("nothing is left");
  copy.position.setScalar(0);
  copy.scale.setScalar(1);
  copy.updateMatrixWorld(true);
  return (await new GLTFExporter()
    .setTextureUtils(textureUtils)
    .parseAsync(copy, { binary: true, animations })) as ArrayBuffer;
}

export function toCode(subject: Subject, body: Body, pattern: ObjectPattern): string {
  const literal = JSON.stringify(pattern)
    .replace(/"(\w+)":/g, "$1: ")
    .replace(/[,{]/g, "$& ")
    .replaceAll("}", " }");
  return [
    `import * as THREE from "three";`,
    ...subject.imports,
    `import { ${body instanceof SolidBody ? "carve" : "erode"}, init } from "mordant/three";`,
    ``,
    `await init();`,
    ...subject.code,
    `scene.add(object); // Your own scene.`,
    ``,
    ...body.code(literal),
    ``,
  ].join("\n");
}
