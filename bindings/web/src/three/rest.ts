// Where each mesh rests in its root's space. For a character that is the bind pose, whatever it is doing now, so
// that its copies have the same solid.
import { Matrix4, type Mesh, type Object3D, type SkinnedMesh } from "three";
import { relative, throughBone } from "./transforms.js";

/** From a bone's space to the mesh's vertices, in the bind pose. */
function fromBone({ skeleton, bindMatrix }: SkinnedMesh, bone: number): Matrix4 {
  return skeleton.boneInverses[bone].clone().multiply(bindMatrix).invert();
}

function restOfFirst(mesh: SkinnedMesh, root: Object3D): Matrix4 {
  const { bones } = mesh.skeleton;
  const top = bones.findIndex((bone) => !bones.some((other) => other === bone.parent));
  const [byNode, byBone] = [relative(mesh, root, new Matrix4()), throughBone(mesh, top, root, new Matrix4())];
  // Some files, such as quantized ones, keep a skinned mesh's scale in its bones.
  return Math.abs(byBone.getMaxScaleOnAxis() / byNode.getMaxScaleOnAxis() - 1) < 0.1 ? byNode : byBone;
}

export function findRests(meshes: readonly Mesh[], skinned: readonly SkinnedMesh[], root: Object3D): Matrix4[] {
  const [rests, boneRests] = [new Map<Object3D, Matrix4>(), new Map<Object3D, Matrix4>()];
  for (const mesh of skinned) {
    const { bones } = mesh.skeleton;
    const shared = bones.findIndex((bone) => boneRests.has(bone));
    const rest =
      boneRests.get(bones[shared])?.clone().multiply(fromBone(mesh, shared).invert()) ?? restOfFirst(mesh, root);
    rests.set(mesh, rest);
    bones.forEach((bone, i) => boneRests.set(bone, boneRests.get(bone) ?? fromBone(mesh, i).premultiply(rest)));
  }
  return meshes.map((mesh) => {
    // What hangs on a bone, as a helmet does, rests with it.
    let holder: Object3D | null = mesh;
    while (holder && !boneRests.has(holder)) holder = holder.parent;
    const held = holder && boneRests.get(holder);
    const rigid = relative(mesh, holder ?? root, new Matrix4());
    return rests.get(mesh) ?? (held ? rigid.premultiply(held) : rigid);
  });
}
