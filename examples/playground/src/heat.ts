// Only a finish: fresh cuts are scorched and glow, until they cool. The holes themselves need no shader.
import { type Material, type Vector3, Vector4 } from "three";

const spots = 24;
const secondsToCool = 2.2;

const declarations = `
  uniform vec4 hotSpots[${spots}];
  uniform float heatAllOver;
  varying float vRim;
  varying vec3 vPlace;
  varying vec3 vOwnPlace;
  float speckAt(vec3 cell) { return fract(sin(dot(cell, vec3(12.9, 78.2, 37.7))) * 43758.5); }
  float grainAt(vec3 p) {
    vec3 cell = floor(p), t = smoothstep(0.0, 1.0, fract(p));
    vec2 o = vec2(0.0, 1.0);
    return mix(
      mix(mix(speckAt(cell), speckAt(cell + o.yxx), t.x), mix(speckAt(cell + o.xyx), speckAt(cell + o.yyx), t.x), t.y),
      mix(mix(speckAt(cell + o.xxy), speckAt(cell + o.yxy), t.x), mix(speckAt(cell + o.xyy), speckAt(cell + o.yyy), t.x), t.y),
      t.z);
  }`;

const finish = `
  if (vRim > 0.01) {
    float grain = 0.6 * grainAt(vOwnPlace * 7.0) + 0.4 * grainAt(vOwnPlace * 23.0);
    float heat = heatAllOver;
    for (int i = 0; i < ${spots}; ++i) heat = max(heat, hotSpots[i].w * (1.0 - smoothstep(0.4, 1.3, distance(vPlace, hotSpots[i].xyz))));
    diffuseColor.rgb *= 1.0 - 0.7 * min(3.0 * heat, 1.0) * smoothstep(0.35, 1.1, vRim + 0.5 * (grain - 0.5));
    // Only the inside has a rim of 1 all over.
    heat *= vRim > 0.999 ? 0.15 + 1.1 * smoothstep(0.25, 0.8, grain) : 1.5 * smoothstep(0.55, 1.0, vRim + 0.3 * (grain - 0.5));
    totalEmissiveRadiance += heat * vec3(1.5, 0.5 * heat, 0.08 * heat * heat);
  }`;

export class Heat {
  readonly #uniforms = {
    hotSpots: { value: Array.from({ length: spots }, () => new Vector4(0, 0, 0, 0)) },
    heatAllOver: { value: 0 },
  };
  #last = 0;

  /** A carved geometry has the attribute `rim`, which is 1 on a cut and fades to 0. */
  finish(material: Material): void {
    if (!("isMeshStandardMaterial" in material)) return;
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.#uniforms);
      shader.vertexShader =
        `attribute float rim; varying float vRim; varying vec3 vPlace, vOwnPlace;\n${shader.vertexShader}`.replace(
          "#include <project_vertex>",
          "$&\nvRim = rim; vPlace = (modelMatrix * vec4(transformed, 1.0)).xyz; vOwnPlace = transformed * length(modelMatrix[0].xyz);",
        );
      shader.fragmentShader = `${declarations}\n${shader.fragmentShader}`.replace(
        "#include <emissivemap_fragment>",
        `$&\n${finish}`,
      );
    };
  }

  warm(point?: Vector3): void {
    const all = this.#uniforms.hotSpots.value;
    if (!point) {
      this.#uniforms.heatAllOver.value = 0.8;
      return;
    }
    if (point.distanceTo(all[this.#last]) > 0.5)
      all[(this.#last = (this.#last + 1) % spots)].set(point.x, point.y, point.z, 1);
    all[this.#last].w = 1;
  }

  /** Returns whether anything was hot. */
  cool(seconds: number): boolean {
    const { hotSpots, heatAllOver } = this.#uniforms;
    const wasHot = heatAllOver.value > 0 || hotSpots.value.some(({ w }) => w > 0);
    heatAllOver.value = Math.max(heatAllOver.value - seconds / secondsToCool, 0);
    for (const spot of hotSpots.value) spot.w = Math.max(spot.w - seconds / secondsToCool, 0);
    return wasHot;
  }
}
