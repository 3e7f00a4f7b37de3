// Assimp reads a binary STL that is all there. Text is read here, since Assimp does not round decimals to the
// nearest float.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "src/tool/files/text.hpp"
#include "src/tool/read/readers.hpp"

namespace tool {
namespace {

/// Whether the last solid is closed, in any of the ways that writers spell it, and no other has begun.
bool has_ending(const std::string& text) {
    const std::string lower = in_lower_case(text);
    const std::size_t end = std::max(lower.rfind("endsolid") + 1, lower.rfind("end solid") + 1);
    if (end == 0) return false;
    std::string_view rest = std::string_view(lower).substr(end);
    take_line(rest);
    rest = trimmed(rest);
    return rest.empty() || !(rest.starts_with("solid") || std::string_view("solid").starts_with(rest));
}

/// Each solid becomes a node, named by the first word after "solid".
class TextStl {
public:
    TextStl(std::string_view words, std::string stem) : rest_(words), stem_(std::move(stem)) {}

    Scene read() && {
        scene_.materials.push_back({.name = "DefaultMaterial", .is_implied = true});
        std::string last;
        for (std::string_view given; !(given = take_word(rest_)).empty();) {
            std::string word = in_lower_case(std::string(given));
            if (last == "solid" && word != "facet" && !is_in_facet_) name_ = as_utf8(given);
            if (word == "facet") start_facet();
            if (word == "normal" && is_in_facet_) normal_ = take_vector();
            if (word == "vertex" && is_in_facet_) add_corner();
            if (word == "endfacet") end_facet();
            if (word == "endsolid" || word == "solid") end_solid();
            last = std::move(word);
        }
        end_solid();
        return std::move(scene_);
    }

private:
    [[noreturn]] void fail(const std::string& reason) const {
        throw std::runtime_error("facet " + std::to_string(facets_) + " " + reason);
    }

    std::array<float, 3> take_vector() {
        std::array<float, 3> vector{};
        for (float& value : vector) {
            const std::string_view word = take_word(rest_);
            // Windows programs write 1.#QNAN or -1.#IND for the normal of a facet with no area.
            const std::optional<float> number =
                word.find(".#") == std::string_view::npos ? decimal_in<float>(word) : NAN;
            if (!number) fail(has_no_number(word));
            value = *number;
        }
        return vector;
    }

    void start_facet() {
        end_facet();
        is_in_facet_ = true;
        normal_ = {};
    }

    void add_corner() {
        const std::array position = take_vector();
        positions_.values.insert(positions_.values.end(), position.begin(), position.end());
        normals_.values.insert(normals_.values.end(), normal_.begin(), normal_.end());
        ++corners_;
    }

    void end_facet() {
        if (corners_ != 0 && corners_ != 3) fail("has " + std::to_string(corners_) + " corners, not 3");
        facets_ += std::exchange(corners_, 0) / 3;
        is_in_facet_ = false;
    }

    void end_solid() {
        end_facet();
        const std::string name = std::exchange(name_, {});
        if (positions_.values.empty()) return;
        Indices indices = ascending(positions_.size());
        Vertices vertices = welded({{{Role::position, share(std::exchange(positions_, {3}))},
                                     {Role::normal, share(std::exchange(normals_, {3}))}}},
                                   indices);
        scene_.parts.emplace_back(Part{name, scene_.nodes.size()})
            .set_geometry(std::move(vertices), std::move(indices));
        scene_.nodes.push_back({name.empty() ? stem_ : name});
    }

    std::string_view rest_;
    std::string stem_, name_;
    Scene scene_;
    Column positions_{3}, normals_{3};
    std::array<float, 3> normal_{};
    std::size_t facets_ = 0, corners_ = 0;
    bool is_in_facet_ = false;
};

}  // namespace

Scene read_stl(const std::string& bytes, const std::filesystem::path& path, Sources& sources) {
    constexpr std::size_t header = 84;
    std::uint32_t faces = 0;
    if (bytes.size() >= header) std::memcpy(&faces, &bytes[header - sizeof faces], sizeof faces);
    const std::uint64_t binary_size = header + std::uint64_t{50} * faces;
    if (bytes.size() == binary_size) return read_by_assimp(bytes, path, sources);

    std::string text = unmarked(bytes);
    if (trimmed(text).starts_with("solid") && text.find('\0') >= header) {
        if (!has_ending(text)) throw std::runtime_error("it is cut short: it does not end with \"endsolid\"");
        std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
        return TextStl(text, as_utf8(path.stem().string())).read();
    }
    if (bytes.size() < header) throw std::runtime_error("it is cut short, or is not STL");
    throw std::runtime_error(std::string(bytes.size() < binary_size ? "it is cut short" : "it is too long") +
                             ", or is not STL: its header promises " + std::to_string(faces) + " faces");
}

}  // namespace tool
