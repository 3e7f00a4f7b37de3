// The C calls of solids and carvings, in any order.
#pragma once

#include "tests/fuzz/c_caller.hpp"

namespace fuzz {

class SolidGame : Caller {
public:
    explicit SolidGame(Input& in) : Caller(in) {}
    SolidGame(const SolidGame&) = delete;
    SolidGame& operator=(const SolidGame&) = delete;

    ~SolidGame() {
        mordant_solid_release(solid_);
        mordant_carving_destroy(carving_);
        mordant_carved_mesh_destroy(carved_);
    }

    /// It starts with a carving, unless the input says otherwise, so that most calls get past their checks.
    void play() {
        build();
        create();
        play_turns(*this, std::array{&SolidGame::edit, &SolidGame::update, &SolidGame::draw, &SolidGame::ask,
                                     &SolidGame::remake});
    }

private:
    template <class Struct>
    Struct sized() {
        Struct value{};
        value.struct_size = size_of<Struct>();
        return value;
    }

    /// At one cell first, which says what cell keeps the lattice small.
    mordant_status build() {
        const std::uint32_t kept = in_.below(3);
        const mordant_part_choice choice{in_.below(8), in_.mostly(in_.below(3))};
        const std::uint32_t anchor = in_.below(8);
        const std::array box{-9.0F, -9.0F, in_.single(), 9.0F, in_.single(), 9.0F};
        const mordant_matter matter{size_of<mordant_matter>(), in_.mostly(in_.below(3)), choice.face,
                                    1 + in_.share(),           1 + in_.share(),          1 + in_.number()};
        mordant_solid_options options{size_of<mordant_solid_options>(),
                                      1e300,
                                      or_null(&kept),
                                      in_.below(4) / 3,
                                      or_null(&choice),
                                      in_.below(4) / 3,
                                      or_null(&anchor),
                                      in_.below(2),
                                      in_.below(4) == 3 ? box.data() : nullptr,
                                      0,
                                      or_null(&matter),
                                      in_.below(2),
                                      or_null(&matter),
                                      in_.below(4) / 3,
                                      {0, in_.number(), 0}};
        has_had_matter_ =
            has_had_matter_ || options.matter_count + options.part_matter_count != 0 || options.down[1] != 0;
        const auto build_into = [&](mordant_solid** out) {
            return mordant_solid_build(or_null(&own_.mesh), &options, &hooks_, or_null(out), &error_);
        };
        if (const mordant_status status = replace(solid_, mordant_solid_release, build_into);
            status != MORDANT_OK)
            return status;
        options.cell = mordant_solid_cell(solid_) / (1 + in_.below(12));
        return replace(solid_, mordant_solid_release, build_into);
    }

    mordant_status create() {
        const mordant_source from = source();
        const mordant_pattern pattern = pattern_from(from);
        const mordant_carving_options options{size_of<mordant_carving_options>(), in_.below(2), 0,
                                              in_.below(2)};
        return replace(carving_, mordant_carving_destroy, [&](auto out) {
            return mordant_carving_create(solid_, or_null(&pattern), or_null(&options), &hooks_, out,
                                          &error_);
        });
    }

    mordant_status remake() {
        if (in_.below(4) == 3) return in_.flag() ? build() : create();
        if (in_.below(4) == 3)
            return replace(carving_, mordant_carving_destroy, [&](auto out) {
                return mordant_carving_from_debris(carving_, in_.below(2), out, &error_);
            });
        std::size_t size = 0;
        mordant_status status = mordant_carving_save(carving_, nullptr, 0, or_null(&size), &error_);
        if (status == MORDANT_OK && in_.flag()) status = edit();
        std::vector<std::byte> file(in_.rarely() ? 1 : size + 1 + in_.below(200));
        if (status == MORDANT_OK)
            status = mordant_carving_save(carving_, file.data(), file.size(), &size, &error_);
        if (status != MORDANT_OK) return status;
        const std::uint64_t hash = mordant_carving_hash(carving_);
        const bool adapts = in_.flag();
        const bool may_differ = (adapts || has_had_matter_) && mordant_carving_solid(carving_) != solid_;
        status = replace(carving_, mordant_carving_destroy, [&](auto out) {
            return (adapts ? mordant_carving_adapt : mordant_carving_load)(solid_, or_null(file.data()), size,
                                                                           &hooks_, out, &error_);
        });
        require(may_differ || mordant_carving_hash(carving_) == hash);
        return status;
    }

