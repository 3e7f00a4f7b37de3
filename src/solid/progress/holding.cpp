#include "src/solid/progress/holding.hpp"

#include <numeric>

#include "src/base/disjoint_sets.hpp"
#include "src/solid/blocks.hpp"

namespace mordant::detail {
namespace {

/// The share of the whole from which a piece is propped up.
constexpr double large_share = 0.08;

/// In cells. The first takes in every tetrahedron round a node.
constexpr float prop_radius = 1.75F;
constexpr std::int32_t prop_reach = 4;

constexpr float never = -1e37F;
constexpr float always = 1e37F;

}  // namespace

/// The edges within one brick.
class Holding::BrickEdges {
public:
    BrickEdges(Holding& own, std::uint32_t position)
        : own_(own),
          brick_(*own.subject_.solid.bricks.find(own.survey_.keys[position])),
          contacts_(*own.subject_.solid.contacts.find(brick_.key)),
          unraised_(own.scores_[position].nodes),
          first_(own.firsts_[position]) {
        inside_.fill(no_number);
    }

    void run() {
        own_.ok_ = own_.ok_ && grips_.assign(contacts_.slot_count, {0, 0, never}, own_.allocator_);
        for (const Member& member : brick_.members) {
            if (own_.ok_ && own_.subject_.has(member.body)) add_member(member);
        }
        for (std::uint32_t slot = 0; own_.ok_ && slot < contacts_.ties.count; ++slot)
            own_.tie_ends_[contacts_.ties.first + slot] = grips_[slot];
        for (std::uint32_t slot = contacts_.ties.count; own_.ok_ && slot < grips_.size(); slot += 2)
            add({grips_[slot].from, grips_[slot + 1].from,
                 std::min(grips_[slot].level, grips_[slot + 1].level)});
    }

private:
    void add(const Edge& edge) {
        own_.ok_ = own_.ok_ && (edge.level == never || own_.edges_.append(edge, own_.allocator_));
    }

    std::uint32_t vertex_at(std::uint16_t node) const {
        return first_ + member_->number_of(node_in_brick(node));
    }
    float score_at(std::uint16_t node) const { return (*damage_)[node] >= 0 ? scores_[node] : never; }
    float score_at(const Site& site) const {
        float score = 0;
        for_each_node(site, [&](std::uint16_t node, float weight) { score += weight * scores_[node]; });
        return score;
    }

    /// From the node that lasts longest.
    Edge grip_at(const Site& site) const {
        Edge grip{0, 0, never};
        for_each_node(site, [&](std::uint16_t node, float /*weight*/) {
            if (member_->has(node_in_brick(node)) && score_at(node) > grip.level)
                grip = {vertex_at(node), 0, score_at(node)};
        });
        grip.level = std::min(grip.level, score_at(site));
        return grip;
    }

    void raise_line(std::uint16_t lower, std::uint32_t line, float level) {
        float& best = lines_[std::size_t{lower} * 7 + line - 1];
        best = std::max(best, std::min({level, score_at(lower), score_at(node_along(lower, line))}));
    }

    void add_surface_cell(const Layer& layer, const LayerCell& cell) {
        const unsigned inside = brick_.corners_inside(layer, cell);
        std::array<float, 6> last{};  // When each tetrahedron's material is gone.
        last.fill(never);
        for (const Fragment& fragment : cell.fragments.of(brick_.fragments)) {
            const Patch& patch = brick_.patches[fragment.patch_number()];
            const bool holds = (fragment.is_anchor != 0 && own_.heeds_anchors_) ||
                               (is_kept(patch.role) && own_.subject_.bodies == nullptr);
            for (const FragmentCorner corner : brick_.corners_of(fragment)) {
                const Site& site = brick_.sites[patch.sites.first + corner.site];
                last[fragment.tet_number()] = std::max(last[fragment.tet_number()], score_at(site));
                if (holds) add(grip_at(site));
            }
        }
        for (std::size_t tet = 0; tet < 6; ++tet) {
            const std::array corners = tet_lines(tet);
            for (const std::uint32_t corner : corners) {
                if ((inside >> corner & 1U) != 0)
                    last[tet] = std::max(last[tet], scores_[node_along(cell.cell, corner)]);
            }
            for (std::size_t i = 0; i < 4; ++i) {
                for (std::size_t j = i + 1; j < 4; ++j)
                    raise_line(node_along(cell.cell, corners[i]), corners[i] ^ corners[j], last[tet]);
            }
        }
    }

