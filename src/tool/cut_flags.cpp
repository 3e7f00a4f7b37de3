#include "src/tool/cut_flags.hpp"

#include <fmt/format.h>

#include <mordant/carving.hpp>
#include <numbers>

#include "src/tool/files/text.hpp"

namespace tool {
namespace {

/// One use of a flag.
class CutText {
public:
    CutText(const char* flag, const std::string& text)
        : flag_(flag), text_(text), numbers_(numbers_of(text)) {}

    Cut ball() const {
        require(numbers_.size() == 4, "is not four finite numbers");
        return {name(), mordant::Brush::ball(point(0), radius(3))};
    }

    Cut box() const {
        require(numbers_.size() == 6 || numbers_.size() == 9, "is not six or nine finite numbers");
        require(point(3).minCoeff() >= 0, "has a negative size");
        Eigen::Quaternionf turn = Eigen::Quaternionf::Identity();
        for (Eigen::Index axis = 0; axis < 3 && numbers_.size() == 9; ++axis)
            turn = Eigen::AngleAxisf(point(6)[axis] / 180 * std::numbers::pi_v<float>,
                                     Eigen::Vector3f::Unit(axis)) *
                   turn;
        return {name(), mordant::Brush::box(point(0), point(3), turn)};
    }

    Cut slice() const {
        require(numbers_.size() == 6 || numbers_.size() == 7, "is not six or seven finite numbers");
        require(!point(3).isZero(0), "has a normal of zero");
        return {name(), mordant::Blade{point(0), point(3), numbers_.size() == 7 ? radius(6) : HUGE_VALF}};
    }

    Cut shatter() const {
        require(numbers_.size() == 1 || numbers_.size() == 5, "is not one or five finite numbers");
        const float shards = numbers_.back();
        require(shards >= 1 && shards <= mordant::max_shards && shards == std::floor(shards),
                fmt::format("does not end in a whole number of shards from 1 to {}", mordant::max_shards));
        return {name(),
                numbers_.size() == 5 ? mordant::Brush::ball(point(0), radius(3))
                                     : mordant::Brush{.radius = HUGE_VALF},
                static_cast<std::uint32_t>(shards)};
    }

private:
    void require(bool holds, const std::string& fault) const {
        if (!holds) throw CLI::ValidationError(flag_, plain_text(text_) + " " + fault);
    }

    std::string name() const { return fmt::format("{} {}", flag_, fmt::join(numbers_, ",")); }
    Eigen::Vector3f point(std::size_t first) const { return Eigen::Vector3f(&numbers_[first]); }
    float radius(std::size_t place) const {
        require(numbers_[place] >= 0, "has a negative radius");
        return numbers_[place];
    }

    const char* flag_;
    const std::string& text_;
    std::vector<float> numbers_;
};

}  // namespace

std::vector<float> numbers_of(const std::string& text) {
    std::vector<float> numbers;
    for (const std::string& word : CLI::detail::split(text, ',')) {
        float& number = numbers.emplace_back();
        if (!CLI::detail::lexical_cast(word, number) || !std::isfinite(number)) return {};
    }
    return numbers;
}

void add_cut_flags(CLI::App& command, CLI::Option* solid, Request& request) {
    const auto add = [&](const char* flag, const char* form, Cut (CutText::*read)() const,
                         std::vector<Cut>& list, const std::string& help) {
        command
            .add_option_function<std::string>(
                flag,
                [flag, read, &list](const std::string& text) {
                    list.push_back((CutText(flag, text).*read)());
                },
                help + "; may be repeated")
            ->type_name(form)
            ->trigger_on_parse()
            ->needs(solid);
    };
    add("--carve", "X,Y,Z,RADIUS", &CutText::ball, request.brushes, "A ball to take out of a solid");
    add("--box", "X,Y,Z,SX,SY,SZ[,RX,RY,RZ]", &CutText::box, request.brushes,
        "A box to take out: its centre, its size, and degrees to turn it about x, y and z");
    add("--slice", "X,Y,Z,NX,NY,NZ[,RADIUS]", &CutText::slice, request.cuts,
        "A plane to cut along, or with a radius a disc: a point and a normal");
    add("--shatter", "[X,Y,Z,RADIUS,]SHARDS", &CutText::shatter, request.cuts,
        "Break a ball of it, or all of it, into about so many shards");
}

}  // namespace tool
