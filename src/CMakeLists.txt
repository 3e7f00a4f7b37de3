add_library(mordant
    ../simd/cells.cpp
    ../simd/field.cpp
    ../simd/geometry.cpp
    ../simd/noise.cpp
    ../simd/score.cpp
    ../simd/sort.cpp
    ../simd/stars.cpp
    ../simd/triangles.cpp
    base/envelope.cpp
    base/memory.cpp
    base/pages.cpp
    base/parallel.cpp
    c/attributes.cpp
    c/call.cpp
    c/carving.cpp
    c/catalog.cpp
    c/drawing.cpp
    c/edits.cpp
    c/flipbook.cpp
    c/kit.cpp
    c/made_meshes.cpp
    c/pattern.cpp
    c/pieces.cpp
    c/solid.cpp
    c/surface.cpp
    c/vertices.cpp
    catalog/baked.cpp
    catalog/builder/build.cpp
    catalog/builder/hit.cpp
    catalog/builder/pace.cpp
    catalog/builder/pieces.cpp
    catalog/builder/pipeline.cpp
    catalog/builder/workspace.cpp
    catalog/catalog.cpp
    catalog/change.cpp
    catalog/data.cpp
    catalog/group_index.cpp
    catalog/index_buffer.cpp
    catalog/patch.cpp
    catalog/saved/load.cpp
    catalog/saved/save.cpp
    catalog/saved/soundness.cpp
    catalog/shader_ranks.cpp
    catalog/surface.cpp
    kit/binding.cpp
    kit/budget.cpp
    kit/callbacks.cpp
    kit/kit.cpp
    kit/playback.cpp
    kit/solids.cpp
    mesh/box.cpp
    mesh/check.cpp
    mesh/contact.cpp
    mesh/fingerprint.cpp
    mesh/influences.cpp
    mesh/pose.cpp
    mesh/reader.cpp
    mesh/refine/attributes.cpp
    mesh/refine/buffers.cpp
    mesh/refine/plan.cpp
    mesh/refine/refine.cpp
    mesh/weld.cpp
    pattern/face_sort.cpp
    pattern/fit_pattern.cpp
    pattern/noise.cpp
    pattern/order.cpp
    pattern/scoring.cpp
    pattern/sort_keys.cpp
    solid/box_tree.cpp
    solid/brick/cache.cpp
    solid/brick/cut.cpp
    solid/brick/cutter.cpp
    solid/brick/layers.cpp
    solid/brick/map.cpp
    solid/brick/mixture.cpp
    solid/brick/patches.cpp
    solid/builder/bodies.cpp
    solid/builder/build.cpp
    solid/builder/bundles.cpp
    solid/builder/fit.cpp
    solid/builder/matter.cpp
    solid/carving/batcher.cpp
    solid/carving/carved_mesh.cpp
    solid/carving/carving.cpp
    solid/carving/collider.cpp
    solid/carving/edits.cpp
    solid/carving/embers.cpp
    solid/carving/join.cpp
    solid/carving/leaving.cpp
    solid/carving/redraw.cpp
    solid/carving/store.cpp
    solid/carving/update.cpp
    solid/channels.cpp
    solid/damage/brush.cpp
    solid/damage/checks.cpp
    solid/damage/damage.cpp
    solid/damage/form.cpp
    solid/damage/holes.cpp
    solid/damage/imprint.cpp
    solid/damage/posed.cpp
    solid/damage/regrowth.cpp
    solid/damage/stroke.cpp
    solid/field.cpp
    solid/flipbook/bake.cpp
    solid/flipbook/book.cpp
    solid/flipbook/saved.cpp
    solid/load/cells.cpp
    solid/load/fracture.cpp
    solid/load/frame.cpp
    solid/load/grain.cpp
    solid/load/loads.cpp
    solid/load/ports.cpp
    solid/load/sections.cpp
    solid/load/springs.cpp
    solid/load/statics.cpp
    solid/load/strains.cpp
    solid/load/weigh.cpp
    solid/mesher/cap_vertices.cpp
    solid/mesher/caps.cpp
    solid/mesher/chart.cpp
    solid/mesher/collapser.cpp
    solid/mesher/flats.cpp
    solid/mesher/halving.cpp
    solid/mesher/mesher.cpp
    solid/mesher/outline.cpp
    solid/mesher/overlaps.cpp
    solid/mesher/plain_cells.cpp
    solid/mesher/remainders.cpp
    solid/mesher/rims.cpp
    solid/mesher/taken_patches.cpp
    solid/mesher/tangles.cpp
    solid/mesher/thinning.cpp
    solid/mesher/writer.cpp
    solid/nearest.cpp
    solid/posing.cpp
    solid/progress/holding.cpp
    solid/progress/march.cpp
    solid/progress/reach.cpp
    solid/progress/samples.cpp
    solid/progress/scores.cpp
    solid/progress/survey.cpp
    solid/query/contains.cpp
    solid/query/hits.cpp
    solid/query/posed_box.cpp
    solid/query/strain.cpp
    solid/rays.cpp
    solid/rigid/hull.cpp
    solid/rigid/mass.cpp
    solid/rigid/shape.cpp
    solid/rings.cpp
    solid/saved/block_code.cpp
    solid/saved/load.cpp
    solid/saved/reader.cpp
    solid/saved/save.cpp
    solid/saved/saved_damage.cpp
    solid/saved/setup.cpp
    solid/shell/bridges.cpp
    solid/shell/classify.cpp
    solid/shell/cracks.cpp
    solid/shell/doubles.cpp
    solid/shell/edges.cpp
    solid/shell/facing.cpp
    solid/shell/fill.cpp
    solid/shell/junctions.cpp
    solid/shell/mend.cpp
    solid/shell/nesting.cpp
    solid/shell/openings.cpp
    solid/shell/panels.cpp
    solid/shell/seams.cpp
    solid/shell/sheets.cpp
    solid/shell/shell.cpp
    solid/shell/sides.cpp
    solid/shell/spaces.cpp
    solid/shell/span.cpp
    solid/solid.cpp
    solid/support/contacts.cpp
    solid/support/debris.cpp
    solid/support/extent.cpp
    solid/support/falls.cpp
    solid/support/graph.cpp
    solid/support/pieces.cpp
    solid/support/search.cpp
    solid/support/shards.cpp
    solid/support/ties.cpp
    solid/windings.cpp
    solid/work/crew.cpp
    solid/work/scratch.cpp
)
mordant_library(mordant mordant)
mordant_precompile(mordant)
target_link_libraries(mordant PRIVATE $<BUILD_INTERFACE:${MORDANT_HIGHWAY}> $<BUILD_INTERFACE:${MORDANT_TBB}>)
if(TARGET mordant_highway)
    target_sources(mordant PRIVATE $<TARGET_OBJECTS:mordant_highway>)
