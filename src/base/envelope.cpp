#include "src/base/envelope.hpp"

#include <algorithm>
#include <numeric>

#include "src/base/hash.hpp"
#include "src/base/parallel.hpp"

namespace mordant::detail {
namespace {

constexpr std::size_t checked_chunk = std::size_t{1} << 16U;

constexpr auto read_nothing = [](std::size_t /*offset*/, std::span<const std::byte> /*chunk*/) {};

/// A sum over chunks, so that threads can share it.
std::uint64_t checksum(std::span<const std::byte> body, std::uint64_t version, const JobSystem& jobs,
                       ReadChunk read) {
    const std::size_t chunks = (body.size() + checked_chunk - 1) / checked_chunk;
    const auto tasks = static_cast<std::uint32_t>(std::clamp<std::size_t>(chunks / 8, 1, max_tasks));
    std::array<std::uint64_t, max_tasks> sums{};
    run_tasks(jobs, tasks, [&](std::uint32_t task) {
        for (std::size_t chunk = chunks * task / tasks; chunk < chunks * (task + 1) / tasks; ++chunk) {
            const std::span rest = body.subspan(chunk * checked_chunk);
            const std::span bytes = rest.first(std::min(rest.size(), checked_chunk));
            sums[task] += hash_values(bytes, (version << 32U) + chunk);
            read(chunk * checked_chunk, bytes);
        }
    });
    return std::accumulate(sums.begin(), sums.end(), std::uint64_t{0});
}

}  // namespace

void seal(std::span<std::byte> file, const Format& format, const JobSystem& jobs) noexcept {
    std::byte* at = file.data();
    write_value(at, format.magic);
    write_value(at, format.version);
    write_value<std::uint64_t>(at, file.size());
    write_value(at, checksum(file.subspan(envelope_size), format.version, jobs, read_nothing));
}

Result<Unsealed> open_envelope(std::span<const std::byte> file, const Format& format) noexcept {
    const auto magic = std::as_bytes(std::span{format.magic});
    const std::size_t compared = std::min(file.size(), magic.size());
    if (!std::ranges::equal(file.first(compared), magic.first(compared)))
        return fail(ErrorCode::bad_data, "the bytes are not a saved ", format.name);
    const auto cut = [&](const auto&... whole) {
        return fail(ErrorCode::bad_data, "the saved ", format.name, " is cut short: it has ", file.size(),
                    whole...);
    };
    if (file.size() < envelope_size) return cut(" bytes");

    const std::byte* at = file.data() + magic.size();
    const auto version = read_value<std::uint32_t>(at);
    const auto size = read_value<std::uint64_t>(at);
    const auto sum = read_value<std::uint64_t>(at);
    if (version > format.version) {
        return fail(ErrorCode::newer_data, "the saved ", format.name,
                    " needs a newer Mordant: it has format version ", version, ", and this reads up to ",
                    format.version);
    }
    if (file.size() < size) return cut(" of its ", size, " bytes");
    if (file.size() > size)
        return damaged(format, "it has ", file.size(), " bytes, and was saved with ", size);
    if (version == 0) return damaged(format, "its format version is 0");
    return Unsealed{version, sum, file.subspan(envelope_size)};
}

Result<Unsealed> unseal(std::span<const std::byte> file, const Format& format,
                        const JobSystem& jobs) noexcept {
    auto opened = open_envelope(file, format);
    if (!opened) return opened;
    if (auto ok = verify(*opened, format, jobs, read_nothing); !ok) return pass(ok);
    return opened;
}

Result<void> verify(const Unsealed& file, const Format& format, const JobSystem& jobs,
                    ReadChunk read) noexcept {
    if (checksum(file.body, file.version, jobs, read) == file.checksum) return {};
    return damaged(format, "its checksum is wrong");
}

}  // namespace mordant::detail
