#pragma once

#include <array>
#include <vector>

#include "src/tool/gltf/document.hpp"

namespace tool::gltf {

/// Removes the meshes, accessors and views that fall out of use, and renumbers the rest.
///
/// An unknown extension may hold indices, which cannot be renumbered. So any number in one counts as an index
/// of each kind, and nothing up to it is removed or moved.
class Pruner {
public:
    Pruner() = default;

    /// What is unused now is the author's, and stays.
    explicit Pruner(Document& document);

    void prune(Document& document) const;

private:
    std::array<std::vector<bool>, 3> stays_;
};

}  // namespace tool::gltf
