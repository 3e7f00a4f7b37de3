// What the C files for solids share.
#pragma once

#include <atomic>

#include "src/c/call.hpp"
#include "src/solid/access.hpp"

namespace mordant::c {

/// A solid's handle is its data, as a catalog's is.
inline SolidData* data_of(const mordant_solid* solid) noexcept {
    return reinterpret_cast<SolidData*>(const_cast<mordant_solid*>(solid));
}

inline const mordant_solid* handle_of(const SolidData* solid) noexcept {
    return reinterpret_cast<const mordant_solid*>(solid);
}

inline Solid share(const mordant_solid* solid) noexcept {
    return SolidAccess::adopt(data_of(mordant_solid_retain(solid)));
}

inline FlipbookData* data_of(const mordant_flipbook* book) noexcept {
    return reinterpret_cast<FlipbookData*>(const_cast<mordant_flipbook*>(book));
}

inline Flipbook share(const mordant_flipbook* book) noexcept {
    return SolidAccess::adopt(data_of(mordant_flipbook_retain(book)));
}

struct CarvingHandle {
    Carving carving;
    Allocator allocator;
    Update update{};                           ///< The last.
    bool is_posed = false;                     ///< Its debris.
    Buffer<std::byte> edit{};                  ///< The last in a pose.
    std::span<const CarvedVertices> placed{};  ///< Of the last batch since.
    /// From a save that wrote nothing. Threads may save at once, so only the one that takes the flag uses it.
    Buffer<std::byte> snapshot{};
    double snapshot_progress = 0;  ///< A kit may change that without a call on this handle.
    std::atomic_flag is_saving{};
};

inline CarvingHandle& held(const mordant_carving* carving) noexcept {
    return *reinterpret_cast<CarvingHandle*>(const_cast<mordant_carving*>(carving));
}

inline Carving& to_change(mordant_carving* carving) noexcept {
    held(carving).snapshot = {};
    return held(carving).carving;
}

inline Result<void> hand_over(Result<Carving> made, const Allocator& allocator,
                              mordant_carving** out) noexcept {
    if (!made) return pass(made);
    return create<CarvingHandle>(out, allocator, std::move(*made), allocator);
}

/// Fills a struct whose `struct_size` the caller set, unless it is null.
template <class Struct>
void fill(Struct* out, Struct value) noexcept {
    if (out == nullptr) return;
    value.struct_size = out->struct_size;
    put_sized(value, out, value.struct_size);
}

inline Result<void> check_index(const char* what, std::uint32_t index, std::size_t count) noexcept {
    if (index < count) return {};
    return fail(ErrorCode::index_out_of_range, what, " ", index, " is not among the ", count);
}

mordant_vertices to_c(const CarvedVertices& vertices) noexcept;
mordant_tile to_c(const Tile& tile) noexcept;

/// Reads the rest of a call's arguments, and runs it.
mordant_status write_vertices(Call& call, const CarvedVertices& vertices, const mordant_channel* channels,
                              size_t channel_count, void* out, size_t room, size_t stride) noexcept;

/// Reads one array of C's skins for a call. What it returns borrows from it.
class SkinReader {
public:
    std::span<const SkinWeights> skins(Call& call, const mordant_skin* first, std::size_t count) noexcept;
    SolidPose pose(Call& call, const mordant_solid_pose* pose) noexcept;

private:
    std::array<SkinWeights, 64> few_;
    Buffer<SkinWeights> many_;
    bool is_used_ = false;
};

}  // namespace mordant::c
