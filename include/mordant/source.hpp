#pragma once

#include <Eigen/Core>
#include <cstdint>

namespace mordant {

/// A place in mesh space from which erosion spreads. Its `delay` is a length: it starts when erosion from
/// the other sources has travelled that far.
struct Source {
    enum class Shape : std::uint8_t { point, segment, plane };

    Shape shape = Shape::point;
    Eigen::Vector3f origin = Eigen::Vector3f::Zero();
    Eigen::Vector3f direction = Eigen::Vector3f::Zero();  ///< To a segment's far end, or a plane's normal.
    float delay = 0;

    static Source point(const Eigen::Vector3f& at, float delay = 0) noexcept {
        return {Shape::point, at, Eigen::Vector3f::Zero(), delay};
    }
    static Source segment(const Eigen::Vector3f& from, const Eigen::Vector3f& to, float delay = 0) noexcept {
        return {Shape::segment, from, to - from, delay};
    }
    /// Spreads to both sides.
    static Source plane(const Eigen::Vector3f& at, const Eigen::Vector3f& normal, float delay = 0) noexcept {
        return {Shape::plane, at, normal, delay};
    }
};

}  // namespace mordant
