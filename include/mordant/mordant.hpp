#pragma once

#include "mordant/box.hpp"
#include "mordant/buffer.hpp"
#include "mordant/catalog.hpp"
#include "mordant/change.hpp"
#include "mordant/draw_range.hpp"
#include "mordant/error.hpp"
#include "mordant/mesh.hpp"
#include "mordant/noise.hpp"
#include "mordant/pattern.hpp"
#include "mordant/resources.hpp"
#include "mordant/surface.hpp"