    void add_layer(std::uint32_t number) {
        const Layer& layer = brick_.layers[number];
        for (const LayerCell& cell : layer.cells.of(brick_.cells)) {
            if (cell.fragments.count != 0) add_surface_cell(layer, cell);
            for (std::uint32_t line = 1; line < 8 && cell.fragments.count == 0; ++line)
                raise_line(cell.cell, line, always);
            if (!brick_.is_inside(layer, cell.cell)) continue;
            const std::uint32_t other = std::exchange(inside_[cell.cell], vertex_at(cell.cell));
            if (other != no_number) add({other, inside_[cell.cell], score_at(cell.cell)});
        }
        for (const ContactEnd& end :
             std::ranges::equal_range(contacts_.ends, number, {}, &ContactEnd::layer)) {
            if (end.slot != ContactEnd::held)
                grips_[end.slot] = grip_at(end.site);
            else if (own_.subject_.bodies == nullptr)
                add(grip_at(end.site));
        }
    }

    void add_member(const Member& member) {
        member_ = &member;
        const SolidData& solid = own_.subject_.solid;
        scores_ = BrickField{.scores = unraised_.data(),
                             .late = solid.most_lateness != 0 ? &solid : nullptr,
                             .key = brick_.key,
                             .score_range = own_.score_range_}
                      .scores_of(member.body, raised_);
        damage_ = &own_.subject_.damage->of(brick_.key, member.body);
        own_.ok_ = lines_.assign(simd::brick_nodes * 7, never, own_.allocator_);
        for (std::uint32_t layer = member.layers.first; own_.ok_ && layer < member.layers.end(); ++layer)
            add_layer(layer);
        member.for_each_node([&](std::uint32_t number, std::uint16_t node) {
            for (std::uint32_t line = 1; own_.ok_ && line < 8; ++line) {
                const float level = lines_[std::size_t{node} * 7 + line - 1];
                if (level != never) add({first_ + number, vertex_at(node_along(node, line)), level});
            }
        });
    }

