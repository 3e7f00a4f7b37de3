// Runs the game's callbacks.
#include <algorithm>

#include "src/base/vector.hpp"
#include "src/kit/state.hpp"

namespace mordant::detail {
namespace {

template <class Call>
bool guarded(const char* who, Result<void>& outcome, const Call& call) {
    try {
        call();
        return true;
    } catch (...) {
        if (outcome) outcome = callback_threw(who);
        return false;
    }
}

GoneFace in_world(const Face& face, const Transform& world) {
    // The cofactors, unlike the inverse, serve a flattened transform too.
    const auto [x, y, z] = axes_of(world);
    const Vector normal =
        cross(y, z) * face.normal.x() + cross(z, x) * face.normal.y() + cross(x, y) * face.normal.z();
    return {face.number, to_eigen(transformed(world, to_float3(face.centroid))),
            to_eigen(narrow(normalized(normal) * (is_mirror(world) ? -1 : 1))), face.normal};
}

void report_gone_faces(KitState& self, const Notice& notice, Result<void>& outcome) {
    const Entry* entry = self.find(notice.surface);
    if (entry == nullptr || !entry->listener || notice.change.empty() || notice.change.is_knit()) return;
    const std::shared_ptr<const BindOptions> listener = entry->listener;
    Transform world = Transform::Identity();
    if (listener->world_transform) {
        if (!guarded("world_transform", outcome, [&] { world = listener->world_transform(); })) return;
    } else if (entry->binding) {
        world = self.engine->world_transform(entry->binding->drawn);
    }

    const std::uint64_t gone = notice.change.size();
    const std::uint64_t samples = std::min<std::uint64_t>(gone, listener->max_faces_per_step);
    for (std::uint64_t i = 0; i < samples && self.find(notice.surface) != nullptr; ++i) {
        const Face face = notice.change[static_cast<std::uint32_t>((2 * i + 1) * gone / (2 * samples))];
        guarded("on_face_gone", outcome, [&] { listener->on_face_gone(in_world(face, world)); });
    }
}

}  // namespace

void KitState::deliver(const Notice& notice, Result<void>& outcome) noexcept {
    report_gone_faces(*this, notice, outcome);
    if (notice.on_done && find(notice.surface) != nullptr) guarded("on_done", outcome, notice.on_done);
}

}  // namespace mordant::detail
