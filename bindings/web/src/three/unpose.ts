// Takes a brush from where a character stands to where it rests, which is where damage is kept.
import { type Matrix4, Vector3 } from "three";
import type { Carving, SolidHit } from "../index.js";
import type { Pose } from "./pose.js";

export interface Ends {
  from: Vector3;
  to: Vector3;
}

/** Each costs a pass over the triangles. */
const mostCrossings = 32;

/** The move of the source's vertex that is nearest to a hit. The hit itself moves nearly as that does. */
function moveAt(hit: SolidHit, pose: Pose): Matrix4 {
  const { mesh, runs } = pose.model;
  const place = new Vector3().fromArray(hit.position);
  const submesh = hit.submesh < runs.length ? hit.submesh : undefined;
  return pose.moveOf(mesh, pose.leastVertex(mesh, (rest) => rest.distanceToSquared(place), submesh).vertex);
}

function isInside(point: Vector3, nearest: SolidHit, pose: Pose): boolean {
  const outward = point.clone().sub(new Vector3().fromArray(nearest.position).applyMatrix4(moveAt(nearest, pose)));
  return outward.dot(new Vector3().fromArray(nearest.normal)) < -nearest.distance / 2;
}

/** Carries both ends back as the surface at `hit` goes, so that `near` stays `hit.distance` from it. */
function carryBack({ from, to }: Ends, near: Vector3, hit: SolidHit, pose: Pose): Ends {
  const back = moveAt(hit, pose).invert();
  const guess = near.clone().applyMatrix4(back).sub(new Vector3().fromArray(hit.position));
  const error = guess.clone().clampLength(0, hit.distance).sub(guess);
  return { from: from.clone().applyMatrix4(back).add(error), to: to.clone().applyMatrix4(back).add(error) };
}

/** A long brush may pass through several limbs, so it is cut up between the places where it crosses the surface. */
export function unpose(carving: Carving, pose: Pose, { from, to }: Ends, radius: number, heals: boolean): Ends[] {
  const [matrices, length, direction] = [pose.toNumbers(), from.distanceTo(to), to.clone().sub(from).normalize()];
  const along = (distance: number): Vector3 => from.clone().addScaledVector(direction, distance);
  const crossings: { at: number; hit: SolidHit }[] = [];
  for (let start = 0; start < length && crossings.length < mostCrossings;) {
    const hit = carving.raycast(
      { from: along(start).toArray(), direction: direction.toArray(), reach: length - start },
      matrices,
    );
    if (!hit) break;
    crossings.push({ at: start + hit.distance, hit: { ...hit, distance: 0 } });
    start += hit.distance + Math.max(Math.min(radius, length) / 8, length * 1e-5);
  }
  if (crossings.length > 0) {
    return crossings.map(({ at, hit }, i) => {
      const [before, after] = [crossings[i - 1], crossings[i + 1]].map(
        (other?: { at: number }) => other && (at + other.at) / 2,
      );
      // An end that is in the air goes no further than it has to, since at rest it might lie in another limb.
      const enters = direction.dot(new Vector3().fromArray(hit.normal)) < 0;
      const ends = {
        from: along(before ?? (enters ? Math.max(at - radius, 0) : 0)),
        to: along(after ?? (enters ? length : Math.min(at + radius, length))),
      };
      return carryBack(ends, along(at), hit, pose);
    });
  }

  const nearest = (length > 0 ? [from, along(length / 2), to] : [from])
    .flatMap((near) => {
      const hit = carving.nearest(near.toArray(), matrices);
      return hit ? [{ near, hit }] : [];
    })
    .sort((a, b) => a.hit.distance - b.hit.distance)
    .at(0);
  if (!nearest) return [{ from, to }];
  const ends = carryBack({ from, to }, nearest.near, nearest.hit, pose);
  // A miss could land on another limb at rest. What is to be healed has no surface to be near.
  const isMiss = !heals && nearest.hit.distance > radius && !isInside(nearest.near, nearest.hit, pose);
  return isMiss ? [] : [ends];
}
