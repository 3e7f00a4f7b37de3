#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/picture.hpp"
#include "tests/support/plain_model.hpp"
#include "tests/support/shell.hpp"

namespace {

using namespace support;
using testing::HasSubstr;

constexpr const char* plain_obj =
    "v 0 0 0\nv 3 0 0\nv 3 2 0.5\nv 0 2 0\nv 5 5 1\nf 1 2 3\nf 1 3 4\nf 2 5 3\n";

/// One triangle, (0,0,0) (1,0,0) (0,1,0), shown at x = 10 and, through a parent, at x = -20.
constexpr const char* instanced_gltf = R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0,1]}],
"nodes":[{"mesh":0,"translation":[10,0,0]},{"children":[2],"translation":[-30,0,0]},{"mesh":0,"translation":[10,0,0]}],
"materials":[{"name":"red\nv 9 9 9"}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[0,0,0],"max":[1,1,0]}],
"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36,
"uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";

constexpr const char* wall_obj =
    "v -6 0 0\nv 6 0 0\nv 6 8 0\nv -6 8 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

/// (0,0,0) on one joint, and (1,0,0) and (0,1,0) on another.
constexpr const char* skinned_gltf = R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0,1,2]}],
"nodes":[{"mesh":0,"skin":0},{"name":"hip"},{"name":"knee"}],"skins":[{"joints":[1,2],"inverseBindMatrices":3}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[0,0,0],"max":[1,1,0]},
{"bufferView":0,"byteOffset":36,"componentType":5121,"count":3,"type":"VEC4"},
{"bufferView":0,"byteOffset":48,"componentType":5126,"count":3,"type":"VEC4"},
{"bufferView":0,"byteOffset":96,"componentType":5126,"count":2,"type":"MAT4"}],
"bufferViews":[{"buffer":0,"byteLength":224}],"buffers":[{"byteLength":224,
"uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAEAAAABAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAACAPwAAgD8AAAAAAAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAAAAAAAAAAAAgD8="}]})";

mordant::BoxMesh built_in_wall() {
    mordant::BoxMesh box = must(mordant::make_box({12, 8, 0.5F}, {72, 48, 3}));
    for (Eigen::Vector3f& position : box.positions) position.y() += 4;
    return box;
}

class Tool : public InShell {
protected:
    std::vector<double> ranks(const std::string& arguments) const {
        std::istringstream csv(output("mordant ranks " + arguments));
        std::string header;
        csv >> header;
        EXPECT_EQ(header, "face,rank");
        std::vector<double> result;
        char comma = 0;
        for (std::size_t face = 0; csv >> face >> comma;) {
            EXPECT_EQ(face, result.size());
            csv >> result.emplace_back();
        }
        return result;
    }

    void expect_failure(const std::string& command, const std::string& words) const {
        const auto before = listing();
        const Run result = run(command);
        EXPECT_NE(result.status, 0) << command;
        EXPECT_THAT(result.err, HasSubstr(words)) << command;
        EXPECT_EQ(listing(), before) << command;
    }

    const aiScene& load(const std::string& name) {
        const aiScene* scene = importer_.ReadFile(at(name).string(), 0);
        if (scene == nullptr) throw std::runtime_error(importer_.GetErrorString());
        return *scene;
    }

private:
    Assimp::Importer importer_;
};

TEST_F(Tool, PrintsTheLibrarysRanks) {
    const mordant::BoxMesh box = built_in_wall();
    const mordant::Pattern pattern{.seed = -3.5, .noise_scale = 0.7, .bias = {-0.25F, 0.5F, 0}};
    EXPECT_TRUE(ranks("box --seed -3.5 --noise-scale 0.7 --bias -0.25,0.5,0") ==
                must(mordant::order(plain::centroids(box.view()), pattern)));
}

TEST_F(Tool, PassesEveryEffectToTheLibrary) {
    const mordant::BoxMesh box = built_in_wall();
    std::vector<std::uint32_t> anchors;
    for (std::uint32_t face = 0; const plain::Corners& corners : plain::corners(box.view())) {
        if (std::ranges::any_of(corners, [](const auto& corner) { return corner.y() <= 0; }))
            anchors.push_back(face);
        ++face;
    }
    const std::array sources{mordant::Source::point({-3, 1, 0}), mordant::Source::point({4, 6, 0})};
    mordant::Surface surface{must(mordant::Catalog::build(
        box.view(), {.noise_scale = 0.5, .octaves = 3, .through = {0, 0, 1}, .sources = sources, .spread = 2},
        {.anchors = anchors, .pace = mordant::Pace::area}))};
    must(surface.set_progress(0.4));
    const mordant::Catalog hit =
        must(surface.catalog().hit(surface.gone_count(), mordant::Source::point({0, 2, 0})));
    const std::vector<double> printed = ranks(
        "--from -3,1,0 --from 4,6,0 box --noise-scale 0.5 --octaves 3 --through 0,0,1 "
        "--spread 2 --anchor-below 0 --pace area --hit 0,2,0 --hit-at 0.4");
    ASSERT_EQ(printed.size(), hit.face_count());
    for (std::uint32_t face = 0; face < printed.size(); ++face) ASSERT_EQ(printed[face], hit.rank(face));
}

