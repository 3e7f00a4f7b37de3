// Any bytes give either a named error or a sound catalog, even with a checksum that is right.
#include "tests/fuzz/catalog_checks.hpp"
#include "tests/fuzz/spoil.hpp"

using namespace mordant;

namespace {

void try_file(std::span<const std::byte> file, fuzz::Input& in) {
    if (const auto catalog = Catalog::load(file)) {
        fuzz::exercise(*catalog, in);
    } else {
        fuzz::require(catalog.error().code == ErrorCode::bad_data ||
                      catalog.error().code == ErrorCode::newer_data);
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::Input in(data, size);
    const auto raw = std::as_bytes(std::span{data, size});
    try_file(raw, in);

    // Random bytes seldom get past the head, so the rest starts from a real catalog.
    const fuzz::Mesh mesh(in);
    const auto catalog = fuzz::build(mesh, in);
    if (!catalog) return 0;
    const auto saved = catalog->save();
    support::Bytes file(saved->begin(), saved->end());
    for (std::uint32_t left = 1 + in.below(4); left != 0; --left) fuzz::spoil(file, in);
    support::reseal(file);
    try_file(file, in);
    if (const auto ours = Catalog::load_for(mesh.view, file))
        fuzz::require(ours->fingerprint() == catalog->fingerprint());
    return 0;
}
