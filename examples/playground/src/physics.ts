// Rapier: the ground, what is left standing, and a rigid body for each piece. It is most of the page's size, so it comes late.
import RAPIER from "@dimforge/rapier3d-compat";
import type { Carved, FallenPiece } from "mordant/three";
import { Box3, Vector3 } from "three";

const tick = 1 / 60;
const ticksToSettle = 45;

/** A piece just fits where it broke off, and would catch on the edge of every triangle there. */
function drawnIn(hull: Float32Array): Float32Array {
  const box = new Box3().setFromArray(hull);
  const [centre, size] = [box.getCenter(new Vector3()).toArray(), box.getSize(new Vector3()).toArray()];
  return hull.map((value, i) => centre[i % 3] + (value - centre[i % 3]) * Math.max(1 - 0.1 / size[i % 3], 0.8));
}

export class Physics {
  readonly #world = new RAPIER.World({ x: 0, y: -16, z: 0 });
  readonly #bodies = new Map<FallenPiece, { body: RAPIER.RigidBody; was: Vector3; stillFor: number }>();
  readonly #tiles = new Map<number, RAPIER.Collider>();
  #standing: Carved | undefined;
  #owed = 0;

  private constructor() {
    this.#world.createCollider(RAPIER.ColliderDesc.cuboid(200, 1, 200).setTranslation(0, -1, 0).setFriction(0.9));
  }

  static async create(): Promise<Physics> {
    await RAPIER.init();
    return new Physics();
  }

  /** Gives a piece a body, or a new one once it has been cut. It keeps its motion, and gains `push`. */
  set(piece: FallenPiece, push: Vector3): void {
    const [old, { position, quaternion }] = [this.#bodies.get(piece)?.body, piece.object];
    const { x, y, z } = push.clone().add(old?.linvel() ?? new Vector3());
    const spin = new Vector3(push.z, 0, -push.x).multiplyScalar(0.25).add(old?.angvel() ?? new Vector3());
    this.remove(piece);
    const motion = RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(position.x, position.y, position.z)
      .setRotation(quaternion);
    const body = this.#world.createRigidBody(
      motion.setLinvel(x, y, z).setAngvel(spin).setAngularDamping(0.6).setLinearDamping(0.1),
    );
    this.#bodies.set(piece, { body, was: position.clone(), stillFor: 0 });
    const { hulls } = piece;
    for (const hull of hulls) {
      const shape = RAPIER.ColliderDesc.convexHull(drawnIn(hull))?.setMass(piece.mass / hulls.length);
      if (shape) this.#world.createCollider(shape.setFriction(0.6).setRestitution(0.15), body);
    }
  }

  remove(piece: FallenPiece): void {
    const held = this.#bodies.get(piece);
    if (!held) return;
    this.#world.removeRigidBody(held.body);
    this.#bodies.delete(piece);
    this.wake();
  }

  /** Something that a piece may lie on has changed. */
  wake(): void {
    for (const { body } of this.#bodies.values()) body.wakeUp();
  }

  /** Returns whether anything moved. */
  step(seconds: number, standing: Carved): boolean {
    if ([...this.#bodies.values()].every(({ body }) => body.isSleeping())) return false;
    // Until they are all there, a piece might land on what has gone.
    if (!this.#takeColliders(standing)) return true;
    for (this.#owed = Math.min(this.#owed + seconds, 8 * tick); this.#owed >= tick; this.#owed -= tick) {
      this.#world.step();
      this.#settle();
    }
    for (const [{ object }, { body }] of this.#bodies) {
      object.position.copy(body.translation());
      object.quaternion.copy(body.rotation());
    }
    return true;
  }

  /** A slab that lies flat can rock for ever, too fast for Rapier to let it sleep, so this goes by its place. */
  #settle(): void {
    for (const held of this.#bodies.values()) {
      const now = held.body.translation();
      if (held.body.isSleeping() || held.was.distanceTo(now) > 0.03) {
        held.was.copy(now);
        held.stillFor = 0;
      } else if (++held.stillFor >= ticksToSettle) held.body.sleep();
    }
  }

  /** A frame's worth of them. Returns whether that was all. */
  #takeColliders(standing: Carved): boolean {
    if (standing !== this.#standing) {
      for (const collider of this.#tiles.values()) this.#world.removeCollider(collider, false);
      this.#tiles.clear();
      this.#standing = standing;
    }
    const end = performance.now() + 12;
    for (const { tile, positions, indices } of standing.changedColliders()) {
      const old = this.#tiles.get(tile);
      if (old) this.#world.removeCollider(old, false);
      if (indices.length === 0) this.#tiles.delete(tile);
      else
        this.#tiles.set(
          tile,
          this.#world.createCollider(
            RAPIER.ColliderDesc.trimesh(positions, indices, RAPIER.TriMeshFlags.FIX_INTERNAL_EDGES).setFriction(0.1),
          ),
        );
      if (performance.now() > end) return false;
    }
    return true;
  }
}
