// Tracks become straight lines between keys, the one kind of curve on which FBX's readers agree.
#include "src/tool/scene/clips.hpp"
#include "src/tool/fbx/objects.hpp"

namespace tool::fbx {
namespace {

/// A track as keys of FBX's values: vectors, Euler angles or percentages.
class Baked {
public:
    Baked(const Track& track, const Node& node) : track_(track), node_(node) {
        const std::vector<double>& times = track.times->values;
        add(times[0], converted(stored(0), euler_angles(node.trs->rotation, Eigen::Vector3d::Zero())));
        for (std::size_t key = 1; key < times.size(); ++key) {
            if (track.curve == Track::Curve::step) {
                add(std::max(times[key] - 1e-4, (times[key - 1] + times[key]) / 2),
                    Eigen::VectorXd(values.back()));
                add(times[key], converted(stored(key), values.back()));
            } else {
                follow(key);
            }
        }
    }

    std::vector<std::int64_t> ticks;
    std::vector<Eigen::VectorXd> values;

private:
    Eigen::VectorXd stored(std::size_t key) const { return key_value(track_, node_, key); }

    Eigen::VectorXd converted(const Eigen::VectorXd& value, const Eigen::VectorXd& last) const {
        if (track_.path == Track::Path::rotation) return euler_angles(Eigen::Quaterniond(value.data()), last);
        return track_.path == Track::Path::morphs ? Eigen::VectorXd(100 * value) : value;
    }

    /// At a share of the way to `key` from the one before.
    Eigen::VectorXd sample(std::size_t key, double t) const {
        return converted(value_between(track_, node_, key, t), values.back());
    }

    /// Halves a step until a straight line is within a tenth of a degree, or a thousandth of the values.
    void follow(std::size_t key) {
        constexpr double shortest = 1.0 / 256;
        for (double done = 0, step = 1; done < 1;) {
            const Eigen::VectorXd end = sample(key, done + step);
            const Eigen::VectorXd change = end - values.back();
            const bool is_turn = track_.path == Track::Path::rotation;
            const double tolerance = is_turn ? 0.1
                                             : 1e-3 * (stored(key) - stored(key - 1)).norm() *
                                                       (track_.path == Track::Path::morphs ? 100 : 1) +
                                                   1e-6;
            const auto strays = [&](double t) {
                return (sample(key, done + t * step) - values.back() - t * change).norm() > tolerance;
            };
            // Readers that turn keys back into quaternions go the short way round.
            if (step > shortest && (strays(0.25) || strays(0.5) || (is_turn && change.norm() > 90))) {
                step /= 2;
                continue;
            }
            done += step;
            add(std::lerp(track_.times->values[key - 1], track_.times->values[key], done), end);
            step = std::min(2 * step, 1 - done);
        }
    }

    void add(double seconds, const Eigen::VectorXd& value) {
        if (!ticks.empty() && ticks_of(seconds) <= ticks.back()) return;
        ticks.push_back(ticks_of(seconds));
        values.push_back(value);
    }

    const Track& track_;
    const Node& node_;
};

/// Animates a property by the components of `keys` from `first`, one for each name.
void write_curves(Objects& objects, const Baked& keys, Eigen::Index first,
                  const std::vector<std::string>& components, const std::string& name, Id layer, Id target,
                  const char* property) {
    const Object node = objects.add("AnimationCurveNode", "AnimCurveNode", name, "");
    Properties properties(node.record);
    objects.connect(node.id, layer);
    objects.connect(node.id, target, property);
    for (Eigen::Index i = first; const std::string& component : components) {
        properties.number(component, keys.values[0][i]);
        std::vector<float> values(keys.values.size());
        std::ranges::transform(keys.values, values.begin(),
                               [&](const Eigen::VectorXd& value) { return static_cast<float>(value[i]); });
        const auto [id, curve] = objects.add("AnimationCurve", "AnimCurve", "", "");
        objects.connect(id, node.id, component);
        curve.add("Default", 0.0);
        curve.add("KeyVer", 4008);
        curve.add("KeyTime", keys.ticks);
        curve.add("KeyValueFloat", values);
        constexpr std::int32_t linear = 0x6104;
        curve.add("KeyAttrFlags", std::array{linear});
        curve.add("KeyAttrDataFloat", std::array<float, 4>{});
        curve.add("KeyAttrRefCount", std::array{static_cast<std::int32_t>(values.size())});
        ++i;
    }
}

}  // namespace

std::int64_t write_clip(Objects& objects, const Scene& scene, const Clip& clip, const std::string& name,
                        const std::vector<NodeIds>& ids) {
    std::int64_t length = 0;
    for (const Track& track : clip.tracks) length = std::max(length, ticks_of(track.times->values.back()));
    const Object stack = objects.add("AnimationStack", "AnimStack", name, "");
    Properties properties(stack.record);
    for (const std::string span : {"Local", "Reference"}) {
        properties.time(span + "Start", 0);
        properties.time(span + "Stop", length);
    }
    const Id layer = objects.add("AnimationLayer", "AnimLayer", name, "").id;
    objects.connect(layer, stack.id);

    constexpr std::array<std::pair<const char*, const char*>, 3> paths{
        {{"T", "Lcl Translation"}, {"R", "Lcl Rotation"}, {"S", "Lcl Scaling"}}};
    for (const Track& track : clip.tracks) {
        const Baked keys(track, scene.nodes[track.node]);
        if (track.path != Track::Path::morphs) {
            const auto& [letter, property] = paths.at(static_cast<std::size_t>(track.path));
            write_curves(objects, keys, 0, {"d|X", "d|Y", "d|Z"}, letter, layer, ids[track.node].model,
                         property);
            continue;
        }
        for (const std::vector<Id>& channels : ids[track.node].morphs) {
            for (Eigen::Index morph = 0; const Id channel : channels)
                write_curves(objects, keys, morph++, {"d|DeformPercent"}, "DeformPercent", layer, channel,
                             "DeformPercent");
        }
    }
    return length;
}

}  // namespace tool::fbx