    Holding& own_;
    const Brick& brick_;
    const Contacts& contacts_;
    const std::array<float, simd::brick_nodes>& unraised_;
    std::uint32_t first_;
    Array<Edge> grips_;  // By slot. Each is an edge to vertex 0, if it were an anchor.
    std::array<std::uint32_t, simd::brick_nodes> inside_;
    // Of the member in hand.
    const Member* member_ = nullptr;
    const float* scores_ = nullptr;
    std::array<float, simd::brick_nodes> raised_;
    const DamageNodes* damage_ = nullptr;
    Array<float> lines_;  // By lower node and line.
};

/// Of the edges from one on, it keeps the highest that make no loop, in descending order. It calls
/// `on_join(edge, one set, the other)` before it joins two sets.
template <class OnJoin>
void Holding::keep_forest(std::size_t first_edge, std::span<std::uint32_t> sets,
                          const OnJoin& on_join) noexcept {
    const std::size_t count = edges_.size() - first_edge;
    levels_.clear();
    ok_ = ok_ && levels_.reserve(count, allocator_) && order_.assign(count, 0, allocator_) &&
          scratch_.reserve(2 * count, allocator_) &&
          kept_.assign(std::span{edges_}.subspan(first_edge), allocator_);
    if (!ok_ || count == 0) return;
    for (const Edge& edge : kept_) levels_.push_back(0.0 - edge.level);
    simd::sort_scores(levels_, scratch_.data(), order_.data());
    edges_.resize(first_edge);
    for (const std::uint32_t number : order_) {
        const Edge& edge = kept_[number];
        const auto [low, high] = std::minmax({root_in(sets, edge.from), root_in(sets, edge.to)});
        if (low == high) continue;
        on_join(edge, low, high);
        sets[high] = low;
        edges_.push_back(edge);
    }
}

/// With those before it.
void Holding::link_bricks(std::uint32_t position) noexcept {
    const Brick& brick = *subject_.solid.bricks.find(survey_.keys[position]);
    subject_.map.for_each_round(brick.key, [&](std::uint32_t key, const Int3& offset) {
        const std::uint32_t other = survey_.position_of(key);
        if (other >= position) return;
        for (const Member& ours : brick.members) {
            const Member* theirs = subject_.solid.bricks.find(key)->member(ours.body);
            if (theirs == nullptr) continue;
            for_each_shared_node(offset, 0, [&](std::uint16_t node, std::uint16_t /*its own*/) {
                const Int3 at = node_in_brick(node);
                if (ours.has(at) && theirs->has(minus(at, offset)))
                    ok_ =
                        ok_ && edges_.append({firsts_[position] + ours.number_of(at),
                                              firsts_[other] + theirs->number_of(minus(at, offset)), always},
                                             allocator_);
            });
        }
    });
}

/// Each brick's edges are thinned by themselves, which keeps the list to about one for each node.
bool Holding::list_edges() noexcept {
    const Array<TieEnd>& ends = subject_.solid.ties->ends;
    edges_.clear();
    ok_ = firsts_.assign(1, 1, allocator_) && tie_ends_.assign(ends.size(), {0, 0, never}, allocator_);
    for (const std::uint32_t key : survey_.keys)
        ok_ = ok_ &&
              firsts_.append(firsts_.back() + subject_.solid.bricks.find(key)->member_nodes(), allocator_);
    if (!ok_ || !sets_.assign(firsts_.back(), 0, allocator_)) return false;
    std::iota(sets_.begin(), sets_.end(), 0U);
    for (std::uint32_t position = 0; ok_ && position < survey_.keys.count(); ++position) {
        const std::size_t first = edges_.size();
        BrickEdges(*this, position).run();
        keep_forest(first, sets_, [](const Edge& /*edge*/, std::uint32_t /*low*/, std::uint32_t /*high*/) {});
        link_bricks(position);
    }
    for (std::uint32_t i = 0; ok_ && i < ends.count(); ++i) {
        const bool is_held = ends[i].other == no_number && subject_.bodies == nullptr;
        const Edge other =
            ends[i].other < i ? tie_ends_[ends[i].other] : Edge{0, 0, is_held ? always : never};
        const float level = std::min(tie_ends_[i].level, other.level);
        ok_ = level == never || edges_.append({tie_ends_[i].from, other.from, level}, allocator_);
    }
    return ok_;
}

/// The node of its tetrahedron that lasts longest, or `no_number`.
std::uint32_t Holding::vertex_of(const Sample& sample) const noexcept {
    const Member* member = subject_.solid.bricks.find(survey_.keys[sample.brick])->member(sample.body);
    const auto& [x, y, z] = sample.in_cell;
    std::pair best{never, no_number};
    for (const std::uint16_t node : tet_nodes(sample.cell, tet_of(x >= y, y >= z, x >= z))) {
        if (member != nullptr && member->has(node_in_brick(node)))
            best = std::max(best, {scores_[sample.brick].nodes[node],
                                   firsts_[sample.brick] + member->number_of(node_in_brick(node))});
    }
    return best.second;
}

/// Gives each vertex that reaches the anchors its parent.
void Holding::hang_tree() noexcept {
    Array<std::uint32_t>& first_ends = sets_;  // Each vertex's ends of edges are a list.
    Array<std::uint32_t> next_ends;
    Array<std::uint32_t>& stack = order_;
    ok_ = ok_ && next_ends.assign(2 * edges_.size(), 0, allocator_) &&
          vertices_.assign(sets_.size(), {}, allocator_) && stack.reserve(sets_.size(), allocator_) &&
          stack.assign(1, 0, allocator_);
    if (!ok_) return;
    std::ranges::fill(first_ends, no_number);
    for (std::uint32_t end = 0; end < next_ends.count(); ++end)
        next_ends[end] =
            std::exchange(first_ends[end % 2 == 0 ? edges_[end / 2].from : edges_[end / 2].to], end);
    while (!stack.empty()) {
        const std::uint32_t from = stack.back();
        stack.pop_back();
        for (std::uint32_t end = first_ends[from]; end != no_number; end = next_ends[end]) {
            const Edge& edge = edges_[end / 2];
            const std::uint32_t to = end % 2 == 0 ? edge.to : edge.from;
            if (to == vertices_[from].parent) continue;
            vertices_[to] = {from, edge.level, std::min(edge.level, vertices_[from].held_until)};
            stack.push_back(to);
        }
    }
}

bool Holding::measure(std::span<const Sample> samples, std::span<double> sample_scores) noexcept {
    if (!list_edges() || !edges_.reserve_more(samples.size() + 1, allocator_)) return false;
    const std::uint32_t first_sample = firsts_.back();
    const bool has_anchors = std::ranges::any_of(edges_, [](const Edge& edge) { return edge.to == 0; });
    for (std::uint32_t i = 0; i < samples.size(); ++i) {
        const std::uint32_t vertex = vertex_of(samples[i]);
        if (vertex != no_number)
            edges_.push_back({vertex, first_sample + i, static_cast<float>(sample_scores[i])});
    }
    if (!has_anchors)
        edges_.push_back({0,
                          first_sample + static_cast<std::uint32_t>(std::ranges::max_element(sample_scores) -
                                                                    sample_scores.begin()),
                          always});

    Array<std::uint32_t> sizes;  // By set, in samples.
    if (!sets_.assign(first_sample + samples.size(), 0, allocator_) ||
        !sizes.assign(sets_.size(), 0, allocator_))
        return false;
    std::iota(sets_.begin(), sets_.end(), 0U);
    std::fill(sizes.begin() + first_sample, sizes.end(), 1U);
    const auto large = static_cast<std::uint32_t>(large_share * static_cast<double>(samples.size())) + 8;
    large_.clear();
    keep_forest(0, sets_, [&](const Edge& edge, std::uint32_t low, std::uint32_t high) {
        const bool was_large = std::max(sizes[low], sizes[high]) >= large;
        sizes[low] += sizes[high];
        if (low != 0 && !was_large && sizes[low] >= large)
            ok_ = ok_ && large_.append({edge.from, edge.level}, allocator_);
    });
    hang_tree();
    for (std::size_t i = 0; ok_ && i < samples.size(); ++i)
        sample_scores[i] = std::min<double>(sample_scores[i], vertices_[first_sample + i].held_until);
    return ok_;
}

void Holding::raise_round(std::uint32_t vertex, float level, float scale) noexcept {
    if (vertex == 0 || vertex >= firsts_.back() || vertices_[vertex].propped_until >= level) return;
    vertices_[vertex].propped_until = level;
    const auto position =
        static_cast<std::size_t>(std::ranges::upper_bound(firsts_, vertex) - firsts_.begin() - 1);
    const Brick& brick = *subject_.solid.bricks.find(survey_.keys[position]);
    const Member& member =
        std::ranges::upper_bound(brick.members, vertex - firsts_[position], {}, &Member::first_node)[-1];
    const auto number = static_cast<std::int32_t>(vertex - firsts_[position] - member.first_node);
    const Int3 node = plus(member.low, {number % member.size[0], number / member.size[0] % member.size[1],
                                        number / member.size[0] / member.size[1]});
    const SolidData& solid = subject_.solid;
    const float delay =
        solid.most_lateness == 0
            ? 0
            : solid.substances[NodeSubstances(solid, brick.key, member.body).at(node_number(node))].lateness *
                  score_range_;
    subject_.map.for_each_round(brick.key, [&](std::uint32_t key, const Int3& offset) {
        const std::uint32_t other = survey_.position_of(key);
        if (other == no_number) return;
        const Int3 middle = minus(node, offset);
        Int3 low{};
        Int3 size{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::max(middle[axis] - prop_reach, -1);
            size[axis] = std::min(middle[axis] + prop_reach, brick_cells + 1) + 1 - low[axis];
        }
        for_each_in_box(low, size, [&](const Int3& at) {
            // It falls so steeply that it is far below the scores round it where it ends.
            const Vector arm = to_vector(minus(at, middle));
            const auto rise = static_cast<float>(prop_radius * prop_radius - dot(arm, arm)) / 1.5F;
            float& score = scores_[other].nodes[node_number(at)];
            score = std::max(score, level - delay + rise / scale);
        });
    });
}

bool Holding::prop_large_pieces(float scale) noexcept {
    bool has_any = false;
    for (const auto& [start, level] : large_) {
        for (std::uint32_t at = start; vertices_[at].held_until < level; at = vertices_[at].parent) {
            if (vertices_[at].level >= level) continue;
            raise_round(at, level, scale);
            raise_round(vertices_[at].parent, level, scale);
            has_any = true;
        }
    }
    for (BrickScores& brick : scores_) {
        pad_nodes(brick.nodes.data());
        brick.measure();
    }
    return has_any;
}

}  // namespace mordant::detail
