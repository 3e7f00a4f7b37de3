#include <cstring>

#include "src/tool/write/flatten.hpp"
#include "src/tool/write/writers.hpp"

namespace tool {

// NOLINTNEXTLINE(performance-unnecessary-value-param): all the writers have one signature.
std::string write_stl(Scene scene, Output& /*output*/, Contents& lost) {
    note_losses(scene, {}, lost);
    constexpr std::size_t header = 80;
    std::uint32_t count = 0;
    std::string bytes = "Mordant";
    bytes.resize(header + sizeof count);
    for_each_placed(scene, [&](const Part& part) {
        for (std::size_t face = 0; face < part.face_count(); ++face, ++count) {
            Eigen::Matrix<double, 3, 4> vectors;  // The normal, and then the corners.
            for (int i = 0; const std::uint32_t index : std::span{*part.indices}.subspan(3 * face, 3))
                vectors.col(++i) = part.vertices->positions().vector(index);
            vectors.col(0) =
                (vectors.col(2) - vectors.col(1)).cross(vectors.col(3) - vectors.col(1)).normalized();
            const Eigen::Matrix<float, 3, 4> floats = vectors.cast<float>();
            bytes.append(reinterpret_cast<const char*>(floats.data()), sizeof floats).append(2, '\0');
        }
    });
    std::memcpy(&bytes[header], &count, sizeof count);
    return bytes;
}

}  // namespace tool