    mordant_status cut(std::uint32_t kind) {
        const std::array chosen{in_.below(2), in_.below(4)};
        const mordant_only only{or_null(chosen.data()), in_.below(8) / 3, chosen.data(), in_.below(4) / 3};
        const mordant_plane plane{{in_.single(), in_.single(), in_.single()},
                                  {in_.single(), 1, in_.single()}};
        const mordant_brush brush{size_of<mordant_brush>(),
                                  {in_.single(), in_.single(), in_.single()},
                                  {in_.single(), in_.single(), in_.single()},
                                  in_.single(),
                                  1 - in_.single() / 10,
                                  in_.single() / 10,
                                  0,
                                  only,
                                  or_null(&plane),
                                  1,
                                  in_.mostly(in_.below(4)),
                                  {in_.single(), 2, 3},
                                  {in_.single(), 0, 0, in_.single()}};
        const mordant_blade blade{size_of<mordant_blade>(),
                                  only,
                                  {plane.point[0], plane.point[1], plane.point[2]},
                                  {plane.normal[0], 1, plane.normal[2]},
                                  brush.radius,
                                  brush.roughness};
        const std::uint32_t shards = in_.mostly(1 + in_.below(4));
        const mordant_solid_pose* posed = pose();
        if (posed == nullptr) {
            if (kind == 3) return mordant_carving_slice(carving_, or_null(&blade), &error_);
            if (kind == 4) return mordant_carving_shatter(carving_, or_null(&brush), shards, &error_);
            return (kind == 1 ? mordant_carving_carve : mordant_carving_heal)(carving_, or_null(&brush),
                                                                              &error_);
        }
        mordant_edit sent{};
        if (kind == 3)
            return mordant_carving_slice_posed(carving_, or_null(&blade), posed, or_null(&sent), &error_);
        if (kind == 4)
            return mordant_carving_shatter_posed(carving_, or_null(&brush), shards, posed, or_null(&sent),
                                                 &error_);
        const mordant_status status = (kind == 1 ? mordant_carving_carve_posed : mordant_carving_heal_posed)(
            carving_, or_null(&brush), posed, or_null(&sent), &error_);
        if (status == MORDANT_OK) mordant_carving_apply(carving_, sent.bytes, sent.size, nullptr);
        return status;
    }

    mordant_status edit() {
        const std::uint32_t kind = in_.below(5);
        const std::uint64_t hash = mordant_carving_hash(carving_);
        const mordant_status status =
            kind == 0 ? mordant_carving_set_progress(carving_, in_.share(), &error_) : cut(kind);
        require(status == MORDANT_OK || mordant_carving_hash(carving_) == hash);
        return status;
    }

    mordant_status weigh() {
        mordant_hulls* hulls = nullptr;
        auto shape = sized<mordant_rigid_shape>();
        const mordant_status status =
            in_.flag()
                ? mordant_carving_debris_shape(carving_, in_.below(2), or_null(&hulls), or_null(&shape),
                                               &error_)
                : mordant_carving_rigid_shape(carving_, pose(), or_null(&hulls), or_null(&shape), &error_);
        for (std::size_t i = 0; i <= shape.hull_count; ++i)
            require((mordant_hulls_points(hulls, i, nullptr) != 0) == (i < shape.hull_count));
        mordant_hulls_destroy(hulls);
        return status;
    }

    mordant_status update() {
        const mordant_update_options options{size_of<mordant_update_options>(), in_.share(), in_.below(9), 0};
        auto made = sized<mordant_update>();
        const mordant_status status =
            mordant_carving_update_posed(carving_, or_null(&options), pose(), or_null(&made), &error_);
        if (status != MORDANT_OK) return status;
        for (const std::uint32_t tile : std::span{made.tiles, made.tile_count})
            require(tile < mordant_solid_tile_count(mordant_carving_solid(carving_)));
        return in_.flag() ? write(made.embers) : status;
    }

    mordant_status draw_group() {
        const std::array group{in_.below(2), in_.below(4)};
        auto batch = sized<mordant_batch>();
        const mordant_status status = mordant_carving_batch_group(carving_, or_null(group.data()),
                                                                  in_.below(3), or_null(&batch), &error_);
        for (const std::uint32_t index : std::span{batch.indices, batch.index_count})
            require(index < batch.vertex_count);
        if (status == MORDANT_OK && in_.flag()) update();
        error_.message[0] = '\0';  // The rest is tried whether or not those failed.
        const std::uint32_t placement = in_.below(4);
        const auto channel = sized<mordant_channel>();
        std::vector<std::byte> bytes(std::size_t{12} * mordant_carving_placed_size(carving_, placement));
        return mordant_carving_write_placed(carving_, placement, or_null(&channel), 1, bytes.data(),
                                            bytes.size(), 12, &error_);
    }

    mordant_status collide() {
        mordant_collider* collider = nullptr;
        auto shape = sized<mordant_mesh>();
        const mordant_status status =
            mordant_carving_collider(carving_, in_.below(5), or_null(&collider), or_null(&shape), &error_);
        for (const std::uint32_t index :
             std::span{static_cast<const std::uint32_t*>(shape.indices), shape.index_count})
            require(index < shape.positions.count);
        mordant_collider_destroy(collider);
        return status;
    }

