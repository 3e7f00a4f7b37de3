#include "src/tool/matter_flags.hpp"

#include <charconv>

#include "src/tool/cut_flags.hpp"
#include "src/tool/files/text.hpp"

namespace tool {
namespace {

/// Empty unless it is six hexadecimal digits, with or without a #.
std::optional<Point> hex_colour(std::string text) {
    if (text.starts_with('#')) text.erase(0, 1);
    std::uint32_t bits = 0;
    if (text.size() != 6 || std::from_chars(text.data(), text.data() + 6, bits, 16).ptr != text.data() + 6)
        return {};
    const auto byte = [bits](unsigned shift) { return static_cast<float>(bits >> shift & 255U) / 255; };
    return Point{byte(16), byte(8), byte(0)};
}

/// Within --matter, where a comma starts the next field.
InsideLook field_look(const std::string& text) {
    if (text == "own") return {};
    if (const auto colour = hex_colour(text)) return colour;
    throw CLI::ValidationError("--matter", plain_text(text) + " is neither RRGGBB nor own");
}

InsideLook look_of(const std::string& text) {
    if (text == "own" || hex_colour(text)) return field_look(text);
    const std::vector colour = numbers_of(text);
    if (colour.size() == 3 && std::ranges::min(colour) >= 0 && std::ranges::max(colour) <= 1)
        return Point{colour[0], colour[1], colour[2]};
    throw CLI::ValidationError("--inside",
                               plain_text(text) + " is neither RRGGBB nor R,G,B from 0 to 1, nor own");
}

double positive(const char* flag, const std::string& what, const std::string& text) {
    double number = 0;
    if (CLI::detail::lexical_cast(text, number) && number > 0) return number;
    throw CLI::ValidationError(flag, "the " + what + " must be a number above 0, and is " + plain_text(text));
}

/// A name may have colons of its own.
MatterFlag matter_of(const std::string& text) {
    MatterFlag matter;
    const std::size_t colon = text.rfind(':');
    if (colon != std::string::npos) matter.name = text.substr(0, colon);
    const std::map<std::string, std::optional<double>*> numbers{
        {"hardness", &matter.hardness}, {"density", &matter.density}, {"strength", &matter.strength}};
    for (const std::string& field : CLI::detail::split(text.substr(colon + 1), ',')) {
        const std::size_t equals = field.find('=');
        const std::string key = equals == std::string::npos ? "" : field.substr(0, equals);
        if (key == "inside")
            matter.inside = field_look(field.substr(equals + 1));
        else if (numbers.contains(key))
            *numbers.at(key) = positive("--matter", key, field.substr(equals + 1));
        else
            throw CLI::ValidationError(
                "--matter",
                "'" + plain_text(field) + "' is none of hardness=N, density=N, strength=N and inside=RRGGBB");
    }
    if (std::isinf(matter.density.value_or(1)))
        throw CLI::ValidationError("--matter", "the density must be finite");
    return matter;
}

}  // namespace

CLI::Option* add_matter_flag(CLI::App& command, Request& request) {
    return command
        .add_option_function<std::string>(
            "--matter", [&request](const std::string& text) { request.matter.push_back(matter_of(text)); },
            "The hardness, density, strength or inside of a material, mesh or node, or of all; may be "
            "repeated")
        ->type_name("[NAME:]KEY=VALUE,...")
        ->trigger_on_parse();
}

void add_inside_and_blade_flags(CLI::App& command, CLI::Option* solid, Request& request) {
    const auto add = [&](const char* flag, const char* form,
                         const std::function<void(const std::string&)>& read, const char* help) {
        return command.add_option_function<std::string>(flag, read, help)->type_name(form)->needs(solid);
    };
    add(
        "--inside", "COLOUR", [&request](const std::string& text) { request.inside = look_of(text); },
        "The sRGB colour of a solid's inside, as RRGGBB or R,G,B, or own for each part's");
    add(
        "--max-hardness", "FLOAT",
        [&request](const std::string& text) {
            request.max_hardness = positive("--max-hardness", "hardness", text);
        },
        "Slices stop at matter that is harder than this");
}

}  // namespace tool
