// Any sequence of C calls, with allocations that fail, neither crashes nor leaks.
#include "tests/fuzz/c_solids.hpp"

using fuzz::require;

namespace {

class CatalogGame : fuzz::Caller {
public:
    explicit CatalogGame(fuzz::Input& in) : Caller(in) {}
    CatalogGame(const CatalogGame&) = delete;
    CatalogGame& operator=(const CatalogGame&) = delete;

    ~CatalogGame() {
        mordant_catalog_release(catalog_);
        mordant_surface_destroy(surface_);
        mordant_kit_destroy(kit_);
        mordant_box_destroy(box_);
        mordant_refined_destroy(refined_);
    }

    void play() {
        play_turns(*this, std::array{&CatalogGame::make, &CatalogGame::erode, &CatalogGame::use_kit,
                                     &CatalogGame::read});
    }

private:
    const mordant_mesh* mesh() {
        return or_null(std::array{&own_.mesh, &box_view_, &refined_view_}[in_.below(3)]);
    }

    mordant_status make() {
        const mordant_source from = source();
        mordant_pattern pattern = pattern_from(from);
        const std::uint32_t anchor = in_.below(20);
        const mordant_catalog_options options{size_of<mordant_catalog_options>(),
                                              nullptr,
                                              0,
                                              nullptr,
                                              0,
                                              or_null(&anchor),
                                              in_.below(2),
                                              in_.mostly(in_.below(2)),
                                              in_.mostly(in_.below(2)),
                                              in_.below(2),
                                              in_.single()};
        const std::array cells{static_cast<std::int32_t>(in_.below(4)), 1, 2};
        switch (in_.below(8)) {
            case 7:
                return replace(catalog_, mordant_catalog_release, [&](auto out) {
                    std::vector<std::byte> file(mordant_catalog_saved_size(catalog_) + in_.below(2));
                    const mordant_status saved =
                        mordant_catalog_save(catalog_, or_null(file.data()), file.size(), &hooks_, &error_);
                    return saved != MORDANT_OK ? saved
                                               : mordant_catalog_load(file.data(), file.size(), mesh(),
                                                                      &hooks_, out, &error_);
                });
            case 0:
                return replace(catalog_, mordant_catalog_release, [&](auto out) {
                    return mordant_catalog_build(mesh(), &pattern, &options, &hooks_, or_null(out), &error_);
                });
            case 1:
                return replace(catalog_, mordant_catalog_release, [&](auto out) {
                    return mordant_catalog_hit(catalog_, in_.mostly(mordant_surface_gone_count(surface_)),
                                               or_null(&from), 1, nullptr, &hooks_, out, &error_);
                });
            case 2:
                return replace(surface_, mordant_surface_destroy, [&](auto out) {
                    return mordant_surface_create(catalog_, &hooks_, out, &error_);
                });
            case 3:
                return replace(kit_, mordant_kit_destroy,
                               [&](auto out) { return mordant_kit_create(&hooks_, out, &error_); });
            case 4:
                return replace(box_, mordant_box_destroy, [&](auto out) {
                    return mordant_make_box(in_.point().data(), cells.data(), &hooks_, out,
                                            or_null(&box_view_), &error_);
                });
            case 5:
                // A fitted scale of 1 is 24 over the diagonal, which keeps the result small.
                pattern.noise_scale = 1;
                if (const mordant_status status = mordant_fit_pattern(&own_.mesh, &pattern, &hooks_, &error_);
                    status != MORDANT_OK)
                    return status;
                return replace(refined_, mordant_refined_destroy, [&](auto out) {
                    return mordant_refine(&own_.mesh, 9 / pattern.noise_scale, &hooks_, out, &refined_view_,
                                          &error_);
                });
            default:
                double rank = 0;
                return mordant_order(in_.point().data(), in_.below(2), &pattern, &hooks_, or_null(&rank),
                                     &error_);
        }
    }

    mordant_status erode() {
        const double progress = in_.share();
        switch (in_.below(5)) {
            case 3:
                return mordant_surface_set_gone_count(surface_, in_.below(50), or_null(&change_), &error_);
            case 0:
                return mordant_surface_set_progress(surface_, progress, or_null(&change_), &error_);
            case 1:
                return mordant_set_progress(&surface_, or_null(&progress), 1, &change_, &error_);
            case 2:
                return mordant_surface_set_catalog(surface_, catalog_, &error_);
            default:
                change_ = {in_.mostly(change_.first_slot), in_.mostly(change_.count), in_.below(2)};
                mordant_catalog_pieces(catalog_, &change_, nullptr);
                std::vector<std::uint16_t> indices(in_.below(400));
                std::vector<mordant_index_range> dirty(in_.below(5));
                std::size_t filled = 0;
                return mordant_patch_indices(catalog_, &change_, indices.data(), indices.size(), 2,
                                             dirty.data(), dirty.size(), or_null(&filled), &error_);
        }
    }

