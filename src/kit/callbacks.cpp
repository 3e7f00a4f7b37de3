// Runs the game's callbacks.
#include <algorithm>

#include "src/base/vector.hpp"
#include "src/kit/state.hpp"

namespace mordant::detail {
namespace {

GoneFace in_world(const Face& face, const Transform& world) {
    const Vector normal = transformed_normal(world, widen(to_float3(face.normal)));
    return {face.number, to_eigen(transformed(world, to_float3(face.centroid))),
            to_eigen(narrow(normalized(normal))), face.normal};
}

void report_gone_faces(KitState& self, const Notice& notice, Result<void>& outcome) {
    const Entry* entry = self.find(notice.surface);
    if (entry == nullptr || !entry->listener || notice.change.empty() || notice.change.is_knit()) return;
    const Shared held = entry->listener;
    const BindOptions& listener = held->options;
    Transform world = Transform::Identity();
    if (listener.world_transform) {
        if (!run_callback("world_transform", outcome, [&] { world = listener.world_transform(); })) return;
    } else if (entry->binding) {
        world = self.engine->world_transform(entry->binding->drawn);
    }

    const std::uint64_t gone = notice.change.size();
    const std::uint64_t samples = std::min<std::uint64_t>(gone, listener.max_faces_per_step);
    for (std::uint64_t i = 0; i < samples && self.find(notice.surface) != nullptr; ++i) {
        const Face face = notice.change[static_cast<std::uint32_t>((2 * i + 1) * gone / (2 * samples))];
        run_callback("on_face_gone", outcome, [&] { listener.on_face_gone(in_world(face, world)); });
    }
}

void deliver(KitState& self, Notice notice, Result<void>& outcome) {
    report_gone_faces(self, notice, outcome);
    notice.dropped = {};
    if (notice.on_done == nullptr) return;
    if (self.find(notice.surface) != nullptr) run_callback("on_done", outcome, notice.on_done->call);
    self.on_done_pool.give_back(notice.on_done);
}

/// Once one notice waits, so do the later ones, which keeps a surface's faces in order.
bool must_queue(const KitState& self) {
    return self.depth >= max_callback_depth || self.queue_start != self.queue.size();
}

void deliver_queue(KitState& self, Result<void>& outcome) {
    while (self.queue_start != self.queue.size())
        deliver(self, std::move(self.queue[self.queue_start++]), outcome);
    self.queue.resize(self.queue_start = 0);
}

}  // namespace

void KitState::drop_notices() noexcept {
    Result<void> unheard;
    deliver_queue(*this, unheard);
    for (Notice& notice : notices) deliver(*this, std::exchange(notice, {}), unheard);
}

bool KitState::prepare_dispatch() noexcept {
    if (!must_queue(*this) || queue.size() < queue.capacity()) return true;
    if (2 * queue_start < queue.size()) return queue.reserve(queue.size() + 1, resources.allocator);
    std::move(queue.begin() + queue_start, queue.end(), queue.begin());
    queue.resize(queue.size() - std::exchange(queue_start, 0));
    return true;
}

void KitState::dispatch(Notice notice, Result<void>& outcome) noexcept {
    if (notice.change.empty() && notice.on_done == nullptr && !notice.dropped) return;
    if (must_queue(*this) && prepare_dispatch()) {
        queue.push_back(std::move(notice));
        return;
    }
    ++depth;
    deliver(*this, std::move(notice), outcome);
    if (depth == 1) deliver_queue(*this, outcome);
    --depth;
}

}  // namespace mordant::detail
