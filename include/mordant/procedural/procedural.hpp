#pragma once

#include "mordant/procedural/archetype.hpp"
#include "mordant/procedural/cooldown.hpp"
#include "mordant/procedural/generator.hpp"
#include "mordant/procedural/geometry.hpp"
#include "mordant/procedural/model.hpp"
#include "mordant/procedural/service.hpp"
#include "mordant/procedural/value.hpp"
