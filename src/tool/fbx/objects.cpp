#include "src/tool/fbx/objects.hpp"

#include <cmath>
#include <numbers>

#include "src/tool/files/text.hpp"

namespace tool::fbx {

Objects::Objects(Record& file)
    : definitions_(file.add_block("Definitions")),
      objects_(file.add_block("Objects")),
      connections_(file.add_block("Connections")) {}

Object Objects::add(const std::string& type, std::string_view family, std::string_view name,
                    std::string_view kind) {
    ++counts_[type];
    // Two control characters end the name, so it may have none of its own.
    const std::string full_name = plain_text(name).append({'\0', '\1'}).append(family);
    const Id id = ++last_;
    return {id, objects_.add_block(type, id, full_name, kind)};
}

void Objects::connect(Id child, Id parent, std::string_view property) {
    if (property.empty()) {
        connections_.add("C", "OO", child, parent);
    } else {
        connections_.add("C", "OP", child, parent, property);
    }
}

void Objects::define() {
    std::int32_t total = 0;
    for (const auto& [type, count] : counts_) total += count;
    definitions_.add("Version", 100);
    definitions_.add("Count", total);
    for (const auto& [type, count] : counts_) definitions_.add("ObjectType", type).add("Count", count);
}

Eigen::Vector3d euler_angles(const Eigen::Quaterniond& rotation, const Eigen::Vector3d& near) {
    constexpr double degrees = 180 / std::numbers::pi;
    const Eigen::Matrix3d m = rotation.normalized().toRotationMatrix();
    const double level = std::hypot(m(0, 0), m(1, 0));
    // Where y is a right angle, x and z turn about one axis, so z stays as it was.
    const double z = level > 1e-6 ? std::atan2(m(1, 0), m(0, 0)) : near.z() / degrees;
    const double x = std::atan2(std::sin(z) * m(0, 2) - std::cos(z) * m(1, 2),
                                std::cos(z) * m(1, 1) - std::sin(z) * m(0, 1));
    const Eigen::Vector3d first = degrees * Eigen::Vector3d(x, std::atan2(-m(2, 0), level), z);
    const auto step_to = [&](const Eigen::Vector3d& angles) -> Eigen::Vector3d {
        return (angles - near).unaryExpr([](double step) { return std::remainder(step, 360); });
    };
    const Eigen::Vector3d a = step_to(first);
    const Eigen::Vector3d b = step_to({first.x() + 180, 180 - first.y(), first.z() + 180});
    return near + (a.norm() <= b.norm() ? a : b);
}

std::int64_t ticks_of(double seconds) {
    if (!(std::abs(seconds) < 1e8))
        throw std::runtime_error("an animation's time is past FBX's limit of three years");
    return std::llround(seconds * 46'186'158'000);
}

}  // namespace tool::fbx
