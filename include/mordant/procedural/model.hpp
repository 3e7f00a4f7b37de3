#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "mordant/procedural/archetype.hpp"

namespace mordant::procedural {

namespace detail {
struct Record;
}  // namespace detail

/// A service's number for a model, never reused.
using ModelId = std::uint64_t;

/// The game's own number for an owner or a parent.
using GameId = std::uint64_t;

/// A shared handle to a model, for its service's thread. It stays readable after the model is destroyed.
/// A write then fails with `wrong_state`, as it does once the service has stopped.
class Model {
public:
    Model(const Model&) noexcept = default;
    Model& operator=(const Model&) noexcept = default;
    ~Model() = default;

    bool operator==(const Model&) const noexcept = default;

    ModelId id() const noexcept;
    bool is_alive() const noexcept;
    const Archetype& archetype() const noexcept;
    const Transform& pose() const noexcept;
    std::optional<GameId> owner() const noexcept;

    /// As of the last flush, without what is still buffered.
    const Parameters& parameters() const noexcept;
    const Eigen::Vector3f& size() const noexcept;

    /// From the last run that completed.
    const Geometry& geometry() const noexcept;

    /// Validates a value and queues it. `updated` confirms it, at once if the window is open. A rejection
    /// also sends `rejected`.
    [[nodiscard]] Result<void> set(std::string_view name, const Value& value) const noexcept;

    /// Queues values in order, for one rebuild. It stops at the first rejection, and those before it stay.
    [[nodiscard]] Result<void> patch(const Writes& writes) const noexcept;

    /// Queues a size, which must be finite and positive.
    [[nodiscard]] Result<void> resize(const Eigen::Vector3f& size) const noexcept;

    /// Rebuilds now with nothing changed, under the service's time limit. Fails inside a generator.
    [[nodiscard]] Result<void> regenerate() const noexcept;

    /// Finishes any rebuild under the same limit, and gives the last run's outcome. Fails inside a handler
    /// or a generator.
    [[nodiscard]] Result<void> wait_for_generation() const noexcept;

    /// Removes the model with its buffer and timer, and sends `removed`. Twice is safe.
    void destroy() const noexcept;

private:
    friend struct detail::Record;
    explicit Model(std::shared_ptr<detail::Record> record) noexcept : record_(std::move(record)) {}

    std::shared_ptr<detail::Record> record_;
};

}  // namespace mordant::procedural
