#include "src/tool/scene/clips.hpp"

#include "src/tool/scene/transforms.hpp"
#include "src/tool/terminal.hpp"

namespace tool {
namespace {

Eigen::VectorXd value_at(const Track& track, const Node& node, double seconds) {
    const std::vector<double>& times = track.times->values;
    const auto key = static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
    if (key == 0) return key_value(track, node, 0);
    if (key == times.size() || track.curve == Track::Curve::step) return key_value(track, node, key - 1);
    return value_between(track, node, key, (seconds - times[key - 1]) / (times[key] - times[key - 1]));
}

}  // namespace

Eigen::VectorXd key_value(const Track& track, const Node& node, std::size_t key, int side) {
    const auto width = static_cast<Eigen::Index>(width_of(track, node));
    const auto row = static_cast<Eigen::Index>(key);
    const Eigen::Index at = track.curve == Track::Curve::cubic ? 3 * row + 1 + side : row;
    return Eigen::Map<const Eigen::VectorXd>(track.values->values.data() + at * width, width);
}

Eigen::VectorXd value_between(const Track& track, const Node& node, std::size_t key, double share) {
    const Eigen::VectorXd from = key_value(track, node, key - 1);
    const Eigen::VectorXd to = key_value(track, node, key);
    if (track.curve == Track::Curve::cubic) {
        const double span = track.times->values[key] - track.times->values[key - 1];
        return from + share * share * (3 - 2 * share) * (to - from) +
               span * share * (1 - share) *
                   ((1 - share) * key_value(track, node, key - 1, 1) -
                    share * key_value(track, node, key, -1));
    }
    if (track.path != Track::Path::rotation) return from + share * (to - from);
    return Eigen::Quaterniond(from.data()).slerp(share, Eigen::Quaterniond(to.data())).coeffs();
}

const Clip& find_clip(const Scene& scene, const std::string& name) {
    if (const auto named = std::ranges::find(scene.clips, name, &Clip::name); named != scene.clips.end())
        return *named;
    std::set<std::string> names;
    for (std::size_t number = 0; number < scene.clips.size(); ++number) {
        const Clip& clip = scene.clips[number];
        if (name == std::to_string(number)) return clip;
        names.insert(clip.name.empty() ? std::to_string(number) : clip.name);
    }
    throw std::runtime_error("--clip: no clip is named \"" + name + "\"; the model has " +
                             (names.empty() ? "none" : listed(names)));
}

void play_clip(const Clip& clip, double seconds, std::vector<Node>& nodes) {
    double length = 0;
    for (const Track& track : clip.tracks) length = std::max(length, track.times->values.back());
    for (const Track& track : clip.tracks) {
        Node& node = nodes[track.node];
        const Eigen::VectorXd value = value_at(track, node, length == 0 ? 0 : std::fmod(seconds, length));
        if (track.path == Track::Path::morphs) {
            for (Eigen::Index i = 0; Morph & morph : node.morphs) morph.weight = value[i++];
            continue;
        }
        Trs trs = node.trs.value_or(Trs{});
        if (track.path == Track::Path::rotation)
            trs.rotation = Eigen::Quaterniond(value.data()).normalized();
        else
            (track.path == Track::Path::scale ? trs.scale : trs.translation) = Eigen::Vector3d(value.data());
        node.trs = trs;
        node.transform = matrix_of(trs);
    }
}

}  // namespace tool
