// Pieces that fell, as rigid bodies that land on the ground, on each other and on what is left standing.
import RAPIER from "@dimforge/rapier3d-compat";
import type { Carved, FallenPiece } from "mordant/three";
import { type Object3D, Vector3 } from "three";

const mostPieces = 40;
const tick = 1 / 60;
const ticksToSettle = 45;

export class Rubble {
  readonly #world = new RAPIER.World({ x: 0, y: -16, z: 0 });
  readonly #pieces: { piece: FallenPiece; body: RAPIER.RigidBody; was: Vector3; stillFor: number }[] = [];
  readonly #tiles = new Map<number, RAPIER.Collider>();
  readonly #staleTiles = new Set<number>();
  #owed = 0;

  private constructor(readonly scene: Object3D) {
    this.#world.createCollider(RAPIER.ColliderDesc.cuboid(200, 1, 200).setTranslation(0, -1, 0).setFriction(0.9));
  }

  static async create(scene: Object3D): Promise<Rubble> {
    await RAPIER.init();
    return new Rubble(scene);
  }

  /** Their colliders are made again only when a piece could land on them. */
  markChanged(tiles: Iterable<number>): void {
    for (const tile of tiles) this.#staleTiles.add(tile);
  }

  /** It is nudged along `push`, so that it topples out of the hole that it was cut from. */
  drop(piece: FallenPiece, push: Vector3): void {
    const shape = piece.hull.length >= 12 ? RAPIER.ColliderDesc.convexHull(piece.hull) : null;
    if (!shape) {
      piece.dispose();
      return;
    }
    const { x, y, z } = piece.object.position;
    const spin = new Vector3(push.z, 0, -push.x)
      .multiplyScalar(0.5)
      .addScaledVector(new Vector3().randomDirection(), 0.3);
    const motion = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, z).setLinvel(push.x, 1, push.z).setAngvel(spin);
    const body = this.#world.createRigidBody(motion.setAngularDamping(0.6).setLinearDamping(0.1));
    this.#pieces.push({ piece, body, was: new Vector3(x, y, z), stillFor: 0 });
    try {
      this.#world.createCollider(shape.setFriction(0.6).setRestitution(0.15), body);
      this.scene.add(piece.object);
    } catch {
      this.#remove(this.#pieces.length - 1, 1); // A flat piece has no hull.
    }
    this.#remove(0, this.#pieces.length - mostPieces);
  }

  /** Returns whether anything moved. */
  step(seconds: number, standing: Carved): boolean {
    if (
      this.#pieces.length === 0 ||
      (this.#staleTiles.size === 0 && this.#pieces.every(({ body }) => body.isSleeping()))
    )
      return false;
    this.#rebuildTiles(standing);
    for (this.#owed += seconds; this.#owed >= tick; this.#owed -= tick) {
      this.#world.step();
      this.#settle();
    }
    for (const { piece, body } of this.#pieces) {
      piece.object.position.copy(body.translation());
      piece.object.quaternion.copy(body.rotation());
    }
    return true;
  }

  sweep(): void {
    this.#remove(0, this.#pieces.length);
  }

  /** For another object, or one that starts again. */
  clear(): void {
    this.sweep();
    for (const collider of this.#tiles.values()) this.#world.removeCollider(collider, false);
    this.#tiles.clear();
    this.#staleTiles.clear();
  }

  /** A slab that lies flat can rock for ever, too fast for Rapier to let it sleep, so this goes by its place. */
  #settle(): void {
    for (const held of this.#pieces) {
      const now = held.body.translation();
      if (held.body.isSleeping() || held.was.distanceTo(now) > 0.03) {
        held.was.copy(now);
        held.stillFor = 0;
      } else if (++held.stillFor >= ticksToSettle) held.body.sleep();
    }
  }

  #remove(first: number, count: number): void {
    for (const { piece, body } of this.#pieces.splice(first, count)) {
      this.#world.removeRigidBody(body);
      piece.dispose();
    }
  }

  /** A few milliseconds' worth, oldest first. Until its turn, a tile that changed stops nothing. */
  #rebuildTiles(standing: Carved): void {
    const [end, origin] = [performance.now() + 4, new Vector3().setFromMatrixPosition(standing.toWorld())];
    for (const number of this.#staleTiles) {
      const old = this.#tiles.get(number);
      if (old) this.#world.removeCollider(old, true);
      this.#tiles.delete(number);
      if (performance.now() > end) continue;
      this.#staleTiles.delete(number);
      const { positions, indices } = standing.carving.tile(number);
      if (indices.length === 0) continue;
      const shape = RAPIER.ColliderDesc.trimesh(positions, indices).setTranslation(origin.x, origin.y, origin.z);
      this.#tiles.set(number, this.#world.createCollider(shape.setFriction(0.1)));
    }
  }
}
