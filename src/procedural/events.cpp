// Sends events to handlers, one at a time and in order.
#include "src/procedural/state.hpp"

namespace mordant::procedural {

using namespace detail;

void ServiceState::send(Record& model, Events& event) noexcept {
    event.front().model = model.handle();
    events.splice(events.end(), event);
}

void ServiceState::deliver() noexcept {
    for (; !events.empty(); events.pop_front()) {
        const Service::Subscription newest = last_subscription;
        for (auto next = handlers.begin(); next != handlers.end() && next->first <= newest;) {
            const auto [subscription, handler] = *next;
            run_callback("a handler", handler_outcome, [&, &hear = *handler] { hear(events.front()); });
            next = handlers.upper_bound(subscription);
        }
    }
}

Call::~Call() {
    if (service_->depth == 1) {
        service_->deliver();
        while (service_->take_turn(false)) service_->deliver();
    }
    --service_->depth;
}

Result<Service::Subscription> Service::subscribe(std::function<void(const Event&)> handler) noexcept {
    if (!handler) return fail(ErrorCode::invalid_argument, "the handler is empty");
    return or_out_of_memory([&]() -> Result<Subscription> {
        state_->handlers.emplace(state_->last_subscription + 1,
                                 std::make_shared<decltype(handler)>(std::move(handler)));
        return ++state_->last_subscription;
    });
}

void Service::unsubscribe(Subscription subscription) noexcept {
    // Out of the map first, since the handler's destructor may call back in.
    const auto dropped = state_->handlers.extract(subscription);
}

}  // namespace mordant::procedural