TEST_F(Tool, RefinesWithUvsAndSkinWeights) {
    write("wall.obj", wall_obj);
    output("mordant erode wall.obj --max-edge 1 --progress 0.5 -o out.obj");
    const aiMesh& wall = *load("out.obj").mMeshes[0];
    EXPECT_EQ(wall.mNumFaces, ranks("wall.obj --max-edge 1").size() / 2);
    EXPECT_GT(wall.mNumFaces, 100U);
    for (std::size_t i = 0; i < wall.mNumVertices; ++i) {
        ASSERT_NEAR(wall.mTextureCoords[0][i].x, wall.mVertices[i].x / 12 + 0.5, 1e-6);
        ASSERT_NEAR(wall.mTextureCoords[0][i].y, wall.mVertices[i].y / 8, 1e-6);
    }

    write("leg.gltf", skinned_gltf);
    output("mordant erode leg.gltf --max-edge 0.3 --progress 0 -o out.glb");
    const aiMesh& leg = *load("out.glb").mMeshes[0];
    ASSERT_EQ(leg.mNumBones, 2U);
    EXPECT_GT(leg.mBones[1]->mNumWeights, 15U);
    for (const aiVertexWeight& weight : std::span{leg.mBones[1]->mWeights, leg.mBones[1]->mNumWeights}) {
        EXPECT_NEAR(weight.mWeight, leg.mVertices[weight.mVertexId].x + leg.mVertices[weight.mVertexId].y,
                    1e-6);
    }
}

TEST_F(Tool, PrintsAFittedScaleThatGivesTheSameOrder) {
    const Run fitted = run("mordant ranks box");
    EXPECT_EQ(fitted.err, "mordant: fitted --noise-scale 0.582\n");
    EXPECT_TRUE(output("mordant ranks box --noise-scale 0.582") == fitted.out);
}

TEST_F(Tool, ReadsObjAsPeopleSaveIt) {
    write("plain.obj", plain_obj);
    output("mordant erode plain.obj -o expected.stl --progress 0.3");
    const std::string text = plain_obj;
    const auto replaced = [&](char from, const std::string& to) {
        std::string result;
        for (const char c : text) result += c == from ? to : std::string(1, c);
        return result;
    };
    const std::vector<std::pair<std::string, std::string>> files{
        {"crlf.obj", replaced('\n', "\r\n")},
        {"tabs.obj", replaced(' ', "\t")},
        {"mark.obj", "\xEF\xBB\xBF" + text},
        {"indented.obj", "  " + replaced('\n', "\n \t")},
        {"unended.obj", text.substr(0, text.size() - 1)},
        {"quads.obj", text.substr(0, text.find('f')) + "f 1 2 3 4\nf 2 5 3\n"},
        {"UPPER.OBJ", "\xEF\xBB\xBF" + text},
        {"lost.obj", "mtllib nowhere.mtl\nusemtl gone\n" + text},
        {"mes modèles/café 1.obj", text}};
    for (const auto& [name, bytes] : files) {
        write(name, bytes);
        output("mordant erode '" + name + "' -o got.stl --progress 0.3");
        EXPECT_EQ(read("got.stl"), read("expected.stl")) << name;
    }
}

