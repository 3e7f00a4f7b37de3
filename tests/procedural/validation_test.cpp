#include "tests/procedural/server.hpp"

namespace {

using namespace mordant::procedural;
using mordant::ErrorCode;
using support::fails;
using support::float_infinity;
using support::float_nan;
using support::infinity;
using support::must;
using support::not_a_number;

Archetype everything() {
    return {.name = "All",
            .defaults = {{"On", true},
                         {"Free", 0},
                         {"Count", 4},
                         {"Pick", 2},
                         {"Text", "a"},
                         {"Style", "Solid"},
                         {"Tint", Colour{1, 2, 3}},
                         {"Lean", Eigen::Vector3f(0, 0, 0)}},
            .rules = {{"Count", {.min = 1, .max = 16}},
                      {"Pick", {.max = 4, .one_of = {2, 4}}},
                      {"Style", {.one_of = {"Solid", "Gapped"}}},
                      {"Lean", {.min = -1}}}};
}

testing::AssertionResult rejects(const std::string& name, const Value& value, ErrorCode code,
                                 const std::string& words) {
    return fails(validate(everything(), {{name, value}}), code, words);
}

TEST(Validation, LiteralsHaveTheTypesThatTheyLook) {
    EXPECT_EQ(Value("Solid").as<std::string>(), "Solid");
    EXPECT_EQ(Value(8).as<double>(), 8);
    EXPECT_EQ(Value(std::uint8_t{1}).as<double>(), 1);
    EXPECT_TRUE(Value(true).as<bool>());
    static_assert(!std::is_constructible_v<Value, const int*>);
}

TEST(Validation, UnknownNamesAndWrongTypesAreRejected) {
    EXPECT_TRUE(rejects("count", 1, ErrorCode::invalid_argument, "\"count\" is unknown"));
    EXPECT_TRUE(
        rejects("Count", "8", ErrorCode::invalid_argument, "\"Count\" must be a number, not a string"));
    EXPECT_TRUE(rejects("On", not_a_number, ErrorCode::invalid_argument, "must be a bool, not a number"));
    EXPECT_TRUE(
        rejects("Tint", Eigen::Vector3f(1, 2, 3), ErrorCode::invalid_argument, "a colour, not a vector"));
    EXPECT_TRUE(
        fails(validate({.generator = fence()}, {{"Posts", 3}}), ErrorCode::invalid_argument, "unknown"));
}

TEST(Validation, NanIsRejectedEverywhereAndInfinityUnderARange) {
    EXPECT_TRUE(rejects("Free", not_a_number, ErrorCode::not_finite, "NaN"));
    EXPECT_TRUE(rejects("Pick", not_a_number, ErrorCode::not_finite, "NaN"));
    EXPECT_TRUE(rejects("Tint", Colour{0, 0, float_nan}, ErrorCode::not_finite, "NaN"));
    EXPECT_TRUE(rejects("Lean", Eigen::Vector3f(0, float_nan, 0), ErrorCode::not_finite, "NaN"));
    EXPECT_TRUE(rejects("Count", -infinity, ErrorCode::not_finite, "infinite"));
    EXPECT_TRUE(rejects("Lean", Eigen::Vector3f(0, float_infinity, 0), ErrorCode::not_finite, "infinite"));
    EXPECT_TRUE(validate(everything(), {{"Free", infinity}}));
}

TEST(Validation, ChoicesRejectBeforeRangesClamp) {
    EXPECT_TRUE(rejects("Style", "solid", ErrorCode::invalid_argument, "not one of"));
    EXPECT_TRUE(rejects("Pick", 999, ErrorCode::invalid_argument, "not one of"));
    EXPECT_TRUE(rejects("Pick", infinity, ErrorCode::invalid_argument, "not one of"));
    const Parameters expected{{"Count", 16}, {"Lean", Eigen::Vector3f(-1, 5, 0)}};
    EXPECT_TRUE(
        must(validate(everything(), {{"Count", 0}, {"Lean", Eigen::Vector3f(-9, 5, 0)}, {"Count", 999}})) ==
        expected);
}

TEST(Validation, LongStringsAreRefusedAndHostileNamesTamed) {
    EXPECT_TRUE(validate(everything(), {{"Text", std::string(max_string_length, 'x')}}));
    EXPECT_TRUE(rejects("Text", std::string(max_string_length + 1, 'x'), ErrorCode::too_large, "1025 bytes"));
    const std::string name = std::string("\"\n\0\xff\\", 5) + std::string(100'000, 'x');
    EXPECT_EQ(validate(everything(), {{name, 1}}).error().message,
              R"(parameter "\x22\x0a\x00\xff\x5c)" + std::string(35, 'x') + "...\" is unknown");
}

TEST(Validation, AConfigurationThatContradictsItselfIsRefused) {
    const auto refused = [](const std::string& words, const auto& spoil) {
        Archetype archetype = crate();
        spoil(archetype);
        const auto service = Service::create({archetype});
        ASSERT_FALSE(service) << words;
        EXPECT_THAT(service.error().message,
                    testing::AllOf(testing::HasSubstr("\"Crate\""), testing::HasSubstr(words)));
    };
    refused("no generator", [](Archetype& a) { a.generator.run = nullptr; });
    refused("a rule and no default", [](Archetype& a) { a.rules["Ghost"] = {}; });
    refused("min above", [](Archetype& a) { a.rules["Blocks"] = {9, 2}; });
    refused("NaN", [](Archetype& a) { a.rules["Blocks"] = {.max = not_a_number}; });
    refused("default that breaks", [](Archetype& a) { a.rules["Blocks"] = {5, 9}; });
    refused("default that breaks", [](Archetype& a) { a.rules["Blocks"] = {.one_of = {1, 2}}; });
    refused("default that breaks", [](Archetype& a) { a.defaults.emplace("Odd", not_a_number); });
    refused("one_of value", [](Archetype& a) { a.rules["Blocks"].one_of = {4, 99}; });
    refused("one_of value", [](Archetype& a) { a.rules["Blocks"].one_of = {4, "5"}; });
    refused("generator reads a colour", [](Archetype& a) { a.defaults.at("BlockColor") = 1; });
    refused("size", [](Archetype& a) { a.size.y() = 0; });
    refused("no min or max", [](Archetype& a) {
        a.defaults.emplace("Text", "");
        a.rules["Text"] = {.min = 0};
    });
    EXPECT_TRUE(fails(Service::create({crate(), crate()}), ErrorCode::invalid_argument, "twice"));
    EXPECT_TRUE(fails(Service::create({}, {.regen_seconds_per_model = -1}), ErrorCode::invalid_argument,
                      "regen_seconds"));
}

TEST(CooldownAlone, AKeyActsOnceAWindowWithOneTimer) {
    Cooldown cooldown(1);
    EXPECT_TRUE(must(cooldown.request(7, 10)));
    EXPECT_TRUE(must(cooldown.request(8, 10.25)));
    for (const Cooldown::Key key : {8U, 7U, 7U}) EXPECT_FALSE(must(cooldown.request(key, 10.5)));
    EXPECT_EQ(cooldown.timer_count(), 2U);
    EXPECT_FALSE(cooldown.pop_due(10.9));
    EXPECT_FALSE(cooldown.pop_due(not_a_number));
    EXPECT_EQ(cooldown.pop_due(11), 7U);
    EXPECT_FALSE(must(cooldown.request(7, 11.5)));
    EXPECT_TRUE(must(cooldown.request(8, 11.5)));
    cooldown.forget(7);
    EXPECT_EQ(cooldown.timer_count(), 0U);
    EXPECT_TRUE(fails(cooldown.request(7, not_a_number), ErrorCode::not_finite, "time"));
}

}  // namespace
