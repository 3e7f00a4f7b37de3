#include "src/tool/files/text.hpp"

#include <glib.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace tool {
namespace {

using OwnedText = std::unique_ptr<gchar, decltype(&g_free)>;

constexpr std::string_view blanks = " \t\r\n";

std::string converted(std::string_view bytes, const char* encoding) {
    gsize size = 0;
    const OwnedText text(g_convert(bytes.data(), static_cast<gssize>(bytes.size()), "UTF-8", encoding,
                                   nullptr, &size, nullptr),
                         g_free);
    if (!text) throw std::runtime_error(std::string("it is cut short, or is not valid ") + encoding);
    return {text.get(), size};
}

}  // namespace

std::string unmarked(std::string bytes) {
    if (bytes.starts_with("\xFE\xFF") || bytes.starts_with("\xFF\xFE")) return converted(bytes, "UTF-16");
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    return bytes;
}

std::string as_utf8(std::string_view text) {
    return g_utf8_validate_len(text.data(), text.size(), nullptr) == TRUE ? std::string(text)
                                                                          : converted(text, "ISO-8859-1");
}

std::string plain_text(std::string_view text) {
    std::string plain(text);
    std::ranges::replace_if(plain, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '_');
    return plain;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line(text.begin(),
                                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

std::string_view take_word(std::string_view& text) {
    const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
    const auto* first = std::ranges::find_if_not(text, is_blank);
    const auto* last = std::find_if(first, text.end(), is_blank);
    text = {last, text.end()};
    return {first, last};
}

/// Unlike `std::from_chars`, these take a plus sign, and round what is out of range. The locale is always
/// "C".
template <class Real>
std::optional<Real> decimal_in(std::string_view word) {
    std::string digits(word.substr(0, word.find_last_not_of(',') + 1));
    std::ranges::replace(digits, ',', '.');
    char* end = nullptr;
    Real value = 0;
    if constexpr (std::is_same_v<Real, float>) {
        value = std::strtof(digits.c_str(), &end);
    } else {
        value = std::strtod(digits.c_str(), &end);
    }
    return digits.empty() || end != digits.data() + digits.size() ? std::nullopt : std::optional(value);
}

template std::optional<float> decimal_in(std::string_view word);
template std::optional<double> decimal_in(std::string_view word);

std::string has_no_number(std::string_view word) {
    return "has \"" + as_utf8(word.substr(0, 40)) + "\" for a number";
}

std::string in_lower_case(const std::string& text) {
    return OwnedText(g_ascii_strdown(text.c_str(), -1), g_free).get();
}

std::string extension_of(const std::filesystem::path& path) {
    return in_lower_case(path.extension());
}

std::string escaped(const std::string& path) {
    return OwnedText(g_uri_escape_string(path.c_str(), nullptr, FALSE), g_free).get();
}

std::string unescaped(const std::string& uri) {
    const OwnedText path(g_uri_unescape_string(uri.c_str(), nullptr), g_free);
    return path ? path.get() : uri;
}

std::string from_base64(std::string text) {
    gsize size = 0;
    if (text.size() > 1) g_base64_decode_inplace(text.data(), &size);
    text.resize(size);
    return text;
}

}  // namespace tool
