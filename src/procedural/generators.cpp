// Running a generator, and the two that come with the library.
#include <algorithm>
#include <bit>
#include <cmath>

#include "src/procedural/validation.hpp"

namespace mordant::procedural {

using namespace detail;

Result<bool> Build::resume() noexcept {
    const promise_type& run = handle_.promise();
    if (!handle_.done() && !run.failure) handle_.resume();
    if (run.failure) return fail(ErrorCode::callback_failed, *run.failure);
    if (run.thrown)
        return describe_thrown(run.thrown,
                               [](const char* what) { return callback_threw("the generator", what); });
    return handle_.done();
}

// SplitMix64, from the seed's bits. Adding zero makes -0 the same seed as 0.
Random::Random(double seed) noexcept : state_(std::bit_cast<std::uint64_t>(seed + 0.0)) {}

double Random::next() noexcept {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27U) * 0x94D049BB133111EBU;
    return static_cast<double>((bits ^ bits >> 31U) >> 11U) * 0x1p-53;
}

namespace {

int count_of(const Value& value, double most) {
    return static_cast<int>(std::fmin(std::fmax(value.as<double>(), 1), most));
}

Transform centred_at(double x, double y, double z) {
    return Transform(Eigen::Translation3f(Eigen::Vector3d(x, y, z).cast<float>()));
}

Build build_stack(const Parameters& parameters, const Eigen::Vector3f& size, Geometry& out) {
    const int blocks = count_of(parameters.at("Blocks"), 64);
    const double jitter = parameters.at("Jitter").as<double>();
    const float height = size.y() / static_cast<float>(blocks);
    Random random(parameters.at("Seed").as<double>());
    for (int i = 0; i < blocks; ++i) {
        const double x = (random.next() - 0.5) * size.x() * jitter;
        const double z = (random.next() - 0.5) * size.z() * jitter;
        out.push_back({centred_at(x, (i + 0.5) * height - size.y() / 2, z),
                       {size.x(), height, size.z()},
                       in_range(parameters.at("BlockColor").as<Colour>())});
        co_await Pause{};
    }
}

Build build_fence(const Parameters& parameters, const Eigen::Vector3f& size, Geometry& out) {
    const auto& style = parameters.at("Style").as<std::string>();
    if (style != "Solid" && style != "Gapped") co_await Fail{"Style must be Solid or Gapped"};
    const Colour colour = in_range(parameters.at("PlankColor").as<Colour>());
    const int posts = count_of(parameters.at("Posts"), 256);
    const double spacing = double{size.x()} / std::max(1, posts - 1);
    Random random(parameters.at("Seed").as<double>());
    for (int i = 0; i < posts; ++i) {
        out.push_back({centred_at(i * spacing - size.x() / 2, 0, (random.next() - 0.5) * 0.1),
                       {0.4F, size.y(), 0.4F},
                       colour});
        co_await Pause{};
    }
    const int planks = style == "Gapped" ? 2 : 3;
    for (int row = 1; row <= planks; ++row) {
        out.push_back({centred_at(0, (row / (planks + 1.0) - 0.5) * size.y(), 0),
                       {size.x(), size.y() / static_cast<float>(2 * planks), 0.2F},
                       colour});
        co_await Pause{};
    }
}

}  // namespace

Generator block_stack() {
    return {{{"Blocks", 4}, {"BlockColor", Colour{163, 119, 76}}, {"Jitter", 0.1}, {"Seed", 0}}, build_stack};
}

Generator fence() {
    return {{{"Posts", 6}, {"PlankColor", Colour{140, 100, 60}}, {"Style", "Solid"}, {"Seed", 0}},
            build_fence};
}

Archetype crate() {
    Archetype archetype{.name = "Crate", .generator = block_stack(), .size = {4, 4, 4}};
    archetype.defaults = archetype.generator.defaults;
    archetype.rules = {{"Blocks", {1, 16}}, {"Jitter", {0, 1}}, {"Seed", {0, 0x1p31}}};
    return archetype;
}

}  // namespace mordant::procedural
