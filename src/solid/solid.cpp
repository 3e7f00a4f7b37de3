// A solid's lifetime, counts and columns.
#include "mordant/solid.hpp"

#include "src/base/fail.hpp"
#include "src/base/float_mode.hpp"
#include "src/solid/progress/survey.hpp"
#include "src/solid/work/workshop.hpp"

namespace mordant {

detail::SolidData::SolidData(const Allocator& host) noexcept : meter(host) {}

detail::SolidData::~SolidData() = default;

Result<void> detail::SolidData::check_whole(const char* for_what) const noexcept {
    if (!limit_on_whole) return {};
    return fail(ErrorCode::too_large, "the solid is too large to cut whole, as ", for_what,
                " needs: a cell of ", static_cast<float>(lattice.cell), " gives it more than ",
                limit_on_whole->second, limit_on_whole->first);
}

Solid::Solid(const Solid& other) noexcept : data_(other.data_) {
    data_->owners.fetch_add(1, std::memory_order_relaxed);
}

Solid& Solid::operator=(const Solid& other) noexcept {
    Solid copy = other;
    std::swap(data_, copy.data_);
    return *this;
}

Solid::~Solid() {
    if (data_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) detail::destroy_with_memory(*data_);
}

Result<void> Solid::prepare(const JobSystem& jobs) const noexcept {
    const detail::DefaultFloatMode mode;
    const detail::Loan shop(*data_);
    if (!shop) return detail::out_of_memory();
    auto survey = detail::survey_of(*data_, shop->crew, jobs);
    if (!survey) return detail::pass(survey);
    if (!data_->bricks.make(*data_, (*survey)->keys, shop->crew, jobs)) return detail::out_of_memory();
    return {};
}

double Solid::cell() const noexcept {
    return data_->lattice.cell;
}

double Solid::volume() const noexcept {
    return data_->volume;
}

std::span<const SolidPart> Solid::parts() const noexcept {
    return data_->parts;
}

std::uint32_t Solid::part_of(std::uint32_t face) const noexcept {
    return data_->part_of_face[face];
}

std::uint32_t Solid::inside_submesh() const noexcept {
    return data_->frames.count();
}

std::uint32_t Solid::inside_count() const noexcept {
    return data_->inside_count;
}

std::uint32_t Solid::tile_count() const noexcept {
    return data_->tile_count();
}

std::size_t Solid::memory() const noexcept {
    return data_->memory.size() + data_->meter.bytes();
}

}  // namespace mordant
