// An FBX file is a list of objects, and a list of the connections between them.
#pragma once

#include <Eigen/Geometry>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "src/tool/fbx/record.hpp"
#include "src/tool/scene/contents.hpp"
#include "src/tool/write/text_formats.hpp"

namespace tool::fbx {

/// 0 is the scene's root.
using Id = std::int64_t;

/// A record's settings. Each names its own type, in the spelling that readers check.
class Properties {
public:
    explicit Properties(Record& owner) : list_(owner.add_block("Properties70")) {}

    void number(std::string_view name, double value) { list_.add("P", name, "Number", "", "A", value); }
    /// A number that no clip can animate.
    void constant(std::string_view name, double value) {
        list_.add("P", name, "double", "Number", "", value);
    }
    void integer(std::string_view name, int value) { list_.add("P", name, "int", "Integer", "", value); }
    void choice(std::string_view name, int value) { list_.add("P", name, "enum", "", "", value); }
    void text(std::string_view name, std::string_view value) {
        list_.add("P", name, "KString", "", "", value);
    }
    void time(std::string_view name, std::int64_t ticks) { list_.add("P", name, "KTime", "Time", "", ticks); }
    void vector(std::string_view name, std::string_view type, const Eigen::Vector3d& value) {
        list_.add("P", name, type, "", "A", value.x(), value.y(), value.z());
    }

private:
    Record& list_;
};

struct Object {
    Id id;
    Record& record;
};

class Objects {
public:
    /// Adds the lists to a file, which must outlive this.
    explicit Objects(Record& file);

    /// For the caller to fill. `family` is the class that goes with its name, which is often its type.
    Object add(const std::string& type, std::string_view family, std::string_view name,
               std::string_view kind);

    void connect(Id child, Id parent, std::string_view property = {});

    /// Says how many there are of each type, once all are added.
    void define();

private:
    Record& definitions_;
    Record& objects_;
    Record& connections_;
    std::map<std::string, std::int32_t> counts_;
    Id last_ = 1'000'000;
};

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
