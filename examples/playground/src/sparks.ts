import { AdditiveBlending, BufferAttribute, BufferGeometry, Points, PointsMaterial, Vector3 } from "three";

const most = 600;

export class Sparks {
  readonly points: Points;
  readonly #places = new BufferAttribute(new Float32Array(3 * most), 3);
  readonly #colours = new BufferAttribute(new Float32Array(3 * most), 3);
  #flying: { place: Vector3; velocity: Vector3; life: number }[] = [];

  constructor() {
    const geometry = new BufferGeometry().setAttribute("position", this.#places).setAttribute("color", this.#colours);
    geometry.setDrawRange(0, 0);
    const material = new PointsMaterial({
      size: 0.2,
      vertexColors: true,
      blending: AdditiveBlending,
      transparent: true,
      depthWrite: false,
      fog: false,
    });
    material.onBeforeCompile = (shader) => {
      shader.fragmentShader = shader.fragmentShader.replace(
        "#include <color_fragment>",
        "$&\ndiffuseColor.a *= 1.0 - smoothstep(0.1, 0.5, distance(gl_PointCoord, vec2(0.5)));",
      );
    };
    this.points = Object.assign(new Points(geometry, material), { frustumCulled: false });
  }

  add(places: readonly Vector3[]): void {
    for (const place of places.slice(0, most - this.#flying.length)) {
      const velocity = new Vector3().randomDirection().multiplyScalar(2.4 * Math.random());
      this.#flying.push({ place, velocity: velocity.setY(velocity.y + 1.4), life: 0.4 + 0.6 * Math.random() });
    }
  }

  /** Returns whether any was in the air. */
  step(seconds: number): boolean {
    if (this.#flying.length === 0) return false;
    this.#flying = this.#flying.filter((spark) => (spark.life -= seconds) > 0);
    this.#flying.forEach(({ place, velocity, life }, i) => {
      velocity.y -= 7 * seconds;
      place.addScaledVector(velocity, seconds);
      this.#places.setXYZ(i, place.x, place.y, place.z);
      this.#colours.setXYZ(i, 3 * life, 1.5 * life * life, 0.3 * life ** 3);
    });
    this.#places.needsUpdate = this.#colours.needsUpdate = true;
    this.points.geometry.setDrawRange(0, this.#flying.length);
    return true;
  }
}
