// Any bytes, as a flipbook, give either a named error or one that can be drawn, even with a checksum that is
// right.
#include "tests/fuzz/spoil.hpp"

using namespace mordant;
using fuzz::require;

namespace {

const BoxMesh& brick() {
    static const BoxMesh box = make_box({3, 2, 1}, 1).value();
    return box;
}

/// The second submesh is open, and overlaps the first.
const Solid& two_parts() {
    static const auto indices = [] {
        std::array<std::uint32_t, 66> twice{};
        for (std::size_t i = 0; i < twice.size(); ++i) twice[i] = brick().indices[i % 36];
        return twice;
    }();
    static const std::array parts{Submesh{0, 36},
                                  Submesh{36, 30, 0, {}, Transform(Eigen::Scaling(0.4F, 0.5F, 2.0F))}};
    static const Solid solid = Solid::build({brick().positions, indices, parts}, {.cell = 1}).value();
    return solid;
}

void try_file(std::span<const std::byte> file) {
    const auto book = Flipbook::load(two_parts(), file);
    if (!book) {
        const ErrorCode code = book.error().code;
        require(code == ErrorCode::bad_data || code == ErrorCode::newer_data ||
                code == ErrorCode::invalid_argument);
        return;
    }
    std::vector<std::array<float, 14>> vertices(book->vertices().size());
    const std::array channels{Channel::position(0), Channel::normal(12, brick().normals),
                              Channel::paint(24, 2, brick().uvs),
                              Channel::uv(32, brick().uvs, Channel{}.rectangle), Channel::tangent(40)};
    require(book->vertices()
                .write(channels, std::as_writable_bytes(std::span{vertices}), sizeof vertices[0])
                .has_value());
    for (std::uint32_t step = 0; step <= book->steps(); ++step) {
        for (const DrawRange& draw : book->draws(static_cast<double>(step) / book->steps())) {
            require(draw.submesh < 3 &&
                    std::uint64_t{draw.first_index} + draw.index_count <= book->indices().size());
            for (const std::uint32_t index : book->indices().subspan(draw.first_index, draw.index_count))
                require(index < vertices.size() && std::isfinite(vertices[index][0]));
        }
    }
    require(Flipbook::load(two_parts(), book->save().value()).has_value());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try_file(std::as_bytes(std::span{data, size}));

    // Random bytes seldom get past the head, so the rest starts from a real one.
    static const Buffer<std::byte> saved =
        Flipbook::bake(two_parts(), {}, {.steps = 2}).value().save().value();
    fuzz::Input in(data, size);
    support::Bytes file(saved.begin(), saved.end());
    for (std::uint32_t left = in.below(5); left != 0; --left) fuzz::spoil(file, in);
    support::reseal(file);
    try_file(file);
    return 0;
}
