#include "src/tool/read/obj_file.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>
#include <istream>

#include "src/tool/files/text.hpp"

namespace tool {
namespace {

/// Hands tinyobjloader one statement at a time, and takes its callbacks.
class ObjParser : private std::streambuf {
public:
    explicit ObjParser(std::string_view text) : rest_(text) {}

    ObjFile parse() && {
        tinyobj::callback_t callbacks;
        callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
            of(self).add_face({corners, static_cast<std::size_t>(count)});
        };
        callbacks.usemtl_cb = [](void* self, const char* name, int /*id*/) {
            of(self).rename(&ObjFile::Run::material, name);
        };
        callbacks.object_cb = [](void* self, const char* name) {
            of(self).rename(&ObjFile::Run::group, "");
            of(self).rename(&ObjFile::Run::object, name);
        };
        callbacks.group_cb = [](void* self, const char** words, int count) {
            std::string name;
            for (int i = 0; i < count; ++i) name.append(" ").append(words[i]);
            of(self).rename(&ObjFile::Run::group, name);
        };
        std::istream stream(this);
        stream.exceptions(std::ios::badbit);
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
        return std::move(file_);
    }

private:
    static ObjParser& of(void* self) { return *static_cast<ObjParser*>(self); }

    [[noreturn]] void fail(const std::string& reason) const {
        throw std::runtime_error((trimmed(rest_).empty() ? "it may be cut short: line " : "line ") +
                                 std::to_string(line_number_) + " " + reason);
    }

    int_type underflow() override {
        do {
            if (rest_.empty()) return traits_type::eof();
            take_statement();
        } while (!prepare_statement());
        statement_ += '\n';
        setg(statement_.data(), statement_.data(), statement_.data() + statement_.size());
        return traits_type::to_int_type(statement_.front());
    }

    /// A backslash continues a line.
    void take_statement() {
        statement_.clear();
        do {
            if (!statement_.empty()) statement_.back() = ' ';
            statement_ += trimmed(take_line(rest_));
            ++line_number_;
        } while (statement_.ends_with('\\') && !statement_.starts_with('#'));
        if (statement_.find('\0') != std::string::npos) fail("is not text");
    }

    /// Returns whether it is for tinyobjloader, whose callbacks know no lines or points, and no file name
    /// with a space.
    bool prepare_statement() {
        std::string_view rest = statement_;
        const std::string keyword(take_word(rest));
        if (keyword == "mtllib") file_.libraries.emplace_back(trimmed(rest));
        if (keyword == "cstype") file_.left_out.insert("free-form surfaces");
        if (keyword == "#MRGB") file_.left_out.insert("ZBrush colours");
        if (keyword == "s") is_smoothed_ = trimmed(rest) != "off" && trimmed(rest) != "0";
        if (keyword == "o" || keyword == "g" || keyword == "usemtl") return true;
        statement_.resize(std::min(statement_.find('#'), statement_.size()));
        if (keyword == "v") add_position();
        if (keyword == "vt") add_uv();
        if (keyword == "vn") add_normal();
        if (keyword != "f" && keyword != "l" && keyword != "p") return false;
        kind_ = std::exchange(statement_.front(), 'f');
        return true;
    }

    struct Numbers {
        std::array<float, 7> values{};
        std::size_t count = 0;
    };

    /// tinyobjloader's own are not always the nearest floats, and it takes what is no number for 0. A word
    /// after the first `needed` may start a comment of some other kind.
    Numbers read_numbers(std::size_t needed) const {
        Numbers numbers;
        std::string_view rest = statement_;
        take_word(rest);
        for (std::string_view word;
             numbers.count < numbers.values.size() && !(word = take_word(rest)).empty();) {
            const std::optional<float> value = decimal_in<float>(word);
            if (!value && numbers.count >= needed) break;
            if (!value) fail(has_no_number(word));
            numbers.values[numbers.count++] = *value;
        }
        return numbers;
    }

    /// Exporters write "nan" for the UVs and normals of faces with no area.
    static double or_zero(float value) { return std::isfinite(value) ? value : 0; }

    void add_uv() {
        const std::array uv = read_numbers(2).values;
        file_.uvs.values.insert(file_.uvs.values.end(), {or_zero(uv[0]), 1 - or_zero(uv[1])});
    }

    void add_normal() {
        const std::array normal = read_numbers(3).values;
        for (const float value : std::span{normal}.first(3)) file_.normals.values.push_back(or_zero(value));
    }

    void add_position() {
        const auto [numbers, count] = read_numbers(3);
        if (count < 3) fail("has a vertex of fewer than three numbers");
        if (count >= 6) {
            file_.colours.values.resize(file_.positions.values.size(), NAN);
            file_.colours.values.insert(file_.colours.values.end(), &numbers[3], &numbers[6]);
        }
        for (const float value : std::span{numbers}.first(3))
            file_.positions.values.push_back(count == 4 ? value / numbers[3] : value);
    }

    void rename(std::string ObjFile::Run::* field, std::string_view name) {
        is_renamed_ = true;
        names_.*field = as_utf8(trimmed(name));
    }

    ObjFile::Corner resolved(const tinyobj::index_t& corner) const {
        const auto from_zero = [](int index, const Column& column) {
            return index < 0 ? static_cast<std::int64_t>(column.size()) + index : index - 1;
        };
        const std::int64_t position = from_zero(corner.vertex_index, file_.positions);
        if (position < 0) fail("has an index that is no vertex's");
        return {position, from_zero(corner.texcoord_index, file_.uvs),
                from_zero(corner.normal_index, file_.normals)};
    }

    void add_face(std::span<const tinyobj::index_t> corners) {
        if (kind_ == 'f' && corners.size() < 3 && trimmed(rest_).empty())
            fail("has a face of fewer than three corners");
        const auto key = [](const ObjFile::Run& run) {
            return std::tie(run.object, run.group, run.material);
        };
        if (file_.runs.empty() ||
            (std::exchange(is_renamed_, false) && key(file_.runs.back()) != key(names_)))
            file_.runs.push_back(names_);
        ObjFile::Run& run = file_.runs.back();
        const bool is_polygon = kind_ == 'f' && corners.size() >= 3;
        if (is_polygon && is_smoothed_ && corners[0].normal_index == 0)
            file_.left_out.insert("smoothing groups");
        if (is_polygon) run.polygon_sizes.push_back(static_cast<std::uint32_t>(corners.size()));
        for (std::size_t i = 0; i < corners.size(); ++i) {
            if (is_polygon) {
                run.polygons.push_back(resolved(corners[i]));
            } else if (kind_ == 'p' || corners.size() == 1) {
                run.points.push_back(resolved(corners[i]));
            } else if (i > 0) {
                run.lines.insert(run.lines.end(), {resolved(corners[i - 1]), resolved(corners[i])});
            }
        }
    }

    std::string_view rest_;
    std::string statement_;
    std::size_t line_number_ = 0;
    char kind_ = 'f';
    ObjFile::Run names_;
    bool is_renamed_ = false;
    bool is_smoothed_ = false;
    ObjFile file_;
};

}  // namespace

ObjFile parse_obj(std::string_view text) {
    // Some programs end a text file with zeros, or with a Ctrl-Z.
    return ObjParser(text.substr(0, text.find_last_not_of(std::string_view("\0\x1A", 2)) + 1)).parse();
}

}  // namespace tool
