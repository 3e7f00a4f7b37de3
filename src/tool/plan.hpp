// Turns the flags into the library's objects.
#pragma once

#include <functional>

#include "src/tool/effects/model.hpp"
#include "src/tool/job.hpp"

namespace tool {

mordant::Catalog rank(const Model& model, std::span<const float> resistance, const Request& request);

/// The order once `--hit` has landed.
mordant::Catalog after_hit(const mordant::Catalog& catalog, const Request& request);

/// With its colour in the encoding of the scene's other materials.
Material inside_of(const Scene& scene, const Request& request);

using OnUpdate = std::function<void(const mordant::Update&, const mordant::Solid&)>;

/// At no progress, with its brushes and cuts done.
mordant::Carving start_carving(const Job& job, const Model& model, const Request& request,
                               const OnUpdate& on_update);

}  // namespace tool