TEST_F(Tool, VertexColoursSurviveEveryFormatThatHasThem) {
    write("red.obj", "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3\n");
    for (const std::string file : {"out.ply", "out.obj", "out.glb", "out.fbx"}) {
        output("mordant erode red.obj --progress 0 -o " + file);
        output("mordant preview -o red.png " + file);
        const auto is_red = [](const Rgb& pixel) { return pixel[0] > 100 && pixel[1] < 20; };
        EXPECT_GT(Picture(at("red.png")).count(0, 5, is_red), 10'000) << file;
    }
}

TEST_F(Tool, UnrollsPlyTriangleStrips) {
    const std::string vertices =
        "ply\nformat ascii 1.0\nelement vertex 5\nproperty float x\nproperty float y\nproperty float z\n";
    const std::string rows =
        "\nproperty list int int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 2 1\n";
    write("strips.ply", vertices + "element tristrips 1" + rows + "10 0 1 2 3 4 -1 0 0 4 1\n");
    write("faces.ply", vertices + "element face 4" + rows + "3 0 1 2\n3 2 1 3\n3 2 3 4\n3 4 0 1\n");
    output("mordant erode strips.ply -o a.stl --progress 0 && mordant erode faces.ply -o b.stl --progress 0");
    EXPECT_EQ(read("a.stl"), read("b.stl"));
}

TEST_F(Tool, WritesEveryFormatAndKeepsTheRightFaces) {
    const auto all = ranks("box");
    const auto present =
        static_cast<std::size_t>(std::ranges::count_if(all, [](double rank) { return rank >= 0.4; }));
    for (const std::string extension : {"obj", "ply", "stl", "gltf", "GLB", "fbx"}) {
        output("mordant erode box --progress 0.4 -o out." + extension);
        EXPECT_EQ(ranks("out." + extension).size(), present) << extension;
        output("mordant erode box --progress 1 -o none." + extension);
        expect_failure("mordant ranks none." + extension, "mordant: ");
    }
}

TEST_F(Tool, KeepsUvsNormalsMaterialsAndTextures) {
    output("mkdir in && mordant preview box -o in/skin.png");
    write("in/two.mtl", "newmtl low\nKd 1 0 0\nnewmtl high\nKd 0 0 1\nmap_Kd skin.png\n");
    write("in/two.obj",
          "mtllib two.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 9 0\nv 1 9 0\nvt 0.25 0.75\nvn 0 0.6 0.8\n"
          "usemtl low\nf 1/1/1 2/1/1 3/1/1\nusemtl high\nf 3/1/1 5/1/1 4/1/1\n");
    output("mordant erode in/two.obj -o out.obj --progress 0.5 --bias 0,5,0");
    const aiScene& scene = load("out.obj");
    ASSERT_EQ(scene.mNumMeshes, 1U);
    const aiMesh& mesh = *scene.mMeshes[0];
    ASSERT_EQ(mesh.mNumFaces, 1U);
    EXPECT_EQ(mesh.mVertices[1], aiVector3D(1, 9, 0));
    EXPECT_EQ(mesh.mTextureCoords[0][1], aiVector3D(0.25F, 0.75F, 0));
    EXPECT_NEAR(mesh.mNormals[1].y, 0.6, 1e-6);
    const aiMaterial& material = *scene.mMaterials[mesh.mMaterialIndex];
    EXPECT_STREQ(material.GetName().C_Str(), "high");
    aiString texture;
    material.GetTexture(aiTextureType_DIFFUSE, 0, &texture);
    EXPECT_TRUE(read(texture.C_Str()) == read("in/skin.png"));
}

TEST_F(Tool, ErodesInstancesWhereTheirNodesPutThemAndKeepsNamesAsText) {
    write("two.gltf", instanced_gltf);
    EXPECT_THAT(ranks("two.gltf --bias 1,0,0"), testing::ElementsAre(0.75, 0.25));
    output("mordant erode two.gltf -o out.obj --progress 0.5 --bias -1,0,0");
    EXPECT_THAT(read("out.obj"), testing::AllOf(HasSubstr("v -20 0 0"), testing::Not(HasSubstr("v 10 0 0"))));
    EXPECT_THAT(read("out.obj"), HasSubstr("usemtl red_v 9 9 9\n"));
}

TEST_F(Tool, AFailedRunNamesTheCauseAndTouchesNothing) {
    write("keep.obj", "precious");
    write("keep.mtl/file", "a folder is in the way");
    write("empty.gltf", R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{}]})");
    write("nan.obj", "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write("past.ply",
          "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float z\n"
          "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n4 0 0 0 70000\n");
    const std::string into = " -o keep.obj --progress 0.5";
    expect_failure("mordant erode missing.obj" + into, "no such file");
    expect_failure("mordant erode empty.gltf" + into, "no triangles");
    expect_failure("mordant erode nan.obj" + into, "vertex 0 of face 0 is not finite");
    expect_failure("mordant erode past.ply" + into, "index 70000 of face 0");
    expect_failure("mordant erode box" + into, "keep.mtl");
    expect_failure("mordant erode box --seed nan" + into, "--seed");
    expect_failure("mordant erode box --bias 1,2" + into, "--bias");
    expect_failure("mordant erode box --from 1,2" + into, "--from");
    expect_failure("mordant erode box --from 1,2,3,4" + into, "--from");
    expect_failure("mordant erode box --hit 1,2" + into, "--hit");
    expect_failure("mordant erode box --octaves 0" + into, "--octaves");
    expect_failure("mordant erode box --pace fast" + into, "--pace");
    expect_failure("mordant erode box --max-edge 0" + into, "max_edge");
    expect_failure("mordant erode box --max-edge 1e-5" + into, "limit");
    expect_failure("mordant erode box --anchor-below -1" + into, "no face reaches");
    expect_failure("mordant erode box -o keep.obj --progress nan", "--progress");
    expect_failure("mordant erode box -o keep.obj --progress 1.5", "--progress");
    expect_failure("mordant erode box -o out.txt --progress 0", ".glb");
    expect_failure("mordant preview box -o nowhere/out.png", "folder");
    expect_failure("ulimit -f 8; trap '' XFSZ; mordant erode box -o out.obj --progress 0", "too large");
    expect_failure("mordant ranks box >/dev/full", "cannot write");
    EXPECT_EQ(read("keep.obj"), "precious");
}

}  // namespace
