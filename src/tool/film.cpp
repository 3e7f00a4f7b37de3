#include "src/tool/film.hpp"

#include <numbers>

#include "src/tool/effects/carve.hpp"
#include "src/tool/effects/strain.hpp"
#include "src/tool/plan.hpp"
#include "src/tool/preview/flotsam.hpp"
#include "src/tool/preview/renderer.hpp"
#include "src/tool/scene/clips.hpp"
#include "src/tool/scene/transforms.hpp"
#include "src/tool/terminal.hpp"

namespace tool {
namespace {

Eigen::Affine3d view_of(const Scene& scene, const Request& request) {
    Eigen::Matrix3d upright = scene.axes;
    if (!request.up.empty()) {
        const Eigen::Vector3d up =
            (request.up.starts_with('-') ? -1 : 1) * Eigen::Vector3d::Unit(request.up.back() - 'x');
        const Eigen::Vector3d right =
            request.up.back() == 'x' ? Eigen::Vector3d(0, -up.x(), 0) : Eigen::Vector3d::UnitX();
        upright << right.transpose(), up.transpose(), right.cross(up).transpose();
    }
    return Eigen::Affine3d(
        Eigen::AngleAxisd(request.turn * std::numbers::pi / 180, Eigen::Vector3d::UnitY()) * upright);
}

std::uint32_t embers_of(const Request& request) {
    return request.embers.value_or(request.clip || request.through_material ? 60 : 0);
}

class Shoot {
public:
    Shoot(const Job& job, const Request& request, bool is_strip)
        : job_(job),
          request_(request),
          model_(job.scene, request.is_solid ? Model::Morphs::applied : Model::Morphs::ignored),
          shown_(job.scene),
          clip_(request.clip ? &find_clip(job.scene, *request.clip) : nullptr),
          steps_(is_one_way(request) ? 60 : 40),
          is_strip_(is_strip) {
        if (clip_ != nullptr) split_transforms(shown_);
        rest_nodes_ = shown_.nodes;
    }

    Frames shell(int size) {
        const mordant::Catalog catalog = rank(model_, job_.resistance, request_);
        Renderer renderer(job_.scene, framing(), size);
        renderer.use(catalog);
        mordant::Surface surface{catalog};
        return run(renderer, [&](int step, Frames& frames) {
            if (!is_shown(step)) return;
            if (request_.hit && progress_at(step) >= request_.hit_at && surface.catalog() == catalog) {
                must(surface.set_catalog(after_hit(catalog, request_)));
                renderer.use(surface.catalog());
            }
            must(surface.set_progress(progress_at(step)));
            if (clip_ != nullptr) renderer.show(posed_at(step));
            frames.push_back(renderer.draw(surface, request_.glow));
        });
    }

    Frames solid(int size) {
        const Insides insides = insides_of(job_.scene, model_, request_);
        Flotsam flotsam(job_.scene, model_, insides);
        mordant::Carving carving = start_carving(
            job_, model_, request_, [&](const mordant::Update& update, const mordant::Solid& of) {
                flotsam.add(update, of, Pose(posed_at(0)), 0);
            });
        Renderer renderer(job_.scene, framing(), size);
        const mordant::UpdateOptions options{std::pow(carving.solid().cell(), 3), embers_of(request_)};
        return run(renderer, [&](int step, Frames& frames) {
            if (!is_shown(step) && !is_one_way(request_)) return;
            must(carving.set_progress(progress_at(step)));
            flotsam.add(must(carving.update(options)), carving.solid(), Pose(posed_at(step)),
                        step * frame_seconds);
            if (!is_shown(step)) return;
            shown_.nodes = rest_nodes_;
            shown_.parts = job_.scene.parts;
            shown_.materials = job_.scene.materials;
            insides.add_materials(shown_);
            carve(shown_, model_, carving, insides, !request_.shows_load);
            if (request_.shows_load) show_strain(shown_, carving);
            flotsam.show(posed_at(step), step * frame_seconds);
            frames.push_back(renderer.draw(shown_, request_.glow));
        });
    }

private:
    double progress_at(int step) const { return std::min(static_cast<double>(step) / steps_, 1.0); }
    bool is_shown(int step) const { return !is_strip_ || step % (steps_ / 5) == 0; }

    Scene& posed_at(int step) {
        shown_.nodes = rest_nodes_;
        if (clip_ != nullptr) play_clip(*clip_, step * frame_seconds, shown_.nodes);
        return shown_;
    }

    Framing framing() {
        const Eigen::Affine3d camera = camera_for(view_of(job_.scene, request_));
        Eigen::AlignedBox3d bounds;
        shown_.parts = job_.scene.parts;
        for (int step = 0; step <= (clip_ != nullptr ? steps_ : 0); ++step)
            bounds.extend(bounds_of(posed_at(step), camera));
        return {camera, bounds};
    }

    template <class Step>
    Frames run(const Renderer& renderer, const Step& take) const {
        if (!renderer.unreadable_images().empty())
            say("warning: cannot decode " + listed(renderer.unreadable_images()));
        // What is still in the air at the end gets time to go.
        const int last = is_strip_ ? steps_ / 5 * 4 : steps_ + (is_one_way(request_) ? 14 : 0);
        ProgressLine line("rendering");
        Frames frames;
        for (int step = 0; step <= last; ++step) {
            take(step, frames);
            line.update(static_cast<double>(frames.size()) / (is_strip_ ? 5 : last + 1));
        }
        return frames;
    }

    const Job& job_;
    const Request& request_;
    Model model_;
    Scene shown_;
    const Clip* clip_;
    std::vector<Node> rest_nodes_;
    int steps_;  // From whole to gone.
    bool is_strip_;
};

}  // namespace

bool is_one_way(const Request& request) {
    return request.clip ||
           (request.is_solid && (request.anchor_below || !request.cuts.empty() || embers_of(request) != 0));
}

Frames film(const Job& job, const Request& request, int size, bool is_strip) {
    Shoot shoot(job, request, is_strip);
    return request.is_solid ? shoot.solid(size) : shoot.shell(size);
}

}  // namespace tool
