#include "mordant/procedural/geometry.hpp"

#include <Eigen/LU>

#include "mordant/box.hpp"
#include "src/procedural/validation.hpp"

namespace mordant::procedural {

using namespace detail;

namespace {

Eigen::Array3d cells_of(const Block& block, float cell_size) {
    const Eigen::Array3d stretch = block.pose.linear().cast<double>().colwise().norm().transpose();
    return (block.size.cast<double>().array() * stretch / cell_size).ceil().max(1);
}

void add_box(const Block& block, const BoxMesh& box, Mesh& mesh) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const Eigen::Matrix3d linear = block.pose.linear().cast<double>();
    const bool is_mirror = linear.determinant() < 0;
    const Eigen::Matrix3d turn =
        linear.determinant() == 0 ? linear : Eigen::Matrix3d(linear.inverse().transpose());
    for (const Eigen::Vector3f& position : box.positions) mesh.positions.emplace_back(block.pose * position);
    for (const Eigen::Vector3f& normal : box.normals) {
        mesh.normals.emplace_back((turn * normal.cast<double>()).normalized().cast<float>());
    }
    mesh.colours.resize(mesh.positions.size(), in_range(block.colour));
    for (std::size_t i = 0; i < box.indices.size(); ++i) {
        mesh.indices.push_back(first + box.indices[is_mirror ? i + 2 - 2 * (i % 3) : i]);
    }
}

}  // namespace

Result<Mesh> to_mesh(std::span<const Block> blocks, float cell_size) noexcept {
    if (!(cell_size > 0))
        return fail(ErrorCode::invalid_argument, "the cell size is ", cell_size, ", and must be above 0");
    double faces = 0;
    double vertices = 0;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        if (auto ok = check_block(blocks[i], i); !ok) return pass(ok);
        const Eigen::Array3d cells = cells_of(blocks[i], cell_size);
        const Eigen::Array3d others{cells.y(), cells.z(), cells.x()};
        faces += 4 * (cells * others).sum();
        vertices += 2 * ((cells + 1) * (others + 1)).sum();
    }
    if (faces > max_faces)
        return fail(ErrorCode::too_large, "the mesh would have ", faces, " faces; the limit is ", max_faces);

    return or_out_of_memory([&]() -> Result<Mesh> {
        Mesh mesh;
        if (vertices > static_cast<double>(mesh.positions.max_size())) return out_of_memory();  // In 32 bits.
        mesh.indices.reserve(3 * static_cast<std::size_t>(faces));
        mesh.positions.reserve(static_cast<std::size_t>(vertices));
        mesh.normals.reserve(mesh.positions.capacity());
        mesh.colours.reserve(mesh.positions.capacity());
        for (const Block& block : blocks) {
            const Eigen::Array3i cells = cells_of(block, cell_size).cast<int>();
            auto box = make_box(block.size, {cells.x(), cells.y(), cells.z()});
            if (!box) return pass(box);
            add_box(block, *box, mesh);
        }
        return mesh;
    });
}

}  // namespace mordant::procedural
