// A carving's field at the nodes of one brick, and between them.
#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/field.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mordant::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

bool brush_nodes(const double* targets, std::size_t count, float strength, bool heals, std::int16_t* damage) {
    const hn::ScalableTag<double> d;
    const hn::Rebind<std::int32_t, decltype(d)> d32;
    const hn::Rebind<std::int16_t, decltype(d)> d16;
    const auto flip = hn::Set(d32, heals ? -1 : 0);
    auto changes = hn::Zero(d32);
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const auto before = hn::Xor(hn::PromoteTo(d32, hn::LoadU(d16, damage + i)), flip);
        const auto now = hn::PromoteTo(d, before);
        // The target is not clamped, so that a weak brush eats fastest where it is deepest.
        const auto target = hn::Floor(hn::Mul(hn::LoadU(d, targets + i), hn::Set(d, damage_steps)));
        const auto step = hn::Ceil(hn::Mul(hn::Max(hn::Sub(now, target), hn::Zero(d)), hn::Set(d, strength)));
        const auto after = hn::DemoteTo(d32, hn::Max(hn::Sub(now, step), hn::Set(d, -1 - undamaged)));
        changes = hn::Or(changes, hn::Xor(before, after));
        hn::StoreU(hn::DemoteTo(d16, hn::Xor(after, flip)), d16, damage + i);
    }
    return !hn::AllTrue(d32, hn::Eq(changes, hn::Zero(d32)));
}

void mix_nodes(const float* scores, float threshold, float scale, const std::int16_t* damage, float* field) {
    const hn::ScalableTag<float> d;
    const hn::Rebind<std::int32_t, decltype(d)> d32;
    const hn::Rebind<std::int16_t, decltype(d)> d16;
    // Nearer to 0, a cap's corners would round to one point. Far below it, only the sign matters.
    const auto least = hn::Set(d, 0x1p-12F);
    const auto deepest = hn::Set(d, -64.0F);
    for (std::size_t i = 0; i < brick_nodes; i += hn::Lanes(d)) {
        const auto steps =
            damage != nullptr ? hn::PromoteTo(d32, hn::LoadU(d16, damage + i)) : hn::Set(d32, undamaged);
        auto value =
            hn::Mul(hn::Add(hn::ConvertTo(d, steps), hn::Set(d, 0.5F)), hn::Set(d, 1.0F / damage_steps));
        if (scores != nullptr) {
            const auto term =
                hn::Mul(hn::Sub(hn::LoadU(d, scores + i), hn::Set(d, threshold)), hn::Set(d, scale));
            const auto below = hn::Max(hn::Min(term, hn::Neg(least)), deepest);
            value = hn::Min(value, hn::IfThenElse(hn::Lt(term, hn::Zero(d)), below, hn::Max(term, least)));
        }
        hn::StoreU(value, d, field + i);
    }
}

void sign_cells(const float* field, float level, std::uint8_t* signs) {
    constexpr std::size_t row = brick_span;
    constexpr std::size_t slab = row * row;
    alignas(64) std::array<std::uint8_t, brick_nodes + 192> positive;
    const hn::ScalableTag<float> d;
    const hn::Rebind<std::int32_t, decltype(d)> d32;
    const hn::Rebind<std::uint8_t, decltype(d)> narrow;
    for (std::size_t i = 0; i < brick_nodes; i += hn::Lanes(d)) {
        const auto is_positive = hn::RebindMask(d32, hn::Gt(hn::LoadU(d, field + i), hn::Set(d, level)));
        hn::StoreU(hn::DemoteTo(narrow, hn::IfThenElseZero(is_positive, hn::Set(d32, 255))), narrow,
                   &positive[i]);
    }
    for (std::size_t i = brick_nodes; i < positive.size(); ++i) positive[i] = 0;

    const hn::ScalableTag<std::uint8_t> d8;
    for (std::size_t i = 0; i < brick_nodes; i += hn::Lanes(d8)) {
        auto bits = hn::Zero(d8);
        for (std::size_t corner = 0; corner < 8; ++corner) {
            const std::size_t node = i + (corner & 1U) + (corner >> 1U & 1U) * row + (corner >> 2U) * slab;
            const auto bit = hn::Set(d8, static_cast<std::uint8_t>(1U << corner));
            bits = hn::Or(bits, hn::And(hn::LoadU(d8, &positive[node]), bit));
        }
        hn::StoreU(bits, d8, signs + i);
    }
}

