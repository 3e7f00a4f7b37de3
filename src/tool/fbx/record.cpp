#include "src/tool/fbx/record.hpp"

#include <bit>
#include <cstring>
#include <stdexcept>

namespace tool::fbx {
namespace {

using std::string_view_literals::operator""sv;

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view signature = "Kaydara FBX Binary  \0\x1A\0"sv;
constexpr std::string_view closing_signature =
    "\xF8\x5A\x8C\x6A\xDE\xF5\xD9\x7E\xEC\xE9\x0C\xE3\x75\x8F\x29\x0B";

// A file's id and the start of its footer are codes of its creation time, by a rule that is not published. So
// this is the set that Blender's files have. A fixed time also gives one model the same bytes in every run.
constexpr std::string_view creation_time = "1970-01-01 10:00:00:000";
constexpr std::string_view file_id = "\x28\xB3\x2A\xEB\xB6\x24\xCC\xC2\xBF\xC8\xB0\x2A\xA9\x2B\xFC\xF1";
constexpr std::string_view footer_id = "\xFA\xBC\xAB\x09\xD0\xC8\xD4\x66\xB1\x76\xFB\x83\x1C\xF7\x26\x7E";

template <class Number>
void append_number(std::string& bytes, Number number) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

std::uint32_t stored_size(std::size_t size) {
    if (size > UINT32_MAX) throw std::runtime_error("it is past FBX's limit of 4 GiB");
    return static_cast<std::uint32_t>(size);
}

}  // namespace

void Record::start_value(char type) {
    ++value_count_;
    values_ += type;
}

void Record::put(std::int32_t value) {
    start_value('I');
    append_number(values_, value);
}

void Record::put(std::int64_t value) {
    start_value('L');
    append_number(values_, value);
}

void Record::put(double value) {
    start_value('D');
    append_number(values_, value);
}

void Record::put(std::string_view text) {
    start_value('S');
    append_number(values_, stored_size(text.size()));
    values_ += text;
}

void Record::put(Raw raw) {
    start_value('R');
    append_number(values_, stored_size(raw.bytes.size()));
    values_ += raw.bytes;
}

template <class Number>
void Record::put_array(char type, std::span<const Number> values) {
    constexpr std::uint32_t uncompressed = 0;
    start_value(type);
    for (const std::uint32_t field :
         {stored_size(values.size()), uncompressed, stored_size(values.size_bytes())})
        append_number(values_, field);
    values_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

void Record::put(std::span<const std::int32_t> values) {
    put_array('i', values);
}

void Record::put(std::span<const std::int64_t> values) {
    put_array('l', values);
}

void Record::put(std::span<const float> values) {
    put_array('f', values);
}

void Record::put(std::span<const double> values) {
    put_array('d', values);
}

// NOLINTNEXTLINE(misc-no-recursion): the format fixes the depth, at five.
void Record::append_children(std::string& file) const {
    for (const Record& child : children_) {
        const std::size_t start = file.size();
        std::uint32_t end = 0;
        for (const std::uint32_t field :
             {end, stored_size(child.value_count_), stored_size(child.values_.size())})
            append_number(file, field);
        append_number(file, static_cast<std::uint8_t>(child.name_.size()));
        file.append(child.name_).append(child.values_);
        if (child.is_block_ || !child.children_.empty()) child.append_children(file);
        end = stored_size(file.size());
        std::memcpy(&file[start], &end, sizeof end);
    }
    file.append(3 * sizeof(std::uint32_t) + 1, '\0');  // A record of nothing.
}

Record start_file() {
    Record root;
    Record& header = root.add("FBXHeaderExtension");
    header.add("FBXHeaderVersion", 1003);
    header.add("FBXVersion", format_version);
    header.add("EncryptionType", 0);
    header.add("Creator", "Mordant");
    root.add("FileId", Record::Raw{file_id});
    root.add("CreationTime", creation_time);
    root.add("Creator", "Mordant");
    return root;
}

std::string bytes_of_file(const Record& root) {
    std::string file(signature);
    append_number(file, format_version);
    root.append_children(file);
    file.append(footer_id).append(4, '\0');
    file.append(16 - file.size() % 16, '\0');
    append_number(file, format_version);
    file.append(120, '\0').append(closing_signature);
    return file;
}

}  // namespace tool::fbx
