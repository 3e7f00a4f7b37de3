#pragma once

#include <mordant/error.hpp>
#include <stdexcept>

namespace ogre_adapter {

/// OGRE reports failure with exceptions, and so do these examples.
template <class T>
T must(mordant::Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

}  // namespace ogre_adapter
