#include "src/tool/gltf/prune.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <span>

namespace tool::gltf {
namespace {

using Path = std::vector<std::string_view>;

struct Kind {
    std::string name;
    std::vector<Path> references;  // A star stands for every element or member.
};

/// Each kind refers only to later ones.
const std::array<Kind, 3>& kinds() {
    static const std::array<Kind, 3> all{
        Kind{"meshes", {{"nodes", "*", "mesh"}}},
        Kind{"accessors",
             {{"meshes", "*", "primitives", "*", "indices"},
              {"meshes", "*", "primitives", "*", "attributes", "*"},
              {"meshes", "*", "primitives", "*", "targets", "*", "*"},
              {"nodes", "*", "extensions", "EXT_mesh_gpu_instancing", "attributes", "*"},
              {"skins", "*", "inverseBindMatrices"},
              {"animations", "*", "samplers", "*", "input"},
              {"animations", "*", "samplers", "*", "output"}}},
        Kind{"bufferViews",
             {{"accessors", "*", "bufferView"},
              {"accessors", "*", "sparse", "*", "bufferView"},
              {"images", "*", "bufferView"},
              {"meshes", "*", "primitives", "*", "extensions", "KHR_draco_mesh_compression", "bufferView"}}}};
    return all;
}

void for_each_reference(Document& document, const Kind& kind, const std::function<void(Json&)>& visit) {
    for (const Path& path : kind.references) {
        std::vector<Json*> level{&document.root};
        for (const std::string_view step : path) {
            std::vector<Json*> next;
            for (Json* value : level) {
                if (step != "*" && value->contains(step)) next.push_back(&(*value)[step]);
                if (step != "*" || !value->is_structured()) continue;
                for (Json& child : *value) next.push_back(&child);
            }
            level = std::move(next);
        }
        for (Json* index : level) visit(*index);
    }
}

std::vector<bool> used_of(Document& document, const Kind& kind) {
    std::vector<bool> is_used(member(document.root, kind.name).size());
    for_each_reference(document, kind,
                       [&](Json& index) { is_used[document.index_in(kind.name, index)] = true; });
    return is_used;
}

bool holds_no_hidden_index(std::string_view name) {
    constexpr std::array known{"KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_",
                               "KHR_draco_",     "EXT_meshopt_", "KHR_meshopt_", "EXT_mesh_gpu_instancing"};
    return std::ranges::any_of(known, [&](const char* start) { return name.starts_with(start); });
}

/// The whole numbers in unknown extensions, and the meshes that JSON pointers there name.
std::set<std::size_t> possible_indices(const Json& root) {
    std::set<std::size_t> found;
    std::vector<std::pair<const Json*, bool>> pending{{&root, false}};
    while (!pending.empty()) {
        const auto [value, is_unknown] = pending.back();
        pending.pop_back();
        if (is_unknown && value->is_number_unsigned()) found.insert(value->get<std::size_t>());
        if (is_unknown && value->is_string() && value->get_ref<const std::string&>().starts_with("/meshes/"))
            found.insert(std::strtoull(&value->get_ref<const std::string&>()[8], nullptr, 10));
        if (!value->is_structured()) continue;
        for (const Json& child : *value) pending.emplace_back(&child, is_unknown);
        for (const auto& [name, settings] : member(*value, "extensions").items()) {
            if (!is_unknown && !holds_no_hidden_index(name)) pending.emplace_back(&settings, true);
        }
    }
    return found;
}

}  // namespace

Pruner::Pruner(Document& document) {
    const std::set<std::size_t> possible = possible_indices(document.root);
    for (std::size_t k = 0; k < kinds().size(); ++k) {
        std::vector<bool>& stays = stays_[k] = used_of(document, kinds()[k]);
        stays.flip();
        const auto past = possible.lower_bound(stays.size());
        if (past != possible.begin()) std::fill_n(stays.begin(), *std::prev(past) + 1, true);
    }
}

void Pruner::prune(Document& document) const {
    for (std::size_t k = 0; k < kinds().size(); ++k) {
        const Kind& kind = kinds()[k];
        const std::vector<bool> is_used = used_of(document, kind);
        std::vector<std::size_t> places(is_used.size());
        Json kept = Json::array();
        for (std::size_t i = 0; i < is_used.size(); ++i) {
            places[i] = kept.size();
            if (is_used[i] || (i < stays_[k].size() && stays_[k][i]))
                kept.push_back(std::move(document.root[kind.name][i]));
        }
        document.root[kind.name] = std::move(kept);
        for_each_reference(document, kind, [&](Json& index) { index = places[number(index)]; });
    }
}

}  // namespace tool::gltf
