// Rays pass through the holes of an eroding wall. Embree's tree is built once, and a filter asks the surface.
#include <embree3/rtcore.h>

#include <algorithm>
#include <iostream>
#include <limits>
#include <mordant/mordant.hpp>

namespace {

void skip_gone_faces(const RTCFilterFunctionNArguments* hits) {
    const auto& surface = *static_cast<const mordant::Surface*>(hits->geometryUserPtr);
    for (unsigned i = 0; i < hits->N; ++i) {
        if (hits->valid[i] != 0 && !surface.is_present(RTCHitN_primID(hits->hit, hits->N, i)))
            hits->valid[i] = 0;
    }
}

/// It takes the source indices, so that a primitive's id is its face's number.
RTCScene make_scene(RTCDevice device, const mordant::BoxMesh& mesh, mordant::Surface& surface) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    void* positions = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12,
                                              mesh.positions.size());
    void* indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12,
                                            mesh.indices.size() / 3);
    std::ranges::copy(mesh.positions, static_cast<Eigen::Vector3f*>(positions));
    std::ranges::copy(mesh.indices, static_cast<std::uint32_t*>(indices));
    rtcSetGeometryUserData(geometry, &surface);
    rtcSetGeometryIntersectFilterFunction(geometry, skip_gone_faces);
    rtcSetGeometryOccludedFilterFunction(geometry,
                                         skip_gone_faces);  // Shadow rays have a filter of their own.
    rtcCommitGeometry(geometry);

    RTCScene scene = rtcNewScene(device);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
    return scene;
}

/// Shoots a grid of bullets and of shadow rays at the wall, and draws what the bullets hit.
void shoot(RTCScene scene) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    int bullets = 0;
    int shadows = 0;
    for (int row = 0; row < 12; ++row) {
        for (int column = 0; column < 60; ++column) {
            RTCRayHit bullet{};
            bullet.ray.org_x = 0.2F * static_cast<float>(column) - 5.93F;
            bullet.ray.org_y = 2.21F - 0.4F * static_cast<float>(row);
            bullet.ray.org_z = 5;
            bullet.ray.dir_z = -1;
            bullet.ray.tfar = std::numeric_limits<float>::infinity();
            bullet.ray.mask = ~0U;
            bullet.hit.geomID = RTC_INVALID_GEOMETRY_ID;
            RTCRay light = bullet.ray;
            rtcIntersect1(scene, &context, &bullet);
            rtcOccluded1(scene, &context, &light);
            const bool is_hit = bullet.hit.geomID != RTC_INVALID_GEOMETRY_ID;
            bullets += is_hit ? 1 : 0;
            shadows += light.tfar < 0 ? 1 : 0;
            std::cout << (is_hit ? '#' : '.');
        }
        std::cout << '\n';
    }
    std::cout << "of 720 rays, " << bullets << " hit and " << shadows << " are in shadow\n\n";
}

}  // namespace

int main() {
    auto wall = mordant::make_box({12, 5, 1}, {60, 25, 5});
    if (!wall) return 1;
    auto catalog = mordant::Catalog::build(wall->view(), {.seed = 3, .through = {0, 0, 1}});
    RTCDevice device = rtcNewDevice(nullptr);
    if (!catalog || device == nullptr) return 1;

    mordant::Surface surface{*catalog};
    RTCScene scene = make_scene(device, *wall, surface);
    for (const double progress : {0.0, 0.4, 1.0, 0.0}) {
        if (!surface.set_progress(progress)) return 1;
        std::cout << "progress " << progress << '\n';
        shoot(scene);
    }
    rtcReleaseScene(scene);
    rtcReleaseDevice(device);
}
