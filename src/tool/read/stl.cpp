#include <cstring>

#include "src/tool/files/text.hpp"
#include "src/tool/read/readers.hpp"

namespace tool {

std::string whole_stl(std::string bytes) {
    constexpr std::size_t header = 84;
    std::uint32_t faces = 0;
    if (bytes.size() >= header) std::memcpy(&faces, &bytes[header - sizeof faces], sizeof faces);
    const std::uint64_t binary_size = header + std::uint64_t{50} * faces;
    if (bytes.size() == binary_size) return bytes;

    const std::string text = unmarked(bytes);
    if (trimmed(text).starts_with("solid") && text.find('\0') >= header) {
        const std::string_view body = trimmed(text.c_str());
        if (!trimmed(body.substr(body.find_last_of("\r\n") + 1)).starts_with("endsolid"))
            throw std::runtime_error("it is cut short: its last line is not \"endsolid\"");
        return std::string(body) + '\n';
    }
    if (bytes.size() < header) throw std::runtime_error("it is cut short, or is not STL");
    throw std::runtime_error(std::string(bytes.size() < binary_size ? "it is cut short" : "it is too long") +
                             ", or is not STL: its header promises " + std::to_string(faces) + " faces");
}

}  // namespace tool