    mordant_status use_kit() {
        mordant_surface_id& id = ids_[in_.below(ids_.size())];
        id = in_.mostly(id);
        std::vector<mordant_step_event> events(in_.below(4));
        events.resize(std::min<std::size_t>(
            events.size(), mordant_kit_events(kit_, events.data(), static_cast<std::uint32_t>(events.size()),
                                              sizeof(mordant_step_event))));
        for (const mordant_step_event& event : events) {
            require(
                event.change.first_slot + event.change.count <=
                mordant_catalog_face_count(mordant_surface_catalog(mordant_kit_find(kit_, event.surface))));
        }
        const mordant_play_options options{size_of<mordant_play_options>(),
                                           static_cast<std::uint16_t>(in_.below(2)),
                                           static_cast<std::uint16_t>(in_.below(2)), in_.below(5)};
        switch (in_.below(8)) {
            case 6:
                return mordant_kit_set_gone_count(kit_, id, in_.below(50), &change_, &error_);
            case 0:
                return mordant_kit_add(kit_, catalog_, &id, &error_);
            case 1:
                return mordant_kit_play(kit_, id, in_.number(), &options, &error_);
            case 2:
                return mordant_kit_step(kit_, in_.share(), &error_);
            case 3:
                return mordant_kit_set_progress(kit_, id, in_.share(), &change_, &error_);
            case 4:
                return mordant_kit_set_catalog(kit_, id, catalog_, &error_);
            case 5:
                return mordant_kit_restore(kit_, id, &change_, &error_);
            default:
                mordant_kit_destroy_surface(kit_, id);
                return MORDANT_OK;
        }
    }

    mordant_status read() {
        std::vector<mordant_draw_range> ranges(in_.below(4));
        mordant_surface_draw_ranges(surface_, ranges.data(), static_cast<std::uint32_t>(ranges.size()));
        mordant_surface_edge_ranges(surface_, in_.share(), ranges.data(),
                                    static_cast<std::uint32_t>(ranges.size()));
        mordant_catalog_draw_ranges(catalog_, in_.mostly(in_.below(50)), in_.mostly(in_.below(50)),
                                    ranges.data(), static_cast<std::uint32_t>(ranges.size()));
        const std::uint32_t influences = in_.below(10);
        const std::size_t count = in_.below(250);
        std::vector<float> floats(count * std::max(influences, 1U), in_.single());
        std::vector<std::uint16_t> joints(floats.size(), static_cast<std::uint16_t>(in_.below(3)));
        const mordant_new_vertex* added = nullptr;
        const std::size_t added_count = mordant_refined_new_vertices(refined_, in_.below(5) - 1, &added);
        const mordant::Transform matrix = mordant::Transform::Identity();
        const mordant_pose pose{
            size_of<mordant_pose>(), joints.data(), floats.data(), count, matrix.data(), 1, influences};
        mordant::Face face;
        switch (in_.below(7)) {
            case 0:
                return mordant_catalog_write_indices(catalog_, floats.data(), floats.size(), in_.below(5),
                                                     &error_);
            case 1:
                return mordant_catalog_write_face_ranks(catalog_, floats.data(), floats.size(), &error_);
            case 2:
                return mordant_catalog_write_primitive_ranks(catalog_, floats.data(), floats.size(), &error_);
            case 3:
                return mordant_catalog_write_vertex_ranks(catalog_, in_.below(5) - 1, floats.data(),
                                                          floats.size(), &error_);
            case 4:
                return mordant_interpolate(added, added_count, floats.data(), count,
                                           influences * sizeof(float), in_.below(4), &error_);
            case 5:
                return mordant_merge_skin_weights(added, added_count, joints.data(), floats.data(), count,
                                                  influences, &error_);
            default:
                return mordant_pose_face(mesh(), in_.mostly(in_.below(40)), &pose, face.centroid.data(),
                                         face.normal.data(), &error_);
        }
    }

    mordant_mesh box_view_{sizeof(mordant_mesh), {}, nullptr, 0, 0, 0, nullptr, 0};
    mordant_mesh refined_view_ = box_view_;
    mordant_change change_{};
    std::array<mordant_surface_id, 3> ids_{};
    mordant_catalog* catalog_ = nullptr;
    mordant_surface* surface_ = nullptr;
    mordant_kit* kit_ = nullptr;
    mordant_box* box_ = nullptr;
    mordant_refined* refined_ = nullptr;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::Input in(data, size);
    if (in.flag())
        CatalogGame(in).play();
    else
        fuzz::SolidGame(in).play();
    return 0;
}
