// The adapter against real OGRE, judged by its pixels.
#include "examples/ogre/ogre_engine.hpp"
#include "examples/ogre/stage.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/picture.hpp"
#include "tests/support/shell.hpp"

namespace {

using namespace mordant;
using namespace ogre_adapter;
using namespace support;
using Pixels = std::vector<Rgb>;

class InOgre : public testing::Test {
protected:
    static void SetUpTestSuite() { stage = std::make_unique<Stage>(160, 120, Ogre::ColourValue::Blue); }
    static void TearDownTestSuite() { stage.reset(); }

    InOgre() { stage->eye->setPosition(0, 0, 10); }
    ~InOgre() override {
        stage->scene->destroyAllEntities();
        EXPECT_EQ(kit.live_bytes(), 0U);
    }

    static Ogre::Entity* add_wall() {
        static int count = 0;
        return stage->add_box("wall" + std::to_string(count++), {4, 4, 0.01F}, {16, 16, 1}, {0, 0, 0},
                              Ogre::ColourValue::Red);
    }

    static Pixels frame(float dt = 0) {
        const Ogre::Image image = stage->render(dt);
        const auto* first = reinterpret_cast<const Rgb*>(image.getData());
        return {first, first + std::size_t{image.getWidth()} * image.getHeight()};
    }

    static double covered(const Pixels& pixels) {
        return static_cast<double>(
            std::ranges::count_if(pixels, [](const Rgb& pixel) { return pixel != Rgb{0, 0, 255}; }));
    }

    void expect_whole_life(SurfaceId id, const Pixels& original) {
        ASSERT_GT(covered(original), 3000);
        EXPECT_TRUE(frame() == original);
        must(kit.play(id, 1));
        EXPECT_NEAR(covered(frame(0.5F)) / covered(original), 0.5, 0.06) << "holes show the background";
        EXPECT_EQ(covered(frame(0.5F)), 0);
        must(kit.play(id, 1, {.reverse = true}));
        EXPECT_TRUE(frame(1) == original);
        must(kit.set_progress(id, 1));
        kit.destroy(id);
        EXPECT_TRUE(frame() == original);
    }

