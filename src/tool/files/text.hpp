// Bytes as text, and names as they may be shown.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace tool {

/// A text file's bytes without their byte-order mark, and as UTF-8 if the mark was UTF-16's.
std::string unmarked(std::string bytes);

/// What is not UTF-8 already is read as Latin-1.
std::string as_utf8(std::string_view text);

/// Replaces control characters, so that a name cannot start a new line or drive a terminal.
std::string plain_text(std::string_view text);

std::string_view trimmed(std::string_view text);

/// Each removes what it returns from the front of `text`, with the line's end or the blanks before the word.
std::string_view take_line(std::string_view& text);
std::string_view take_word(std::string_view& text);

/// The nearest float or double, if the whole word is a number. Its decimal mark may be a comma.
template <class Real>
std::optional<Real> decimal_in(std::string_view word);

/// The end of an error about a word that is none.
std::string has_no_number(std::string_view word);

std::string in_lower_case(const std::string& text);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// With percent signs, as in a URI's path. What is not validly escaped unescapes to itself.
std::string escaped(const std::string& path);
std::string unescaped(const std::string& uri);

std::string from_base64(std::string text);

}  // namespace tool
