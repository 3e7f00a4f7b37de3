// The pieces that have fallen.
import type { Carved, FallenPiece } from "mordant/three";
import { Group, Vector3 } from "three";
import type { Physics } from "./physics.js";

const mostPieces = 70;

export class Rubble {
  readonly object = new Group();
  /** With whether each goes when the progress is lowered. */
  readonly #pieces = new Map<FallenPiece, boolean>();
  #physics: Physics | undefined;

  get pieces(): FallenPiece[] {
    return [...this.#pieces.keys()];
  }

  /** Until this is set, pieces only sink to the ground. */
  set physics(physics: Physics) {
    this.#physics = physics;
    for (const piece of this.pieces) physics.set(piece, new Vector3());
  }

  add(piece: FallenPiece, push: Vector3, isOfProgress: boolean): void {
    this.#pieces.set(piece, isOfProgress);
    this.object.add(piece.object);
    this.renew(piece, push);
    if (this.#pieces.size > mostPieces) this.#remove(this.pieces.reduce((a, b) => (b.mass < a.mass ? b : a)));
  }

  /** For one that has been cut. */
  renew(piece: FallenPiece, push: Vector3): void {
    if (piece.hull.length === 0 || !this.#pieces.has(piece)) this.#remove(piece);
    else this.#physics?.set(piece, push);
  }

  wake(): void {
    this.#physics?.wake();
  }

  /** Returns whether anything moved. */
  step(seconds: number, standing: Carved): boolean {
    if (this.#physics) return this.#physics.step(seconds, standing);
    const moves = this.pieces.map(({ object: { position }, hull }) => {
      const drop = Math.min(
        position.y + hull.reduce((low, value, i) => (i % 3 === 1 ? Math.min(low, value) : low), 0),
        6 * seconds,
      );
      position.y -= drop;
      return Math.abs(drop) > 1e-6;
    });
    return moves.includes(true);
  }

  keepAll(): void {
    for (const piece of this.pieces) this.#pieces.set(piece, false);
  }

  /** Those that progress dropped, or all. */
  sweep(all = false): void {
    for (const [piece, isOfProgress] of this.#pieces) if (all || isOfProgress) this.#remove(piece);
  }

  #remove(piece: FallenPiece): void {
    this.#pieces.delete(piece);
    this.#physics?.remove(piece);
    piece.dispose();
  }
}