    static inline std::unique_ptr<Stage> stage;
    OgreEngine engine{*stage->scene};
    OgreFrameLoop frame_loop;
    Kit kit{{.engine = &engine, .frame_loop = &frame_loop}};
};

TEST_F(InOgre, ABoundEntityErodesKnitsAndComesBack) {
    Ogre::Entity* wall = add_wall();
    const Pixels original = frame();
    expect_whole_life(must(kit.bind(part_of(wall))), original);
}

TEST_F(InOgre, AWholeEntityIsDrawnFromItsOwnIndices) {
    Ogre::Entity* wall = add_wall();
    const double whole = covered(frame());
    const SurfaceId id = must(kit.bind(part_of(wall)));
    wall->getMesh()->getSubMesh(0)->indexData->indexCount = 3;  // Which the uploaded copy does not see.
    EXPECT_LT(covered(frame()), whole / 10);
    must(kit.set_progress(id, 0.01));
    EXPECT_GT(covered(frame()), whole * 0.9);
    must(kit.set_progress(id, 0));
    EXPECT_LT(covered(frame()), whole / 10);
}

TEST_F(InOgre, AMeshLoadedFromAFileWithTheDefaultsBinds) {
    Ogre::Entity* made = add_wall();
    const Pixels original = frame();
    const auto file = std::make_shared<Ogre::MemoryDataStream>(std::size_t{1} << 20U);
    made->getMesh()->getSubMesh(0)->setMaterial(made->getSubEntity(0)->getMaterial());
    Ogre::MeshSerializer().exportMesh(made->getMesh().get(), file);
    stage->scene->destroyEntity(made);

    const Ogre::MeshPtr mesh =
        Ogre::MeshManager::getSingleton().createManual("from a file", Ogre::RGN_DEFAULT);
    const Ogre::DataStreamPtr saved = std::make_shared<Ogre::MemoryDataStream>(file->getPtr(), file->tell());
    Ogre::MeshSerializer().importMesh(saved, mesh.get());
    const Ogre::HardwareBuffer& indices = *mesh->getSubMesh(0)->indexData->indexBuffer;
    ASSERT_TRUE((indices.getUsage() & Ogre::HardwareBuffer::HBU_WRITE_ONLY) != 0 &&
                !indices.hasShadowBuffer());
    Ogre::Entity* wall = stage->scene->createEntity(mesh);
    stage->scene->getRootSceneNode()->createChildSceneNode()->attachObject(wall);
    expect_whole_life(must(kit.bind(part_of(wall))), original);
}

TEST_F(InOgre, AManualLevelOfDetailDoesNotBringErodedFacesBack) {
    Ogre::Entity* near = add_wall();
    const Pixels full = frame();
    Ogre::Entity* far = stage->add_box("far", {3, 3, 0.01F}, 1, {0, 0, 0}, Ogre::ColourValue::Green);
    const Ogre::MeshPtr mesh = near->getMesh();
    mesh->getSubMesh(0)->setMaterial(near->getSubEntity(0)->getMaterial());
    Ogre::MeshLodUsage level;
    level.userValue = level.value = 1;
    level.manualName = "far";
    level.manualMesh = far->getMesh();
    mesh->_setLodInfo(2);
    mesh->_setLodUsage(1, level);
    stage->scene->destroyAllEntities();

    Ogre::Entity* wall = stage->scene->createEntity(mesh);
    stage->scene->getRootSceneNode()->createChildSceneNode()->attachObject(wall);
    const Pixels coarse = frame();
    ASSERT_NEAR(covered(coarse) / covered(full), 9.0 / 16, 0.05);
    const SurfaceId id = must(kit.bind(part_of(wall)));
    EXPECT_TRUE(frame() == full);
    must(kit.set_progress(id, 1));
    EXPECT_EQ(covered(frame()), 0);
    kit.destroy(id);
    EXPECT_TRUE(frame() == coarse);
}

TEST_F(InOgre, AnUnreadableEntityFallsBackToABoxThatDoesTheSame) {
    Ogre::Entity* wall = add_wall();
    const Pixels original = frame();
    Ogre::RenderOperation::OperationType& kind = wall->getMesh()->getSubMesh(0)->operationType;
    kind = Ogre::RenderOperation::OT_TRIANGLE_STRIP;
    EXPECT_TRUE(fails(kit.bind(part_of(wall)), ErrorCode::mesh_unreadable, "not a triangle list"));
    kind = Ogre::RenderOperation::OT_TRIANGLE_LIST;
    const SurfaceId id = must(kit.bind_box(part_of(wall), {}, {16, 16, 1}));
    EXPECT_EQ(stage->scene->getEntity(wall->getName() + "Surface")->getQueryFlags(), 0U);
    expect_whole_life(id, original);
    EXPECT_FALSE(stage->scene->hasEntity(wall->getName() + "Surface"));
}

TEST_F(InOgre, AnOverlayFollowsItsOriginalEvenToAnotherNode) {
    Ogre::Entity* wall = add_wall();
    const SurfaceId id = must(kit.bind_box(part_of(wall)));
    wall->detachFromParent();
    EXPECT_EQ(covered(frame()), 0);
    stage->scene->getRootSceneNode()->createChildSceneNode()->attachObject(wall);
    wall->getParentSceneNode()->translate(2, 1, 0);
    wall->getParentSceneNode()->setScale(0.5F, 1, 1);
    const Pixels moved = frame();
    kit.destroy(id);
    EXPECT_GT(covered(moved), 1000);
    EXPECT_TRUE(frame() == moved);
}

TEST_F(InOgre, EntitiesOfOneMeshErodeApart) {
    Ogre::Entity* wall = add_wall();
    const Pixels original = frame();
    Ogre::Entity* copy = wall->clone("copy");
    stage->scene->getRootSceneNode()->createChildSceneNode(Ogre::Vector3(1, 0, 1))->attachObject(copy);
    const SurfaceId id = must(kit.bind(part_of(copy)));
    must(kit.set_progress(id, 1));
    EXPECT_TRUE(frame() == original);
    must(kit.bind(part_of(wall), kit.find(id)->catalog()));
    EXPECT_TRUE(frame() == original);
}

TEST_F(InOgre, DestroyingAnEntityAnOverlayOrANodeMidPlayIsHarmless) {
    for (int victim = 0; victim < 4; ++victim) {
        Ogre::Entity* wall = add_wall();
        const Pixels original = frame();
        const SurfaceId id = must(victim == 0 ? kit.bind(part_of(wall)) : kit.bind_box(part_of(wall)));
        must(kit.play(id, 1, {.on_done = [] { ADD_FAILURE(); }}));
        EXPECT_LT(covered(frame(0.5F)), covered(original));
        if (victim == 2) {
            stage->scene->destroyEntity(wall->getName() + "Surface");
            EXPECT_TRUE(frame(1) == original);
        }
        if (victim == 3) wall->getParentSceneNode()->removeAndDestroyAllChildren();
        stage->scene->destroyEntity(wall);
        EXPECT_EQ(kit.find(id), nullptr);
        EXPECT_EQ(covered(frame(1)), 0);
    }
}

TEST_F(InOgre, TheProbeSucceedsAndWrongPartsAreRefused) {
    EXPECT_TRUE(must(kit.supported()));
    EXPECT_EQ(covered(frame()), 0);
    EXPECT_TRUE(fails(kit.bind(part_of(stage->scene->getLight("sun"))), ErrorCode::no_mesh, "no mesh"));
    Ogre::Entity* wall = add_wall();
    const std::vector<Eigen::Vector3f> positions(9000, {0, 0, 0});
    const std::vector<std::uint32_t> indices(std::size_t{3} * count_faces(*wall->getMesh()), 8999);
    EXPECT_TRUE(fails(kit.bind(part_of(wall), must(Catalog::build({positions, indices}))),
                      ErrorCode::live_mesh_failed, "past the"));
}

using OgreWall = InShell;

TEST_F(OgreWall, SavesFramesThatEndAsTheyBegan) {
    output("ogre_wall --frames 'my frames'");
    const auto door = [&](const std::string& number) {
        return Picture(at("my frames/frame_" + number + ".png")).count(0, 1, [](const Rgb& pixel) {
            return pixel[0] < 200 && pixel[0] > 1.5 * pixel[1] && pixel[1] > 1.5 * pixel[2];
        });
    };
    EXPECT_GT(door("00"), 10'000);
    EXPECT_EQ(door("06"), 0);
    EXPECT_NEAR(door("12"), door("00"), 200);
}

}  // namespace
