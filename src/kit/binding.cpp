// Ties surfaces to an engine's parts.
#include <algorithm>
#include <array>
#include <utility>

#include "src/kit/state.hpp"

namespace mordant {

using namespace detail;

namespace {

constexpr std::int32_t max_box_subdivisions = 24;
constexpr std::size_t overlay_vertex_bytes = 2 * sizeof(Eigen::Vector3f) + sizeof(Eigen::Vector2f);

/// Takes a step back, unless the whole of which it is a step succeeds.
template <class Action>
class Undo {
public:
    Undo(const bool& is_done, Action action) : is_done_(is_done), action_(std::move(action)) {}
    Undo(const Undo&) = delete;
    Undo& operator=(const Undo&) = delete;
    ~Undo() {
        if (!is_done_) action_();
    }

private:
    const bool& is_done_;
    Action action_;
};

enum class Needs : std::uint8_t { mesh, bounds };

Result<PartInfo> describe_unbound(Result<Arrival>& arrival, PartId part, Needs needs) {
    if (!arrival) return pass(arrival);
    KitState& self = *arrival->kit;
    if (self.engine == nullptr) return fail(ErrorCode::wrong_state, "the kit has no engine");
    if (self.entry_of_part.find(part) != nullptr)
        return fail(ErrorCode::already_bound, "part ", part, " is already bound");
    auto info = self.engine->describe(part);
    if (info && needs == Needs::mesh && !info->has_mesh)
        return fail(ErrorCode::no_mesh, "part ", part, " has no mesh");
    return info;
}

Result<void> claim_and_upload(KitState& self, PartId part, const Catalog& catalog) {
    if (auto ok = self.engine->claim(part, *self.kit); !ok) return ok;
    auto uploaded = self.engine->upload(part, catalog);
    if (!uploaded) self.engine->release(part);
    return uploaded;
}

Result<PartId> make_live_overlay(KitState& self, const Overlay& overlay, const Catalog& catalog) {
    auto part = self.engine->create_overlay(overlay);
    if (!part) return part;
    auto live = claim_and_upload(self, *part, catalog);
    if (live) return part;
    self.engine->destroy_overlay(*part);
    return pass(live);
}

void remove_live_overlay(Engine& engine, PartId overlay) {
    engine.release(overlay);
    engine.destroy_overlay(overlay);
}

/// Makes the part, or an overlay for it, draw a new surface.
Result<SurfaceId> attach(Arrival& arrival, Binding binding, const Catalog& catalog, const Overlay* overlay) {
    KitState& self = *arrival.kit;
    Engine& engine = *self.engine;
    bool is_done = false;
    if (auto ok = self.charge(catalog, binding.overlay_bytes); !ok) return pass(ok);
    const Undo refund(is_done, [&] { self.refund(catalog, binding.overlay_bytes); });

    auto claimed = overlay != nullptr ? engine.claim(binding.original, *self.kit)
                                      : claim_and_upload(self, binding.original, catalog);
    if (!claimed) return pass(claimed);
    const Undo release(is_done, [&] { engine.release(binding.original); });

    auto drawn = overlay != nullptr ? make_live_overlay(self, *overlay, catalog) : binding.original;
    if (!drawn) return pass(drawn);
    binding.drawn = *drawn;
    const Undo remove(is_done, [&] {
        if (binding.has_overlay()) remove_live_overlay(engine, binding.drawn);
    });

    if (!self.entry_of_part.reserve(2, self.resources.allocator)) return out_of_memory();
    auto id = self.add(catalog, arrival.listener);
    if (!id) return id;

    is_done = true;  // NOLINT(clang-analyzer-deadcode.DeadStores): the guard above reads it.
    for (const PartId part : {binding.original, binding.drawn}) self.entry_of_part[part] = id->index;
    self.entries[id->index].binding = binding;
    engine.draw(binding.drawn, Surface{catalog});
    if (binding.has_overlay()) engine.set_visible(binding.original, false);
    return id;
}

Result<void> probe(KitState& self) {
    const std::array<Eigen::Vector3f, 3> positions{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
    const std::array<Eigen::Vector3f, 3> normals{{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}}};
    const std::array<Eigen::Vector2f, 3> uvs{{{0, 0}, {1, 0}, {0, 1}}};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    if (auto ok = self.check_budget(3 * overlay_vertex_bytes + sizeof indices); !ok) return ok;
    auto catalog =
        Catalog::build({.positions = positions, .indices = indices}, {}, {.resources = self.resources});
    if (!catalog) return pass(catalog);
    auto part = make_live_overlay(self, {{}, "MordantProbe", positions, normals, uvs, indices}, *catalog);
    if (!part) return pass(part);
    Surface surface{*catalog};
    self.engine->draw(*part, surface);
    if (surface.set_progress(1)) self.engine->draw(*part, surface);
    remove_live_overlay(*self.engine, *part);
    return {};
}

}  // namespace

void KitState::unbind(const Binding& binding, const Catalog& catalog,
                      std::optional<PartId> dead_part) noexcept {
    for (const PartId part : {binding.original, binding.drawn}) entry_of_part.erase(part);
    refund(catalog, binding.overlay_bytes);
    if (binding.has_overlay() && dead_part != binding.drawn) remove_live_overlay(*engine, binding.drawn);
    if (dead_part == binding.original) return;
    if (binding.has_overlay()) engine->set_visible(binding.original, binding.was_visible);
    engine->release(binding.original);
}

Result<SurfaceId> Kit::bind(PartId part, const Pattern& pattern, BindOptions options) noexcept {
    auto arrival = Arrival::begin(state(), options);
    if (auto info = describe_unbound(arrival, part, Needs::mesh); !info) return pass(info);
    auto mesh = state_->engine->read_mesh(part);
    if (!mesh) return pass(mesh);
    if (auto ok = state_->check_budget(mesh->indices.count * sizeof(std::uint32_t)); !ok) return pass(ok);
    auto catalog = Catalog::build(*mesh, pattern, {.resources = state_->resources});
    if (!catalog) return pass(catalog);
    return attach(*arrival, {.original = part}, *catalog, nullptr);
}

Result<SurfaceId> Kit::bind(PartId part, const Catalog& catalog, BindOptions options) noexcept {
    const Surface held{catalog};  // As in `add`.
    auto arrival = Arrival::begin(state(), options);
    auto info = describe_unbound(arrival, part, Needs::mesh);
    if (!info) return pass(info);
    if (info->face_count != held.catalog().face_count()) {
        return fail(ErrorCode::invalid_argument, "the catalog has ", held.catalog().face_count(),
                    " faces, and part ", part, " has ", info->face_count);
    }
    if (info->fingerprint && *info->fingerprint != held.catalog().fingerprint()) {
        return fail(ErrorCode::invalid_argument, "the catalog is of another mesh than part ", part,
                    ": their indices or submeshes differ");
    }
    return attach(*arrival, {.original = part}, held.catalog(), nullptr);
}

Result<SurfaceId> Kit::bind_box(PartId part, const Pattern& pattern, Subdivisions subdivisions,
                                BindOptions options) noexcept {
    auto arrival = Arrival::begin(state(), options);
    auto info = describe_unbound(arrival, part, Needs::bounds);
    if (!info) return pass(info);
    for (std::int32_t* cells : {&subdivisions.x, &subdivisions.y, &subdivisions.z}) {
        *cells = std::clamp(*cells, 1, max_box_subdivisions);
    }
    auto box = make_box(info->size, subdivisions, state_->resources);
    if (!box) return pass(box);
    for (Eigen::Vector3f& position : box->positions) position += info->centre;
    auto catalog = Catalog::build(box->view(), pattern, {.resources = state_->resources});
    if (!catalog) return pass(catalog);

    Overlay overlay{part, std::move(info->name), box->positions, box->normals, box->uvs, box->indices};
    auto named = or_out_of_memory([&] {
        overlay.name += "Surface";
        return Result<void>{};
    });
    if (!named) return pass(named);
    const Binding binding{.original = part,
                          .overlay_bytes = box->positions.size() * overlay_vertex_bytes,
                          .was_visible = info->is_visible};
    return attach(*arrival, binding, *catalog, &overlay);
}

Result<void> Kit::set_catalog(SurfaceId surface, const Catalog& catalog) noexcept {
    if (find(surface) == nullptr) return is_alive(surface) ? has_no_catalog() : dead_surface();
    KitState& self = *state_;
    Entry& entry = self.entries[surface.index];
    if (catalog == entry.surface->catalog()) return {};
    Surface moved = *entry.surface;
    if (auto ok = moved.set_catalog(catalog); !ok) return ok;
    if (entry.binding) {
        if (auto ok = self.charge(catalog, 0, &entry.surface->catalog()); !ok) return ok;
        auto uploaded = self.engine->upload(entry.binding->drawn, catalog);
        self.refund(uploaded ? entry.surface->catalog() : catalog, 0);
        if (!uploaded) return uploaded;
        self.engine->draw(entry.binding->drawn, moved);
    }
    std::swap(*entry.surface, moved);
    self.carry_event_over(surface.index);
    return {};
}

Result<bool> Kit::supported() noexcept {
    auto opened = state();
    if (!opened) return pass(opened);
    KitState& self = **opened;
    if (self.engine == nullptr) return false;
    if (self.is_supported) return *self.is_supported;
    auto tried = probe(self);
    if (!tried &&
        (tried.error().code == ErrorCode::budget_spent || tried.error().code == ErrorCode::out_of_memory)) {
        return pass(tried);
    }
    return self.is_supported.emplace(tried.has_value());
}

}  // namespace mordant
