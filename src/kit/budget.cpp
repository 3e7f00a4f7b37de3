// The bytes of live meshes. Parts that share a catalog share its index buffer, so it counts once.
#include "src/catalog/access.hpp"
#include "src/kit/state.hpp"

namespace mordant {

using namespace detail;

namespace {

std::size_t index_bytes(const Catalog& catalog) {
    return catalog.index_count() * sizeof(std::uint32_t);
}

std::uint64_t key_of(const Catalog& catalog) {
    return reinterpret_cast<std::uintptr_t>(&Access::data(catalog));
}

}  // namespace

Result<void> KitState::check_budget(std::size_t bytes) const noexcept {
    if (bytes <= budget - live_bytes) return {};
    return fail(ErrorCode::budget_spent, "the live mesh needs ", bytes, " bytes, and ", budget - live_bytes,
                " are left of the budget of ", budget);
}

Result<void> KitState::charge(const Catalog& catalog, std::size_t overlay_bytes,
                              const Catalog* leaving) noexcept {
    const bool is_new = catalog_users.find(key_of(catalog)) == nullptr;
    const std::size_t bytes = overlay_bytes + (is_new ? index_bytes(catalog) : 0);
    const bool frees = leaving != nullptr && catalog_users[key_of(*leaving)] == 1;
    if (auto ok = check_budget(bytes - std::min(bytes, frees ? index_bytes(*leaving) : 0)); !ok) return ok;
    if (is_new && !catalog_users.reserve(1, resources.allocator)) return out_of_memory();
    ++catalog_users[key_of(catalog)];
    live_bytes += bytes;
    return {};
}

void KitState::refund(const Catalog& catalog, std::size_t overlay_bytes) noexcept {
    live_bytes -= overlay_bytes;
    if (--catalog_users[key_of(catalog)] != 0) return;
    catalog_users.erase(key_of(catalog));
    live_bytes -= index_bytes(catalog);
}

std::size_t Kit::live_bytes() const noexcept {
    return state_ != nullptr ? state_->live_bytes : 0;
}

}  // namespace mordant
