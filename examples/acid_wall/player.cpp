// OGRE has no input of its own, so this asks the X server.
#include <iostream>

#include "drivers.hpp"

// Last, because of its macros.
#include <X11/Xlib.h>
#include <X11/keysym.h>

namespace acid {
namespace {

class Controls {
public:
    explicit Controls(const ogre_adapter::Stage& stage) : stage_(stage) {
        stage.window->getCustomAttribute("XDISPLAY", static_cast<void*>(&display_));
        stage.window->getCustomAttribute("WINDOW", &window_);
    }

    Input read(const mordant::Carving& wall) {
        Window other = 0;
        int unused = 0;
        int x = 0;
        int y = 0;
        unsigned buttons = 0;
        XQueryPointer(display_, window_, &other, &other, &unused, &unused, &x, &y, &buttons);
        const Eigen::Vector2f at{static_cast<float>(x) / static_cast<float>(stage_.window->getWidth()),
                                 static_cast<float>(y) / static_cast<float>(stage_.window->getHeight())};
        Input input;
        if (at.minCoeff() < 0 || at.maxCoeff() > 1) return input;

        const Ogre::Ray sight = stage_.scene->getCamera("eye")->getCameraToViewportRay(at.x(), at.y());
        const mordant::Ray ray{Eigen::Vector3f(sight.getOrigin().ptr()),
                               Eigen::Vector3f(sight.getDirection().ptr())};
        if ((buttons & Button1Mask) != 0) input.spray = ray;
        if ((buttons & Button3Mask) != 0 && ray.direction.z() < 0) {
            // A hole gives a ray nothing to hit, so this aims at the wall's middle plane.
            input.heal = {.from = ray.from - ray.direction * (ray.from.z() / ray.direction.z()),
                          .radius = 8 * static_cast<float>(wall.solid().cell()),
                          .strength = 0.15F};
        }
        XQueryKeymap(display_, keys_.data());
        const auto axis = [&](KeySym less, KeySym more) {
            return (is_down(more) ? 3.0F : 0) - (is_down(less) ? 3.0F : 0);
        };
        input.walk = {axis(XK_Left, XK_Right), 0, axis(XK_Up, XK_Down)};
        if (is_down(XK_h)) input.heal = {.radius = 20};
        input.saves = is_down(XK_s);
        input.loads = is_down(XK_l);
        return input;
    }

private:
    bool is_down(KeySym key) const {
        const unsigned code = XKeysymToKeycode(display_, key);
        return (static_cast<unsigned>(keys_[code / 8]) >> (code % 8) & 1U) != 0;
    }

    const ogre_adapter::Stage& stage_;
    Display* display_ = nullptr;
    Window window_ = 0;
    std::array<char, 32> keys_{};
};

}  // namespace

void play_in_window(ogre_adapter::Stage& stage, Game& game) {
    std::cout << "The left button sprays and the right one heals. The arrows walk, H heals all, S saves and "
                 "L loads.\n";
    Controls controls(stage);
    stage.window->setVSyncEnabled(true);  // A frame is a splash.
    stage.run([&](float dt) { game.play(controls.read(game.wall()), dt); });
}

}  // namespace acid