    mordant_status draw() {
        auto tile = sized<mordant_tile>();
        auto piece = sized<mordant_debris>();
        auto batch = sized<mordant_batch>();
        mordant_status status = MORDANT_OK;
        switch (in_.below(8)) {
            case 7:
                return weigh();
            case 4:
                return draw_group();
            case 5:
                return collide();
            case 6:
                return mordant_solid_prepare(solid_, nullptr, &error_);
            case 0:
                status = mordant_carving_tile(carving_, in_.below(5), or_null(&tile), &error_);
                break;
            case 1:
                status =
                    mordant_carving_debris(carving_, in_.below(2), or_null(&piece), or_null(&tile), &error_);
                break;
            case 2:
                status = replace(carved_, mordant_carved_mesh_destroy, [&](auto out) {
                    return mordant_carving_to_mesh(carving_, out, or_null(&tile), &error_);
                });
                break;
            default:
                status = mordant_carving_batch(carving_, or_null(&batch), &error_);
                for (const std::uint32_t index : std::span{batch.indices, batch.index_count})
                    require(index < batch.vertex_count);
                return status;
        }
        for (const std::uint32_t index : std::span{tile.indices, tile.index_count})
            require(index < tile.vertices.count);
        return status == MORDANT_OK ? write(tile.vertices) : status;
    }

    /// What it returns lasts until its next call.
    const mordant_solid_pose* pose() {
        const std::size_t count = in_.below(30);
        const std::uint32_t influences = in_.below(10);
        weights_ = std::vector(count * (influences == 0 ? 4 : influences), in_.single());
        joints_ = std::vector(weights_.size(), static_cast<std::uint16_t>(in_.below(3)));
        skin_ = {size_of<mordant_skin>(),
                 or_null(joints_.data()),
                 weights_.data(),
                 count,
                 influences,
                 in_.below(3)};
        pose_ = {size_of<mordant_solid_pose>(), or_null(&skin_), in_.below(2), matrices_[0].data(),
                 in_.below(3)};
        return in_.flag() ? &pose_ : nullptr;
    }

    mordant_status write(const mordant_vertices& vertices) {
        const mordant_solid_pose* posed = pose();
        if (in_.flag()) {
            std::vector<Eigen::Vector3f> points(vertices.count / (in_.rarely() ? 2 : 1));
            return mordant_vertices_write_posed(
                or_null(&vertices), posed, reinterpret_cast<float*>(points.data()), points.size(), &error_);
        }
        const std::size_t source_count = in_.below(30);
        const std::vector source(4 * source_count, in_.single());
        const mordant_channel channel{size_of<mordant_channel>(),
                                      in_.mostly(in_.below(9)),
                                      in_.below(5),
                                      in_.mostly(std::size_t{4} * in_.below(4)),
                                      {source.data(), source_count, 16},
                                      nullptr,
                                      0,
                                      &skin_,
                                      posed != nullptr ? 1U : 0U,
                                      in_.mostly(std::size_t{32}),
                                      {0, 0, in_.single(), 1},
                                      in_.number()};
        const std::size_t stride = in_.rarely() ? in_.below(48) : 48;
        std::vector<std::byte> bytes(vertices.count * stride / (in_.rarely() ? 2 : 1));
        return mordant_vertices_write(&vertices, or_null(&channel), 1, bytes.data(), bytes.size(), stride,
                                      &error_);
    }

    mordant_status ask() {
        const Eigen::Vector3f point = in_.point();
        auto hit = sized<mordant_solid_hit>();
        auto part = sized<mordant_part>();
        mordant_carving_contains(carving_, or_null(point.data()));
        require(mordant_carving_strain_at(carving_, or_null(point.data())) <=
                mordant_carving_greatest_strain(carving_, nullptr));
        require(!std::isnan(mordant_carving_volume(carving_)) && mordant_carving_progress(carving_) <= 1);
        switch (in_.below(3)) {
            case 0:
                return mordant_carving_raycast(carving_, or_null(point.data()), in_.point().data(),
                                               in_.single(), pose(), or_null(&hit), &error_);
            case 1:
                return mordant_carving_nearest(carving_, or_null(point.data()), pose(), or_null(&hit),
                                               &error_);
            default:
                return mordant_solid_part(solid_, mordant_solid_part_of(solid_, in_.below(50)),
                                          or_null(&part), &error_);
        }
    }

    bool has_had_matter_ = false;  // It is in the hash, and not in a snapshot.
    mordant_solid* solid_ = nullptr;
    mordant_carving* carving_ = nullptr;
    mordant_carved_mesh* carved_ = nullptr;
    std::vector<std::uint16_t> joints_;
    std::vector<float> weights_;
    std::array<mordant::Transform, 2> matrices_{mordant::Transform::Identity(),
                                                mordant::Transform::Identity()};
    mordant_skin skin_{};
    mordant_solid_pose pose_{};
};

}  // namespace fuzz
