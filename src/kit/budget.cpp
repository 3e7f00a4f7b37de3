// The bytes of live meshes. Parts that share a catalog share its index buffer, so it counts once.
#include "src/catalog/access.hpp"
#include "src/kit/state.hpp"

namespace mordant {

using namespace detail;

namespace {

std::size_t index_bytes(const Catalog& catalog) {
    return catalog.index_count() * sizeof(std::uint32_t);
}

}  // namespace

Result<void> KitState::check_budget(std::size_t bytes) const noexcept {
    if (bytes <= budget - live_bytes) return {};
    return fail(ErrorCode::budget_spent, "the live mesh needs ", bytes, " bytes, and ", budget - live_bytes,
                " are left of the budget of ", budget);
}

Result<void> KitState::charge(const Catalog& catalog, std::size_t overlay_bytes,
                              const Catalog* leaving) noexcept {
    const CatalogData* key = &Access::data(catalog);
    const std::size_t bytes = overlay_bytes + (catalog_users.contains(key) ? 0 : index_bytes(catalog));
    const bool frees = leaving != nullptr && catalog_users.find(&Access::data(*leaving))->second == 1;
    if (auto ok = check_budget(bytes - std::min(bytes, frees ? index_bytes(*leaving) : 0)); !ok) return ok;
    try {
        ++catalog_users[key];
    } catch (const std::bad_alloc&) {
        return out_of_memory();
    }
    live_bytes += bytes;
    return {};
}

void KitState::refund(const Catalog& catalog, std::size_t overlay_bytes) noexcept {
    live_bytes -= overlay_bytes;
    const auto users = catalog_users.find(&Access::data(catalog));
    if (--users->second != 0) return;
    catalog_users.erase(users);
    live_bytes -= index_bytes(catalog);
}

std::size_t Kit::live_bytes() const noexcept {
    return state_ ? state_->live_bytes : 0;
}

}  // namespace mordant
