#include "src/tool/fbx/objects.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numbers>

#include "src/tool/files/text.hpp"

namespace tool::fbx {

void Text::line(std::string_view statement) {
    bytes.append(depth_, '\t').append(statement) += '\n';
}

void Text::open(std::string_view statement) {
    line(std::string(statement) + " {");
    ++depth_;
}

void Text::close() {
    --depth_;
    line("}");
}

void Text::array(std::string_view name, std::size_t count, const std::string& values) {
    open(fmt::format("{}: *{}", name, count));
    line("a: " + values);
    close();
}

void Text::floats(std::string_view name, std::span<const double> values) {
    std::string text;
    append_floats(text, values);
    std::ranges::replace(text, ' ', ',');
    array(name, values.size(), text.erase(0, 1));
}

void Text::integers(std::string_view name, std::span<const std::int64_t> values) {
    array(name, values.size(), fmt::format("{}", fmt::join(values, ",")));
}

void Text::matrix(std::string_view name, const Eigen::Affine3d& transform) {
    floats(name, {transform.data(), 16});
}

void Text::number(std::string_view name, double value) {
    line(fmt::format(R"(P: "{}", "Number", "", "A",{:.9g})", name, value));
}

void Text::choice(std::string_view name, int value) {
    line(fmt::format(R"(P: "{}", "enum", "", "",{})", name, value));
}

void Text::vector(std::string_view name, std::string_view type, const Eigen::Vector3d& value) {
    line(fmt::format(R"(P: "{}", "{}", "", "A",{:.12g},{:.12g},{:.12g})", name, type, value.x() + 0,
                     value.y() + 0, value.z() + 0));
}

void Text::time(std::string_view name, std::int64_t ticks) {
    line(fmt::format(R"(P: "{}", "KTime", "Time", "",{})", name, ticks));
}

Id Objects::start(const std::string& type, const std::string& name, std::string_view kind) {
    ++counts[type];
    open(fmt::format(R"({}: {}, {}, "{}")", type, ++last_, fbx::quoted(name), kind));
    return last_;
}

void Objects::connect(Id child, Id parent, std::string_view property) {
    connections.line(property.empty() ? fmt::format(R"(C: "OO",{},{})", child, parent)
                                      : fmt::format(R"(C: "OP",{},{}, "{}")", child, parent, property));
}

std::string quoted(std::string_view text) {
    std::string plain = plain_text(text);
    std::ranges::replace(plain, '"', '_');
    return '"' + plain + '"';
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