endif()
target_include_directories(mordant SYSTEM PRIVATE ${MORDANT_XXHASH_INCLUDE_DIR})

# The kernels keep vectors in structs, which the sizeless vectors of SVE and RISC-V do not allow.
set(unfit "HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV")
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    # In 32 bits NEON has no float64, and flushes denormals. Highway's versions name different NEON targets, but all
    # keep bits 15 to 29 for ARM.
    string(APPEND unfit "|0x3FFF8000LL")
endif()
set(MORDANT_HIGHWAY_OPTIONS HWY_WANT_AVX3_DL "HWY_DISABLED_TARGETS=(${unfit})")
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(arm|ARM|aarch)")
    list(APPEND MORDANT_HIGHWAY_OPTIONS EIGEN_DONT_VECTORIZE)  # Eigen would use NEON too, even to add two points.
endif()
set(MORDANT_HIGHWAY_OPTIONS "${MORDANT_HIGHWAY_OPTIONS}" PARENT_SCOPE)
target_compile_definitions(mordant PRIVATE MORDANT_WITH_TBB=$<BOOL:${MORDANT_TBB}> ${MORDANT_HIGHWAY_OPTIONS})

math(EXPR version "10000 * ${PROJECT_VERSION_MAJOR} + 100 * ${PROJECT_VERSION_MINOR} + ${PROJECT_VERSION_PATCH}")
target_compile_definitions(mordant PRIVATE MORDANT_PROJECT_VERSION=${version})

# Hidden visibility does not reach the standard library's templates, or TBB's.
if(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(mordant PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
endif()

if(BUILD_SHARED_LIBS AND WIN32)
    set_target_properties(mordant PROPERTIES PREFIX "")  # mordant.dll, whatever the compiler.
endif()

# Each kernel source includes itself once for each target.
file(GLOB kernels ../simd/*.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

# The same library, without what its C++ headers need.
add_library(mordant_c INTERFACE)
add_library(mordant::c ALIAS mordant_c)
set_target_properties(mordant_c PROPERTIES EXPORT_NAME c)
target_include_directories(mordant_c INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_definitions(mordant_c INTERFACE $<$<BOOL:${BUILD_SHARED_LIBS}>:MORDANT_SHARED>)
target_link_libraries(mordant_c INTERFACE $<LINK_ONLY:mordant::mordant> ${MORDANT_CXX_RUNTIME})

if(MORDANT_BUILD_COMPANION)
    add_subdirectory(procedural)
endif()
