// Cameras and lights.
#include <assimp/version.h>

#include "src/tool/read/assimp.hpp"

namespace tool {
namespace {

/// A child of the named node whose -z is `direction`, or null if there is no such node.
Node* add_aimed(const NodeNames& names, const aiString& name, const aiVector3D& position,
                const aiVector3D& direction, const aiVector3D& up, Scene& scene) {
    const auto parent = names.find(text_of(name));
    if (parent == names.end() || !vector_of(position).allFinite()) return nullptr;
    Eigen::Vector3d back = -vector_of(direction).normalized();
    if (!std::isnormal(back.norm())) back = Eigen::Vector3d::UnitZ();
    Eigen::Vector3d right = vector_of(up).cross(back).normalized();
    if (!std::isnormal(right.norm())) right = back.unitOrthogonal();
    Node node{parent->first + " aim", parent->second};
    node.transform.matrix() =
        (Eigen::Matrix<double, 3, 4>() << right, back.cross(right), back, vector_of(position))
            .finished()
            .cast<float>();
    return &scene.nodes.emplace_back(std::move(node));
}

std::optional<Light> light_of(const aiLight& source) {
    const Eigen::Vector3d colour(source.mColorDiffuse.r, source.mColorDiffuse.g, source.mColorDiffuse.b);
    const double intensity = std::max(colour.maxCoeff(), 1.0);
    Light light{Light::Kind::point, colour / intensity, intensity, source.mAngleInnerCone / 2,
                source.mAngleOuterCone / 2};
    if (!std::isfinite(colour.sum() + light.inner_angle + light.outer_angle)) return {};
    if (source.mType == aiLightSource_DIRECTIONAL) light.kind = Light::Kind::directional;
    if (source.mType == aiLightSource_SPOT) light.kind = Light::Kind::spot;
    if (light.kind == Light::Kind::point && source.mType != aiLightSource_POINT) return {};
    return light;
}

}  // namespace

void add_cameras_and_lights(const aiScene& source, const NodeNames& names, bool is_fbx, Scene& scene) {
    // From 5.3, Assimp gives half of an FBX camera's angle.
    const double to_half =
        is_fbx && std::pair{aiGetVersionMajor(), aiGetVersionMinor()} >= std::pair{5U, 3U} ? 1 : 0.5;
    for (const aiCamera* camera : std::span{source.mCameras, source.mNumCameras}) {
        if (camera->mOrthographicWidth != 0) {
            scene.left_out.insert("orthographic cameras");
            continue;
        }
        const double aspect = camera->mAspect > 0 ? camera->mAspect : 1;
        Node* node = add_aimed(names, camera->mName, camera->mPosition, camera->mLookAt, camera->mUp, scene);
        if (node == nullptr) continue;
        node->camera = {2 * std::atan(std::tan(camera->mHorizontalFOV * to_half) / aspect), aspect,
                        camera->mClipPlaneNear, camera->mClipPlaneFar};
    }
    for (const aiLight* lamp : std::span{source.mLights, source.mNumLights}) {
        const std::optional<Light> light = light_of(*lamp);
        Node* node = light
                         ? add_aimed(names, lamp->mName, lamp->mPosition, lamp->mDirection, lamp->mUp, scene)
                         : nullptr;
        if (node == nullptr) {
            scene.left_out.insert("area and ambient lights");
        } else {
            node->light = light;
        }
    }
}

}  // namespace tool
