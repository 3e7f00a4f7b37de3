// Binary FBX is a tree of records, each with a name and some typed values.
#pragma once

#include <cstdint>
#include <list>
#include <span>
#include <string>
#include <string_view>

namespace tool::fbx {

inline constexpr std::int32_t format_version = 7400;

class Record {
public:
    /// The root, which has only children.
    Record() = default;

    /// Returns the new child, which stays where it is. Readers insist on each value's exact type.
    template <class... Values>
    Record& add(std::string_view name, const Values&... values) {
        Record& child = children_.emplace_back();
        child.name_ = name;
        (child.put(values), ...);
        return child;
    }

    /// The same, but readers see a list of children even if it gets none.
    template <class... Values>
    Record& add_block(std::string_view name, const Values&... values) {
        Record& child = add(name, values...);
        child.is_block_ = true;
        return child;
    }

    /// Bytes that are not text.
    struct Raw {
        std::string_view bytes;
    };

    /// Appends the children, and what ends their list, to the file so far. Fails past 4 GiB.
    void append_children(std::string& file) const;

private:
    void put(std::int32_t value);
    void put(std::int64_t value);
    void put(double value);
    void put(std::string_view text);
    void put(Raw raw);
    void put(std::span<const std::int32_t> values);
    void put(std::span<const std::int64_t> values);
    void put(std::span<const float> values);
    void put(std::span<const double> values);

    void start_value(char type);
    template <class Number>
    void put_array(char type, std::span<const Number> values);

    std::string name_;
    std::string values_;
    std::size_t value_count_ = 0;
    std::list<Record> children_;
    bool is_block_ = false;
};

/// A root with the records that every file starts with.
Record start_file();

std::string bytes_of_file(const Record& root);

}  // namespace tool::fbx
