#include "src/c/solids.hpp"
#include "src/solid/flipbook/book.hpp"

using namespace mordant;
using namespace mordant::c;

namespace {

Result<void> hand_over_book(Result<Flipbook> made, mordant_flipbook** out) {
    return std::move(made).map([&](const Flipbook& book) {
        *out = mordant_flipbook_retain(reinterpret_cast<const mordant_flipbook*>(&SolidAccess::data(book)));
    });
}

}  // namespace

mordant_status mordant_flipbook_bake(const mordant_solid* solid, const mordant_pattern* pattern,
                                     const mordant_flipbook_options* options,
                                     const mordant_resources* resources, mordant_flipbook** out,
                                     mordant_error* error) {
    Call call(error, resources);
    call.need(solid, "solid");
    call.need(static_cast<void*>(out), "out");
    const Pattern rule = call.pattern(pattern);
    const mordant_flipbook_options given = call.read_optional(options, "options");
    return call.run([&] {
        const std::uint32_t steps = given.steps != 0 ? given.steps : FlipbookOptions{}.steps;
        return hand_over_book(
            Flipbook::bake(share(solid), rule, {steps, given.through_material != 0, call.resources()}), out);
    });
}

mordant_status mordant_flipbook_load(const mordant_solid* solid, const void* bytes, size_t size,
                                     const mordant_resources* resources, mordant_flipbook** out,
                                     mordant_error* error) {
    Call call(error, resources);
    call.need(solid, "solid");
    call.need(static_cast<void*>(out), "out");
    const auto file = call.array<const std::byte>(bytes, size, "bytes");
    return call.run(
        [&] { return hand_over_book(Flipbook::load(share(solid), file, call.resources()), out); });
}

mordant_flipbook* mordant_flipbook_retain(const mordant_flipbook* book) {
    if (book != nullptr) data_of(book)->owners.fetch_add(1, std::memory_order_relaxed);
    return const_cast<mordant_flipbook*>(book);
}

void mordant_flipbook_release(mordant_flipbook* book) {
    if (book != nullptr) SolidAccess::adopt(data_of(book));
}

mordant_status mordant_flipbook_save(const mordant_flipbook* book, void* out, size_t room, size_t* size,
                                     mordant_error* error) {
    Call call(error);
    call.need(book, "book");
    call.need(size, "size");
    return call.run([&]() -> Result<void> {
        const auto needed = static_cast<size_t>(saved_size(*data_of(book)));
        if (out != nullptr && room < needed)
            return fail(ErrorCode::invalid_argument, "the buffer has room for ", room, " bytes, not ",
                        needed);
        *size = needed;
        return out == nullptr ? Result<void>{}
                              : save_flipbook(*data_of(book), {static_cast<std::byte*>(out), needed});
    });
}

uint32_t mordant_flipbook_steps(const mordant_flipbook* book) {
    return book == nullptr ? 0 : data_of(book)->steps();
}

size_t mordant_flipbook_memory(const mordant_flipbook* book) {
    return book == nullptr ? 0 : share(book).memory();
}

void mordant_flipbook_vertices(const mordant_flipbook* book, mordant_vertices* out) {
    if (out != nullptr) *out = book == nullptr ? mordant_vertices{} : to_c(data_of(book)->whole.vertices);
}

size_t mordant_flipbook_indices(const mordant_flipbook* book, const uint32_t** out) {
    return lend(book == nullptr ? std::span<const uint32_t>{} : data_of(book)->whole.indices, out);
}

size_t mordant_flipbook_draws(const mordant_flipbook* book, double progress, const mordant_draw_range** out) {
    return lend(book == nullptr ? std::span<const DrawRange>{} : data_of(book)->draws(progress), out);
}
