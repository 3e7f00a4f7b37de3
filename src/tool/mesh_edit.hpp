// Changes to an Assimp mesh that keep all its attributes in step.
#pragma once

#include <assimp/mesh.h>

#include <cstdint>
#include <mordant/refine.hpp>
#include <span>
#include <vector>

namespace tool {

void set_triangles(aiMesh& mesh, std::span<const std::uint32_t> indices);

/// Leaves the mesh with these triangles, and with only the vertices that they use.
void keep_triangles(aiMesh& mesh, std::vector<std::uint32_t> indices);

/// Appends the vertices that refining made. `positions` is the whole refined buffer.
void add_vertices(aiMesh& mesh, std::span<const mordant::NewVertex> added,
                  const mordant::Positions& positions);

}  // namespace tool
