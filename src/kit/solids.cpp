// Carvings and flipbooks, as a kit's surfaces.
#include "src/kit/state.hpp"
#include "src/solid/carving/state.hpp"
#include "src/solid/flipbook/book.hpp"

namespace mordant {

using namespace detail;

namespace {

template <class Played>
Result<SurfaceId> add_solid(KitState& self, Played& played) {
    auto play = Shared<SolidPlay>::make(self.resources.allocator, played);
    if (!play) return out_of_memory();
    return self.add().map([&](SurfaceId id) {
        self.entries[id.index].solid = std::move(play);
        return id;
    });
}

}  // namespace

SolidPlay::~SolidPlay() {
    if (carving_ != nullptr) carving_->player = {};
}

double SolidPlay::progress() const noexcept {
    return carving_ != nullptr ? carving_->progress : progress_;
}

bool SolidPlay::move_to(double progress) noexcept {
    progress += 0.0;  // Never -0.
    if (!book_) return std::exchange(carving_->progress, progress) != progress;
    const FlipbookData& book = SolidAccess::data(*book_);
    return book.step_at(std::exchange(progress_, progress)) != book.step_at(progress);
}

Result<SurfaceId> Kit::add(Carving& carving) noexcept {
    CarvingState& played = SolidAccess::state(carving);
    if (played.player.forget != nullptr)
        return fail(ErrorCode::already_bound, "a kit already has the carving");
    if (auto ok = played.extent ? Result<void>{} : played.data().check_whole(); !ok) return pass(ok);
    return state().and_then([&](KitState* self) { return add_solid(*self, played); }).map([&](SurfaceId id) {
        played.player = {
            [](void* owner, std::uint32_t index) { Shared(static_cast<KitState*>(owner))->destroy(index); },
            state_, id.index};
        return id;
    });
}

Result<SurfaceId> Kit::add(const Flipbook& book) noexcept {
    return state().and_then([&](KitState* self) { return add_solid(*self, book); });
}

}  // namespace mordant
