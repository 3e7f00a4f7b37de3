// The renderer, the camera and the evening around the object.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { paint } from "./masonry.js";

/** Low and behind the object, so that its shadow, and the light through its holes, fall towards the viewer. */
const toSun = new THREE.Vector3(-0.42, 0.7, -0.6).normalize();
const haze = new THREE.Color("#7d6279");

function makeSky(): THREE.Mesh {
  const material = new THREE.ShaderMaterial({
    side: THREE.BackSide,
    depthWrite: false,
    toneMapped: false,
    uniforms: {
      toSun: { value: toSun },
      haze: { value: haze },
      glow: { value: new THREE.Color("#ffb070") },
      zenith: { value: new THREE.Color("#1d2547") },
    },
    vertexShader: `
      varying vec3 way;
      void main() {
        way = position;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `
      uniform vec3 toSun, haze, glow, zenith;
      varying vec3 way;
      void main() {
        vec3 ray = normalize(way);
        float height = max(ray.y, 0.0);
        float sunward = pow(0.5 + 0.5 * dot(normalize(ray.xz), normalize(toSun.xz)), 5.0);
        vec3 colour = mix(zenith, haze, exp(-22.0 * height));
        colour += glow * (0.06 + 0.75 * sunward) * exp(-30.0 * height) * smoothstep(-0.004, 0.012, ray.y);
        // Three ranges of hills, each lost in the haze at its foot.
        float bearing = atan(ray.x, -ray.z);
        for (float range = 0.0; range < 3.0; ++range) {
          float at = bearing + 2.3 * range;
          float top = (0.016 - 0.006 * range) + 0.008 * sin(7.0 * at) + 0.004 * sin(19.0 * at + 1.0) + 0.0016 * sin(47.0 * at) + 0.0006 * sin(113.0 * at);
          vec3 hill = mix(haze * (0.95 - 0.16 * range) + glow * 0.05 * sunward * (2.0 - range), haze, 1.0 - smoothstep(-0.03, top, ray.y));
          colour = mix(colour, hill, 1.0 - smoothstep(top - 0.0004, top + 0.0004, ray.y));
        }
        gl_FragColor = vec4(colour, 1.0);
        #include <colorspace_fragment>
        gl_FragColor.rgb += (fract(sin(dot(gl_FragCoord.xy, vec2(12.9, 78.2))) * 43758.5) - 0.5) / 255.0;
      }`,
  });
  return new THREE.Mesh(new THREE.SphereGeometry(400), material);
}

function makeSun(): THREE.DirectionalLight {
  const sun = new THREE.DirectionalLight("#ffd2a0", 4.6);
  sun.position.copy(toSun).multiplyScalar(30);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.03;
  sun.shadow.radius = 2;
  Object.assign(sun.shadow.camera, { left: -11, right: 11, top: 11, bottom: -9, near: 10, far: 55 });
  return sun;
}

export class Stage {
  readonly renderer: THREE.WebGLRenderer;
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(34, 1, 0.5, 900);
  readonly orbit: OrbitControls;
  /** A frame is drawn only if something has set this. */
  isStale = true;
  readonly #sky = makeSky();
  readonly #size = new THREE.Vector3(1, 1, 1);
  /** The distance from which the object fills the view. The visitor's zoom is a multiple of it. */
  #distance = 1;

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly dock: HTMLElement,
  ) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = THREE.NeutralToneMapping;

    const paving = paint(6, 8, 0.03, ["#5b585e", "#7d7b80", "#79777d", "#828083"]);
    paving.repeat.setScalar(260 / 12);
    // It ends in the haze, below the hills.
    const ground = new THREE.Mesh(
      new THREE.CircleGeometry(130, 48).rotateX(-Math.PI / 2),
      new THREE.MeshLambertMaterial({ map: paving }),
    );
    ground.receiveShadow = true;
    const fill = new THREE.DirectionalLight("#ffeedd", 2.1);
    fill.position.set(7, 2.5, 9);
    this.scene.add(this.#sky, ground, makeSun(), fill, new THREE.HemisphereLight("#a9b0e0", "#b98c78", 1.15));
    this.scene.fog = new THREE.Fog(haze, 34, 130);

    this.orbit = new OrbitControls(this.camera, canvas);
    Object.assign(this.orbit, { enablePan: false, maxPolarAngle: 1.56 });
    this.orbit.mouseButtons.RIGHT = THREE.MOUSE.ROTATE;
    this.orbit.touches.TWO = THREE.TOUCH.DOLLY_ROTATE;
    this.orbit.addEventListener("change", () => (this.isStale = true));
    addEventListener("resize", () => this.#fit());
    // The GPU's own pictures went with it.
    canvas.addEventListener("webglcontextrestored", () => {
      this.reflectSky(this.scene.environment !== null);
      this.isStale = true;
    });
  }

  /** Whether the left button, or one finger, turns the camera. The right button and two fingers always do. */
  letDragsTurn(turns: boolean): void {
    this.orbit.mouseButtons.LEFT = turns ? THREE.MOUSE.ROTATE : null;
    this.orbit.touches.ONE = turns ? THREE.TOUCH.ROTATE : null;
  }

  /** Metals are black with nothing to reflect. */
  reflectSky(reflects: boolean): void {
    this.scene.environment?.dispose();
    const generator = new THREE.PMREMGenerator(this.renderer);
    this.scene.environment = reflects
      ? generator.fromScene(new THREE.Scene().add(makeSky()), 0, 1, 900, { size: 64 }).texture
      : null;
    this.scene.environmentIntensity = 0.6;
    generator.dispose();
  }

  frame(object: THREE.Object3D, tilt: number): void {
    new THREE.Box3().setFromObject(object, true).getSize(this.#size);
    this.orbit.target.set(0, this.#size.y * 0.4, 0);
    this.camera.position.set(0.36, tilt, 1).setLength(this.#distance).add(this.orbit.target);
    this.#fit();
  }

  draw(): void {
    this.#sky.position.copy(this.camera.position);
    if (this.isStale) this.renderer.render(this.scene, this.camera);
    this.isStale = false;
  }

  /** Centres the object in what the controls leave of the window. */
  #fit(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const covered = height - this.dock.getBoundingClientRect().top;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    this.camera.setViewOffset(width, height, 0, covered / 2, width, height);
    const slope = 2 * Math.tan(THREE.MathUtils.degToRad(this.camera.fov / 2));
    const across = Math.hypot(this.#size.x, this.#size.z);
    const tall = Math.max(1.8 * this.#size.y, 1.2 * this.#size.y + 0.8 * this.#size.z);
    const distance =
      Math.max(
        ((width < 700 ? 1.14 : 1.4) * across * height) / width,
        (tall * height) / Math.max(height - covered, 100),
      ) / slope;
    this.camera.position
      .sub(this.orbit.target)
      .multiplyScalar(distance / this.#distance)
      .add(this.orbit.target);
    this.#distance = distance;
    Object.assign(this.orbit, { minDistance: distance / 4, maxDistance: 2.5 * distance });
    this.orbit.update();
    Object.assign(this.scene.fog ?? {}, { near: distance + 2, far: distance + 85 });
    this.isStale = true;
  }
}
