// A host of the C API whose allocations may fail, and whose arguments are rarely wrong.
#pragma once

#include <mordant/mordant.h>

#include "tests/c/c_mesh.hpp"
#include "tests/fuzz/input.hpp"

namespace fuzz {

class Caller {
public:
    Caller(const Caller&) = delete;
    Caller& operator=(const Caller&) = delete;

protected:
    explicit Caller(Input& in) : in_(in), source_(in) {
        hooks_.allocate = [](void* user, std::size_t size, std::size_t /*alignment*/) -> void* {
            auto& caller = *static_cast<Caller*>(user);
            if (caller.in_.rarely()) return nullptr;
            caller.bytes_ += size;
            return operator new(size, std::align_val_t{64});
        };
        hooks_.deallocate = [](void* user, void* memory, std::size_t size) {
            static_cast<Caller*>(user)->bytes_ -= size;
            operator delete(memory, std::align_val_t{64});
        };
    }
    ~Caller() { require(bytes_ == 0); }

    /// Each turn makes one of the calls, which must leave a message exactly if it fails.
    template <class Game, std::size_t Count>
    void play_turns(Game& game, const std::array<mordant_status (Game::*)(), Count>& calls) {
        for (int turn = 0; turn < 40 && !in_.is_spent(); ++turn) {
            error_.message[0] = '\0';
            const mordant_status status = (game.*calls[in_.below(Count)])();
            require((status == MORDANT_OK) == (error_.message[0] == '\0'));
        }
    }

    template <class T>
    T* or_null(T* pointer) {
        return in_.rarely() ? nullptr : pointer;
    }

    template <class Struct>
    std::size_t size_of() {
        return in_.rarely() ? in_.below(sizeof(Struct)) : sizeof(Struct);
    }

    mordant_source source() {
        return {size_of<mordant_source>(),
                in_.mostly(in_.below(3)),
                {in_.single(), in_.single(), in_.single()},
                {in_.single(), in_.single(), in_.single()},
                in_.single()};
    }

    mordant_pattern pattern_from(const mordant_source& from) {
        return {size_of<mordant_pattern>(),
                in_.number(),
                in_.number(),
                {0, in_.single(), 0},
                in_.mostly(1U),
                {},
                or_null(&from),
                in_.below(2),
                1,
                {0, in_.number(), 0}};
    }

    /// Replaces a handle if `call` makes a new one.
    template <class Handle, class Call>
    static mordant_status replace(Handle*& handle, void (*drop)(Handle*), const Call& call) {
        Handle* made = nullptr;
        const mordant_status status = call(&made);
        require((status == MORDANT_OK) == (made != nullptr));
        if (made != nullptr) drop(std::exchange(handle, made));
        return status;
    }

    Input& in_;
    Mesh source_;
    support::CMesh own_{source_.view};
    mordant_resources hooks_{sizeof hooks_, nullptr, nullptr, this, nullptr, nullptr, 0};
    mordant_error error_{};

private:
    std::size_t bytes_ = 0;
};

}  // namespace fuzz
