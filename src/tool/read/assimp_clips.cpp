#include <algorithm>
#include <map>

#include "src/tool/read/assimp.hpp"

namespace tool {
namespace {

/// Collects keys whose times start at 0 or later and, as floats, rise.
class Keys {
public:
    Keys(std::size_t width, double ticks_per_second) : values_{width}, ticks_per_second_(ticks_per_second) {}

    template <class Row>
    void add(double ticks, const Row& row) {
        const double time = times_.rounded(std::max(ticks / ticks_per_second_, 0.0));
        if (!std::isfinite(time) ||
            !std::ranges::all_of(row, [](double value) { return std::isfinite(value); }))
            return;
        if (times_.values.empty() || time > times_.values.back()) times_.values.push_back(time);
        values_.values.resize((times_.size() - 1) * values_.width);
        values_.values.insert(values_.values.end(), row.begin(), row.end());
    }

    void add_to(Clip& clip, std::size_t node, Track::Path path) const {
        if (!times_.values.empty())
            clip.tracks.push_back({node, path, Track::Curve::linear, share(times_), share(values_)});
    }

private:
    Column times_, values_;
    double ticks_per_second_;
};

void add_channel(const aiNodeAnim& channel, std::size_t node, double rate, Clip& clip) {
    Keys translations(3, rate);
    Keys rotations(4, rate);
    Keys scales(3, rate);
    for (const aiVectorKey& key : std::span{channel.mPositionKeys, channel.mNumPositionKeys})
        translations.add(key.mTime, vector_of(key.mValue));
    Eigen::Vector4d last = Eigen::Vector4d::Zero();
    for (const aiQuatKey& key : std::span{channel.mRotationKeys, channel.mNumRotationKeys}) {
        const Eigen::Vector4d turn(key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w);
        last = turn / (turn.dot(last) < 0 ? -turn.norm() : turn.norm());
        rotations.add(key.mTime, last);
    }
    for (const aiVectorKey& key : std::span{channel.mScalingKeys, channel.mNumScalingKeys})
        scales.add(key.mTime, vector_of(key.mValue));
    translations.add_to(clip, node, Track::Path::translation);
    rotations.add_to(clip, node, Track::Path::rotation);
    scales.add_to(clip, node, Track::Path::scale);
}

double value_at(const std::map<double, double>& curve, double time) {
    const auto after = curve.lower_bound(time);
    if (after == curve.begin()) return after->second;
    const auto before = std::prev(after);
    if (after == curve.end()) return before->second;
    return std::lerp(before->second, after->second, (time - before->first) / (after->first - before->first));
}

/// A key of Assimp's sets only some of the morphs.
void add_morph_channel(const aiMeshMorphAnim& channel, std::size_t node, const Scene& scene, double rate,
                       Clip& clip) {
    const std::vector<Morph>& morphs = scene.nodes[node].morphs;
    const std::span given{channel.mKeys, channel.mNumKeys};
    std::vector<std::map<double, double>> curves(morphs.size());
    for (const aiMeshMorphKey& key : given) {
        for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
            if (key.mValues[i] < curves.size()) curves[key.mValues[i]][key.mTime] = key.mWeights[i];
        }
    }
    Keys keys(morphs.size(), rate);
    std::vector<double> weights(morphs.size());
    for (const aiMeshMorphKey& key : given) {
        for (std::size_t i = 0; i < morphs.size(); ++i)
            weights[i] = curves[i].empty() ? morphs[i].weight : value_at(curves[i], key.mTime);
        keys.add(key.mTime, weights);
    }
    keys.add_to(clip, node, Track::Path::morphs);
}

}  // namespace

void add_clips(const aiScene& source, const NodeNames& names, Scene& scene) {
    // For each of Assimp's nodes, ours that hold its morphs.
    std::multimap<std::size_t, std::size_t> morphed;
    std::set<std::size_t> named;
    for (const auto& [name, node] : names) named.insert(node);
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        if (!scene.nodes[i].morphs.empty())
            morphed.emplace(named.contains(i) ? i : scene.nodes[i].parent.value_or(i), i);
    }
    for (const aiAnimation* animation : std::span{source.mAnimations, source.mNumAnimations}) {
        Clip clip{text_of(animation->mName), {}};
        const double rate = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25;
        std::set<std::size_t> moved;
        for (const aiNodeAnim* channel : std::span{animation->mChannels, animation->mNumChannels}) {
            const auto node = names.find(text_of(channel->mNodeName));
            if (node != names.end() && moved.insert(node->second).second)
                add_channel(*channel, node->second, rate, clip);
        }
        moved.clear();
        for (const aiMeshMorphAnim* channel :
             std::span{animation->mMorphMeshChannels, animation->mNumMorphMeshChannels}) {
            // FBX's are named "node*0".
            const std::string name = text_of(channel->mName);
            const auto node = names.find(name.substr(0, name.rfind('*')));
            if (node == names.end()) scene.left_out.insert("morph animations");
            if (node == names.end() || !moved.insert(node->second).second) continue;
            for (auto [holder, end] = morphed.equal_range(node->second); holder != end; ++holder)
                add_morph_channel(*channel, holder->second, scene, rate, clip);
        }
        if (!clip.tracks.empty()) scene.clips.push_back(std::move(clip));
    }
}

}  // namespace tool
