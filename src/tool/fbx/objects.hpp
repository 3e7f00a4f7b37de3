// An FBX file is a list of objects, and a list of the connections between them.
#pragma once

#include <Eigen/Geometry>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "src/tool/scene/contents.hpp"

#include "src/tool/write/text_formats.hpp"

namespace tool::fbx {

/// 0 is the scene's root.
using Id = std::int64_t;

/// Lines of text, indented by the tabs that some readers parse it by.
class Text {
public:
    explicit Text(std::size_t depth) : depth_(depth) {}

    void line(std::string_view statement);
    void open(std::string_view statement);
    void close();

    void floats(std::string_view name, std::span<const double> values);
    void integers(std::string_view name, std::span<const std::int64_t> values);
    void matrix(std::string_view name, const Eigen::Affine3d& transform);

    // The entries of a Properties70 block.
    void number(std::string_view name, double value);
    void choice(std::string_view name, int value);
    void vector(std::string_view name, std::string_view type, const Eigen::Vector3d& value);
    void time(std::string_view name, std::int64_t ticks);

    std::string bytes;

private:
    void array(std::string_view name, std::size_t count, const std::string& values);

    std::size_t depth_;
};

class Objects : public Text {
public:
    Objects() : Text(1) {}

    /// Opens an object, which the caller fills and closes. `name` starts with its class and "::".
    Id start(const std::string& type, const std::string& name, std::string_view kind);

    void connect(Id child, Id parent, std::string_view property = {});

    std::map<std::string, std::size_t> counts;
    Text connections{1};

private:
    Id last_ = 1'000'000;
};

/// In quotes, with any inside replaced.
std::string quoted(std::string_view text);

/// Degrees about x, then y, then z: of all that give the rotation, the nearest to `near`.
Eigen::Vector3d euler_angles(const Eigen::Quaterniond& rotation, const Eigen::Vector3d& near);

std::int64_t ticks_of(double seconds);

/// What a node became.
struct NodeIds {
    Id model = 0;
    std::vector<std::vector<Id>> morphs{};  ///< For each of its parts, each morph's channel.
};

/// What a part became.
struct PartModel {
    Id id = 0;
    Eigen::Affine3d placement = Eigen::Affine3d::Identity();
};

/// With its skin and its morphs, whose channels it adds to its node's ids.
void write_mesh(Objects& objects, const Scene& scene, const Part& part, const PartModel& model,
                std::vector<NodeIds>& ids);

/// The slots that FBX has.
const std::map<Slot, const char*>& texture_properties();

Id write_material(Objects& objects, const Material& material, const std::string& name, TextureFiles& files,
                  Contents& lost);

/// Returns its length in ticks.
std::int64_t write_clip(Objects& objects, const Scene& scene, const Clip& clip, const std::string& name,
                        const std::vector<NodeIds>& ids);

}  // namespace tool::fbx
