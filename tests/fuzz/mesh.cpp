// Any mesh, pattern and options give either a named error or a sound catalog, and so do its hits.
#include "tests/fuzz/catalog_checks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::Input in(data, size);
    const fuzz::Mesh mesh(in);
    if (const auto catalog = fuzz::build(mesh, in)) {
        fuzz::exercise(*catalog, in);
    } else {
        fuzz::require(!catalog.error().message.empty() &&
                      catalog.error().code != mordant::ErrorCode::out_of_memory);
    }
    return 0;
}
