#include "carving.hpp"

#include "threads.hpp"

namespace extension {
namespace {

/// As edit.gd numbers them.
enum class Kind : std::uint8_t { carve, heal, shatter, slice };

/// The largest that a float holds exactly stands for any that is no count, and is then refused.
std::uint32_t to_count(double number) {
    return number >= 0 && number < 1U << 24U ? static_cast<std::uint32_t>(number) : 1U << 24U;
}

mordant_brush read_brush(std::span<const float> numbers) {
    require(numbers.size() == 18, "a brush has 18 numbers");
    auto brush = sized<mordant_brush>();
    brush.shape = to_count(numbers[0]);
    std::copy_n(&numbers[1], 3, brush.from);
    std::copy_n(&numbers[4], 3, brush.to);
    std::copy_n(&numbers[7], 3, brush.size);
    std::copy_n(&numbers[10], 4, brush.rotation);
    brush.radius = numbers[14];
    brush.strength = numbers[15];
    brush.roughness = numbers[16];
    return brush;
}

mordant_blade read_blade(std::span<const float> numbers) {
    require(numbers.size() == 8, "a blade has 8 numbers");
    auto blade = sized<mordant_blade>();
    std::copy_n(numbers.data(), 3, blade.point);
    std::copy_n(&numbers[3], 3, blade.normal);
    blade.radius = numbers[6];
    blade.max_hardness = numbers[7];
    return blade;
}

}  // namespace

const Class& Carving::description() {
    static const Class own = describe<Carving>(
        "MordantCarving",
        "The damage of one [MordantSolid], or a piece of it. A pose has a [Transform3D] for each joint, or "
        "none at rest.",
        {method("create", &Carving::create, {"solid", "is_loose"}, "Starts whole."),
         method("load", &Carving::load, {"solid", "bytes", "adapts"}, "Starts as [method save] found it."),
         method("take_piece", &Carving::take_piece, {"parent", "index"},
                "Starts as a piece of another's last update."),
         method("save", &Carving::save, {}, "Returns a snapshot."),
         method("edit", &Carving::edit, {"kind", "numbers", "pose"},
                "Uses a brush or a blade. In a pose, returns bytes for [method apply]."),
         method("apply", &Carving::apply, {"bytes"}, "Repeats an edit that was made in a pose."),
         method("set_progress", &Carving::set_progress, {"progress"},
                "Sets the share that the pattern takes."),
         method("set_pattern", &Carving::set_pattern, {"numbers"},
                "Changes the pattern, while the progress is 0."),
         method("update", &Carving::update, {"crumb_volume", "max_embers", "pose"},
                "Carries the edits out. Returns the debris and the embers."),
         method("take_meshes", &Carving::take_meshes, {"is_tight"},
                "Returns what has changed in each object's mesh."),
         method("take_tiles", &Carving::take_tiles, {"with_colliders"},
                "Returns where it has changed, and the colliders there."),
         method("get_rigid_shape", &Carving::get_rigid_shape, {"pose"},
                "Returns its mass and its convex hulls."),
         method("get_state", &Carving::get_state, {},
                "Returns its volume, progress and hash, and whether it is collapsing."),
         method("find", &Carving::find, {"from", "to", "pose"},
                "Returns the first hit on a segment, or with no end the nearest place.")});
    return own;
}

mordant_carving* Carving::handle() const {
    require(handle_ != nullptr, "the carving has not been made");
    return handle_.get();
}

void Carving::adopt(std::shared_ptr<const Model> model, mordant_carving* made) {
    drawings_.clear();
    changed_.clear();
    tiles_ = {};
    handle_.reset(made);
    model_ = std::move(model);
    // Its first update says what it has. But that would take a collapse a step ahead of the peers'.
    if (mordant_carving_is_collapsing(made) != 0) {
        changed_.insert(model_->owners.begin(), model_->owners.end());
        return;
    }
    check(mordant_carving_update, made, nullptr, nullptr);
    note_changed_objects();
}

void Carving::note_changed_objects() {
    const std::uint32_t* submeshes = nullptr;
    const std::size_t count = mordant_carving_changed_submeshes(handle(), &submeshes);
    for (const std::uint32_t submesh : std::span{submeshes, count}) changed_.insert(model_->owners[submesh]);
}

Value Carving::create(const Value& solid, const Value& is_loose) {
    std::shared_ptr<const Model> model = Solid::model_of(solid);
    const mordant_carving_options options{sizeof options, 0, 0, is_loose.count()};
    mordant_carving* made = nullptr;
    check(mordant_carving_create, model->solid.get(), nullptr, &options, &resources(), &made);
    adopt(std::move(model), made);
    return {};
}

Value Carving::load(const Value& solid, const Value& bytes, const Value& adapts) {
    std::shared_ptr<const Model> model = Solid::model_of(solid);
    const std::span file = bytes.bytes();
    mordant_carving* made = nullptr;
    check(adapts.flag() ? mordant_carving_adapt : mordant_carving_load, model->solid.get(), file.data(),
          file.size(), &resources(), &made);
    adopt(std::move(model), made);
    return {};
}

Value Carving::take_piece(const Value& parent, const Value& index) {
    const Carving& from = *static_cast<const Carving*>(instance_of(description(), parent));
    mordant_carving* made = nullptr;
    check(mordant_carving_from_debris, from.handle(), index.count(), &made);
    adopt(from.model_, made);
    return {};
}

Value Carving::save() {
    std::size_t size = 0;
    check(mordant_carving_save, handle(), nullptr, std::size_t{0}, &size);
    Bytes file(size);
    check(mordant_carving_save, handle(), file.data(), file.size(), &size);
    return std::span<const std::byte>{file};
}

Value Carving::edit(const Value& kind, const Value& numbers, const Value& matrices) {
    mordant_carving* own = handle();
    const Pose pose(*model_, matrices);
    const std::span values = numbers.floats();
    mordant_edit made{};
    const auto use = [&](auto at_rest, auto posed, auto... arguments) {
        pose.get() == nullptr ? check(at_rest, own, arguments...)
                              : check(posed, own, arguments..., pose.get(), &made);
    };
    const auto is = [&](Kind which) { return kind.count() == static_cast<std::uint32_t>(which); };
    if (is(Kind::slice)) {
        const mordant_blade blade = read_blade(values);
        use(mordant_carving_slice, mordant_carving_slice_posed, &blade);
    } else if (const mordant_brush brush = read_brush(values); is(Kind::shatter)) {
        use(mordant_carving_shatter, mordant_carving_shatter_posed, &brush, to_count(values.back()));
    } else if (is(Kind::heal)) {
        use(mordant_carving_heal, mordant_carving_heal_posed, &brush);
    } else {
        use(mordant_carving_carve, mordant_carving_carve_posed, &brush);
    }
    return made.size == 0 ? Value{} : std::span{static_cast<const std::byte*>(made.bytes), made.size};
}

Value Carving::apply(const Value& bytes) {
    const std::span edit = bytes.bytes();
    check(mordant_carving_apply, handle(), edit.data(), edit.size());
    return {};
}

Value Carving::set_progress(const Value& progress) {
    check(mordant_carving_set_progress, handle(), progress.number());
    return {};
}

Value Carving::set_pattern(const Value& numbers) {
    const std::span values = numbers.doubles();
    require(values.size() >= 8 && values.size() % 3 == 2, "a pattern has 8 numbers, and 3 for each source");
    const auto narrow = [](double value) { return static_cast<float>(value); };
    std::vector<mordant_source> sources((values.size() - 8) / 3, sized<mordant_source>());
    for (std::size_t i = 0; i < sources.size(); ++i)
        std::ranges::transform(values.subspan(8 + 3 * i, 3), sources[i].origin, narrow);
    auto pattern = sized<mordant_pattern>();
    pattern.seed = values[0];
    pattern.noise_scale = values[1];
    pattern.octaves = to_count(values[2]);
    std::ranges::transform(values.subspan(3, 3), pattern.bias, narrow);
    pattern.spread = values[6];
    pattern.sources = sources.data();
    pattern.source_count = sources.size();
    check(mordant_carving_set_pattern, handle(), &pattern, values[7] != 0 ? 1U : 0U);
    return {};
}

Value Carving::update(const Value& crumb_volume, const Value& max_embers, const Value& matrices) {
    mordant_carving* own = handle();
    const Pose pose(*model_, matrices);
    const mordant_update_options options{sizeof options, crumb_volume.number(), max_embers.count(), 0};
    auto done = sized<mordant_update>();
    check(mordant_carving_update_posed, own, &options, pose.get(), &done);
    tiles_.note({done.tiles, done.tile_count});
    note_changed_objects();

    std::vector<Value> debris;
    for (std::uint32_t i = 0; i < done.debris_count; ++i) {
        auto piece = sized<mordant_debris>();
        check(mordant_carving_debris, own, i, &piece, nullptr);
        debris.push_back(Value::dictionary({{"volume", piece.volume},
                                            {"centre", point_at(piece.centre)},
                                            {"is_crumb", piece.hull_count == 0}}));
    }
    std::vector<Point> embers(done.embers.count);
    if (!embers.empty())
        check(mordant_vertices_write_posed, &done.embers, pose.get(), embers[0].data(), embers.size());
    return Value::dictionary({{"debris", debris}, {"embers", std::span<const Point>{embers}}});
}

Value Carving::take_meshes(const Value& is_tight) {
    mordant_carving* own = handle();
    Value changes = Value::dictionary({});
    const auto is_whole = [own](std::uint32_t submesh) {
        return mordant_carving_draws_source_submesh(own, submesh) != 0;
    };
    for (const std::uint32_t number : std::exchange(changed_, {})) {
        const Object& object = model_->objects[number];
        changes.set(
            number,
            std::ranges::all_of(object.submeshes, is_whole)
                ? Value::dictionary({})
                : drawings_.try_emplace(number, *model_, object).first->second.follow(own, is_tight.flag()));
    }
    return changes;
}

Value Carving::take_tiles(const Value& with_colliders) {
    return tiles_.take(handle(), with_colliders.flag());
}

Value Carving::get_rigid_shape(const Value& matrices) {
    const mordant_carving* own = handle();
    return rigid_shape(own, {*model_, matrices});
}

Value Carving::get_state() {
    const mordant_carving* own = handle();
    return Value::dictionary({{"volume", mordant_carving_volume(own)},
                              {"progress", mordant_carving_progress(own)},
                              {"hash", static_cast<std::int64_t>(mordant_carving_hash(own))},
                              {"is_collapsing", mordant_carving_is_collapsing(own) != 0}});
}

Value Carving::find(const Value& from, const Value& to, const Value& matrices) {
    const mordant_carving* own = handle();
    const Pose pose(*model_, matrices);
    const Point start = from.point();
    auto hit = sized<mordant_solid_hit>();
    if (to.is_nil()) {
        check(mordant_carving_nearest, own, start.data(), pose.get(), &hit);
    } else {
        Point way = to.point();
        std::ranges::transform(way, start, way.begin(), std::minus{});
        check(mordant_carving_raycast, own, start.data(), way.data(), std::hypot(way[0], way[1], way[2]),
              pose.get(), &hit);
    }
    if (hit.is_hit == 0) return Value::dictionary({});
    return Value::dictionary({{"rest", point_at(hit.position)},
                              {"normal", point_at(hit.normal)},
                              {"distance", double{hit.distance}}});
}

}  // namespace extension
