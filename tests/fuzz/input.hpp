// Meshes and numbers from a fuzzer's bytes: mostly plausible, and sometimes anything.
#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mordant/mordant.hpp>
#include <source_location>
#include <vector>

namespace fuzz {

inline void require(bool holds, std::source_location where = std::source_location::current()) {
    if (holds) return;
    std::fprintf(stderr, "%s:%u does not hold\n", where.file_name(), where.line());
    std::abort();
}

class Input {
public:
    Input(const std::uint8_t* data, std::size_t size) : bytes_(data, size) {}

    bool is_spent() { return bytes_.remaining_bytes() == 0; }
    std::uint32_t below(std::size_t limit) {
        return bytes_.ConsumeIntegralInRange<std::uint32_t>(0, static_cast<std::uint32_t>(limit - 1));
    }
    bool flag() { return below(2) == 1; }
    bool rarely() { return below(256) == 255; }

    /// `usual`, or rarely any number.
    template <class T>
    T mostly(T usual) {
        return rarely() ? bytes_.ConsumeIntegral<T>() : usual;
    }

    float single() {
        const std::uint32_t byte = below(256);
        return byte >= 250 ? std::bit_cast<float>(bytes_.ConsumeIntegral<std::uint32_t>())
                           : static_cast<float>(static_cast<int>((byte + 100) % 250) - 100) / 10;
    }
    double number() {
        return rarely() ? std::bit_cast<double>(bytes_.ConsumeIntegral<std::uint64_t>()) : double{single()};
    }
    double share() { return number() / 10; }
    Eigen::Vector3f point() { return {single(), single(), single()}; }

    mordant::Source source() {
        return {static_cast<mordant::Source::Shape>(mostly(below(3))), point(), point(), single()};
    }

    /// It borrows from this, until the next of either.
    mordant::Brush brush(float scale = 1) {
        mordant::Brush made{point() * scale, point() * scale, single() * scale, 1 - single() / 10,
                            single() / 10};
        made.only = only();
        made.shape = static_cast<mordant::Brush::Shape>(mostly(below(4)));
        if (made.shape < mordant::Brush::Shape::box) return made;
        made.size = point() * scale;
        made.rotation.vec() = point();
        for (mordant::Plane& plane : planes_) plane = {point() * scale, point()};
        made.planes = std::span{planes_}.first(below(3) + 1);
        return made;
    }
    mordant::Blade blade(float scale = 1) {
        return {point() * scale, point() + Eigen::Vector3f(0, 1, 0), flag() ? single() * scale : HUGE_VALF,
                only()};
    }

    /// Any edit but progress. Each call of the result does the same.
    auto edit(float scale = 1) {
        const std::uint32_t kind = below(4);
        const mordant::Blade plane = kind == 2 ? blade(scale) : mordant::Blade{};
        const mordant::Brush shape = kind != 2 ? brush(scale) : mordant::Brush{};
        return [=, shards = mostly(1 + below(5))](mordant::Carving& carving, const auto&... pose) {
            if (kind == 2) return carving.slice(plane, pose...);
            if (kind == 3) return carving.shatter(shape, shards, pose...);
            return kind == 0 ? carving.carve(shape, pose...) : carving.heal(shape, pose...);
        };
    }

private:
    mordant::Only only() {
        const std::uint32_t kind = below(8);
        chosen_ = kind % 2;
        return {std::span{&chosen_, kind / 2 == 2 ? 1U : 0U}, std::span{&chosen_, kind / 2 == 3 ? 1U : 0U}};
    }

    std::array<mordant::Plane, 3> planes_;
    std::uint32_t chosen_ = 0;
    FuzzedDataProvider bytes_;
};

/// Each buffer is exactly as long as the view says, so that a sanitizer sees any read past it.
struct Mesh {
    std::vector<std::vector<std::byte>> buffers;
    std::vector<std::uint32_t> wide;
    std::vector<std::uint16_t> narrow;
    std::vector<mordant::Submesh> submeshes;
    mordant::MeshView view;

    explicit Mesh(Input& in) {
        view.positions = positions(in);
        view.winding = static_cast<mordant::Winding>(in.mostly(in.below(2)));
        const std::uint32_t faces = in.below(40);
        const std::uint32_t extra = in.rarely() ? 1 : 0;
        for (std::uint32_t i = 0; i < 3 * faces + extra; ++i)
            wide.push_back(in.mostly(in.below(view.positions.count + extra)));
        wide.shrink_to_fit();
        narrow = std::vector<std::uint16_t>(wide.begin(), wide.end());
        view.indices = in.flag() ? mordant::Indices{narrow} : mordant::Indices{wide};
        if (in.below(16) == 15) view.indices = mordant::Indices::unindexed(wide.size());
        for (std::uint32_t left = in.below(4), first = 0; left != 0; --left) {
            const std::uint32_t count = left == 1 ? faces - first : in.below(faces - first + 1);
            mordant::Submesh submesh{in.mostly(3 * first), in.mostly(3 * count),
                                     in.mostly(in.flag() ? static_cast<std::int32_t>(in.below(5)) - 2 : 0)};
            if (in.flag()) submesh.positions = positions(in);
            if (in.flag())
                std::ranges::generate(std::span{submesh.transform.emplace().data(), 12},
                                      [&] { return in.single(); });
            submeshes.insert(submeshes.begin() + in.below(submeshes.size() + 1), submesh);
            first += count;
        }
        view.submeshes = submeshes;
    }

    mordant::Positions positions(Input& in) {
        const std::size_t count = 1 + in.below(24);
        const std::size_t stride = in.rarely() ? in.below(12) : 12 + in.below(8);
        std::vector<std::byte>& bytes = buffers.emplace_back((count - 1) * stride + 12);
        for (std::size_t i = 0; i < count; ++i) std::memcpy(&bytes[i * stride], in.point().data(), 12);
        return {bytes.data(), count, stride};
    }
};

}  // namespace fuzz