void compare_cells(const std::uint8_t* signs, std::uint8_t these, std::uint64_t* slabs) {
    const hn::CappedTag<std::uint8_t, 8> d;
    for (std::size_t z = 0; z < 8; ++z) {
        std::uint64_t same = 0;
        for (std::size_t cell = 0; cell < 64; cell += hn::Lanes(d)) {
            std::array<std::uint8_t, 8> bits{};
            const std::uint8_t* first =
                signs + ((z + 1) * brick_span + cell / 8 + 1) * brick_span + cell % 8 + 1;
            hn::StoreMaskBits(d, hn::Eq(hn::LoadU(d, first), hn::Set(d, these)), bits.data());
            same |= std::uint64_t{bits[0]} << cell;
        }
        slabs[z] = ~same;
    }
}

std::pair<float, float> mix_sites(const float* field, const Site* sites, std::size_t count, float* values) {
    const hn::ScalableTag<float> d;
    auto least = hn::Set(d, 3e38F);
    auto most = hn::Set(d, -3e38F);
    const hn::Rebind<std::int32_t, decltype(d)> d32;
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        // As integers, since the fourth word need not be a number.
        hn::Vec<decltype(d32)> x;
        hn::Vec<decltype(d32)> y;
        hn::Vec<decltype(d32)> z;
        hn::Vec<decltype(d32)> rest;
        hn::LoadInterleaved4(d32, reinterpret_cast<const std::int32_t*>(sites + i), x, y, z, rest);
        const auto step_of = [&](const auto& share) HWY_ATTR {
            return hn::IfThenElse(hn::Eq(share, x), hn::Set(d32, 1),
                                  hn::IfThenElse(hn::Eq(share, y), hn::Set(d32, brick_span),
                                                 hn::Set(d32, brick_span * brick_span)));
        };
        // Floats that are not negative sort as their bits do.
        const auto high = hn::Max(hn::Max(x, y), z);
        const auto low = hn::Min(hn::Min(x, y), z);
        const auto a = hn::BitCast(d, high);
        const auto b = hn::BitCast(d, hn::Xor(hn::Xor(hn::Xor(x, y), z), hn::Xor(high, low)));
        const auto c = hn::BitCast(d, low);
        const auto first = hn::And(rest, hn::Set(d32, 0xFFFF));
        const auto last = hn::Add(first, hn::Set(d32, 1 + brick_span + brick_span * brick_span));
        auto sum = hn::Mul(hn::GatherIndex(d, field, first), hn::Sub(hn::Set(d, 1), a));
        sum = hn::Add(sum, hn::Mul(hn::GatherIndex(d, field, hn::Add(first, step_of(high))), hn::Sub(a, b)));
        sum = hn::Add(sum, hn::Mul(hn::GatherIndex(d, field, hn::Sub(last, step_of(low))), hn::Sub(b, c)));
        sum = hn::Add(sum, hn::Mul(hn::GatherIndex(d, field, last), c));
        hn::StoreU(sum, d, values + i);
        const auto counts = hn::FirstN(d, count - i);
        least = hn::IfThenElse(counts, hn::Min(least, sum), least);
        most = hn::IfThenElse(counts, hn::Max(most, sum), most);
    }
    return {hn::GetLane(hn::MinOfLanes(d, least)), hn::GetLane(hn::MaxOfLanes(d, most))};
}

}  // namespace mordant::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mordant::simd {

HWY_EXPORT(brush_nodes);
HWY_EXPORT(mix_nodes);
HWY_EXPORT(sign_cells);
HWY_EXPORT(compare_cells);
HWY_EXPORT(mix_sites);

bool apply_brush(const double* targets, std::size_t count, float strength, bool heals, std::int16_t* damage) {
    return HWY_DYNAMIC_DISPATCH(brush_nodes)(targets, count, strength, heals, damage);
}

void mix_field(const float* scores, float threshold, float scale, const std::int16_t* damage, float* field) {
    HWY_DYNAMIC_DISPATCH(mix_nodes)(scores, threshold, scale, damage, field);
}

void corner_signs(const float* field, float level, std::uint8_t* signs) {
    HWY_DYNAMIC_DISPATCH(sign_cells)(field, level, signs);
}

void find_other_cells(const std::uint8_t* signs, std::uint8_t these, std::uint64_t* slabs) {
    HWY_DYNAMIC_DISPATCH(compare_cells)(signs, these, slabs);
}

std::pair<float, float> interpolate(const float* field, const Site* sites, std::size_t count, float* values) {
    return HWY_DYNAMIC_DISPATCH(mix_sites)(field, sites, count, values);
}

}  // namespace mordant::simd
#endif
