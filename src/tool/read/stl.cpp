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

}  // namespace

std::string whole_stl(std::string bytes) {
    constexpr std::size_t header = 84;
    std::uint32_t faces = 0;
    if (bytes.size() >= header) std::memcpy(&faces, &bytes[header - sizeof faces], sizeof faces);
    const std::uint64_t binary_size = header + std::uint64_t{50} * faces;
    if (bytes.size() == binary_size) return bytes;

    const std::string text = unmarked(bytes);
    if (trimmed(text).starts_with("solid") && text.find('\0') >= header) {
        if (!has_ending(text)) throw std::runtime_error("it is cut short: it does not end with \"endsolid\"");
        return std::string(trimmed(text)) + '\n';
    }
    if (bytes.size() < header) throw std::runtime_error("it is cut short, or is not STL");
    throw std::runtime_error(std::string(bytes.size() < binary_size ? "it is cut short" : "it is too long") +
                             ", or is not STL: its header promises " + std::to_string(faces) + " faces");
}

}  // namespace tool
