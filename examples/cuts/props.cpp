// The examples' own models, which are made of boxes.
#include "examples/studio/builder.hpp"
#include "jobs.hpp"

namespace cuts {
namespace {

using studio::Builder;
using Vector = Eigen::Vector3f;

}  // namespace

tool::Scene make_brick_wall() {
    Builder wall(1.2F);
    wall.add({0, 1.6F, 0}, {6, 3.2F, 0.4F});
    return wall.finish({0.85F, 0.78F, 0.66F});
}

tool::Scene make_tower() {
    Builder tower(2);
    tower.add({0, 0.5F, 0}, {3.6F, 1, 3.6F});
    tower.add({0, 4.5F, 0}, {2.8F, 8, 2.8F});
    tower.add({0, 8.7F, 0}, {3.5F, 0.6F, 3.5F});
    for (int i = 0; i < 8; ++i) {
        const int side = i / 2;
        tower.add({i % 2 == 0 ? 0 : 1.4F, 9.3F, 1.4F}, {0.7F, 0.7F, 0.7F}, 0, -1,
                  1.5707964F * static_cast<float>(side));
    }
    return tower.finish({0.74F, 0.77F, 0.8F});
}

}  // namespace cuts
