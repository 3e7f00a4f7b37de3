// An engine that records what it is told, and fails the test on any call that the interface forbids.
#pragma once

#include <map>
#include <set>

#include "tests/support/checks.hpp"
#include "tests/support/meshes.hpp"

namespace support {

class FakeEngine final : public mordant::Engine, public mordant::FrameLoop {
public:
    using PartId = mordant::PartId;
    template <class T>
    using Result = mordant::Result<T>;

    struct Part {
        std::string name = "Wall";
        std::optional<Mesh> mesh = grid(5, 10);
        bool is_readable = true;
        bool is_visible = true;
        mordant::Transform world = mordant::Transform::Identity();
        std::optional<PartId> original{};
        mordant::Kit* kit = nullptr;
        std::optional<mordant::Catalog> live{};
        std::size_t drawn = 0;  ///< Faces of `live`.
    };

    std::map<PartId, Part> parts;
    std::map<std::string, mordant::ErrorCode> refusals;  ///< By the method's name.
    std::map<std::string, int> calls;
    mordant::Kit* subscriber = nullptr;
    bool offers_fingerprints = false;

    PartId add(Part part) { return parts.emplace(next_id_++, std::move(part)).first->first; }
    PartId add() { return add(Part{}); }

    /// As when the game destroys a part.
    void remove(PartId id) {
        const auto part = parts.extract(id);
        if (part.mapped().kit != nullptr) part.mapped().kit->part_destroyed(id);
    }

    /// Whether there are `count` parts, all as the game made them.
    bool is_untouched(std::size_t count) const {
        return parts.size() == count && std::ranges::none_of(parts, [](const auto& entry) {
                   return entry.second.kit != nullptr || entry.second.live || !entry.second.is_visible;
               });
    }

    Result<mordant::PartInfo> describe(PartId id) noexcept override {
        const Part& part = parts.at(id);
        const auto faces = static_cast<std::uint32_t>(part.mesh ? part.mesh->indices.size() / 3 : 0);
        mordant::PartInfo info{part.name,  part.mesh.has_value(), faces, {2.5F, 5, 0},
                               {5, 10, 1}, part.is_visible};
        if (offers_fingerprints && part.mesh) info.fingerprint = *mordant::fingerprint(part.mesh->view());
        return info;
    }
    Result<mordant::MeshView> read_mesh(PartId id) noexcept override {
        ++calls["read_mesh"];
        if (parts.at(id).is_readable) return parts.at(id).mesh.value().view();
        return tl::unexpected(mordant::Error{mordant::ErrorCode::mesh_unreadable, "denied"});
    }
    Result<void> claim(PartId id, mordant::Kit& kit) noexcept override {
        return allow("claim").map([&] { EXPECT_EQ(std::exchange(parts.at(id).kit, &kit), nullptr); });
    }
    void release(PartId id) noexcept override {
        EXPECT_NE(std::exchange(parts.at(id).kit, nullptr), nullptr);
        parts.at(id).live.reset();
    }
    Result<void> upload(PartId id, const mordant::Catalog& catalog) noexcept override {
        EXPECT_NE(parts.at(id).kit, nullptr);
        return allow("upload").map([&] { parts.at(id).live = catalog; });
    }
    void draw(PartId id, const mordant::Surface& surface) noexcept override {
        ++calls["draw"];
        Part& part = parts.at(id);
        EXPECT_TRUE(part.live == surface.catalog());
        part.drawn = 0;
        for (const mordant::DrawRange range : surface.draw_ranges()) part.drawn += range.index_count / 3;
    }
    mordant::Transform world_transform(PartId id) noexcept override {
        return parts.at(parts.at(id).original.value_or(id)).world;
    }
    Result<PartId> create_overlay(const mordant::Overlay& overlay) noexcept override {
        return allow("create_overlay").map([&] {
            return add({.name = overlay.name,
                        .mesh = Mesh{to_vector(overlay.positions), to_vector(overlay.indices)},
                        .original = overlay.original});
        });
    }
    void destroy_overlay(PartId id) noexcept override {
        EXPECT_EQ(parts.at(id).kit, nullptr);
        parts.erase(id);
    }
    void set_visible(PartId id, bool is_visible) noexcept override { parts.at(id).is_visible = is_visible; }

    void subscribe(mordant::Kit& kit) noexcept override {
        ++calls["subscribe"];
        EXPECT_EQ(std::exchange(subscriber, &kit), nullptr);
    }
    void unsubscribe(mordant::Kit& kit) noexcept override {
        EXPECT_EQ(std::exchange(subscriber, nullptr), &kit);
    }

private:
    Result<void> allow(const std::string& method) {
        ++calls[method];
        if (!refusals.contains(method)) return {};
        return tl::unexpected(mordant::Error{refusals[method], method + " refused"});
    }

    PartId next_id_ = 0;
};

/// A kit on that engine, and a catalog of the 100 faces that its parts have.
struct WithKit : testing::Test {
    FakeEngine engine;
    mordant::Catalog catalog = must(mordant::Catalog::build(grid(5, 10).view()));
    mordant::Kit kit{{.engine = &engine, .frame_loop = &engine}};

    double progress(mordant::SurfaceId surface) const { return kit.find(surface)->progress(); }
};

}  // namespace support
