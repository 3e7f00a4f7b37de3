// Turns the flags into the library's objects.
#pragma once

#include <functional>

#include "src/tool/effects/insides.hpp"
#include "src/tool/job.hpp"

namespace tool {

mordant::Catalog rank(const Model& model, std::span<const float> resistance, const Request& request);

/// The order once `--hit` has landed.
mordant::Catalog after_hit(const mordant::Catalog& catalog, const Request& request);

/// With their colours in the encoding of the scene's other materials.
Insides insides_of(const Scene& scene, const Model& model, const Request& request);

mordant::Flipbook bake_flipbook(const Job& job, const Model& model, const Request& request);

using OnUpdate = std::function<void(const mordant::Update&, const mordant::Solid&)>;

/// At no progress, with its brushes and cuts done. Specks under a hundredth of a cubic cell are crumbs.
mordant::Carving start_carving(const Job& job, const Model& model, const Request& request,
                               const OnUpdate& on_update);

/// Updates it until nothing more gives way.
void settle(mordant::Carving& carving, const mordant::UpdateOptions& options, const OnUpdate& on_update);

inline double speck_volume(const mordant::Solid& solid) {
    return std::pow(solid.cell(), 3) / 100;
}

}  // namespace tool
