# What the scripts take from outside Debian 12's binary packages. Source it from the top of the checkout.
# All but npm's packages go into build/toolchains, once.
toolchains=$PWD/build/toolchains

# Usage: from_npm FOLDER...
from_npm() {
    local folder
    for folder in "$@"; do
        [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
            (cd "$folder" && npm ci --ignore-scripts --no-audit --no-fund)
    done
}

# Usage: from_conda_forge PREFIX PACKAGE...
from_conda_forge() {
    [[ ! -f $1/packages || $(<"$1/packages") != "${*:2}" ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "This needs micromamba on PATH, to install conda-forge's ${*:2}" >&2
        exit 1
    fi
    echo "Installing ${*:2}"
    rm -rf "$1"
    micromamba create -qy -p "$1" --override-channels -c conda-forge "${@:2}"
    echo "${*:2}" >"$1/packages"
}

# Runs apt-get on lists of its own, leaving the system's alone. Usage: private_apt FOLDER ARGUMENT...
private_apt() {
    mkdir -p "$1"/{lists/partial,cache}
    touch "$1/status"
    apt-get -qq -o APT::Sandbox::User="$(id -un)" -o Dir::State::Lists="$1/lists" -o Dir::State::status="$1/status" \
        -o Dir::Cache="$1/cache" "${@:2}"
}

debian_mirror() { apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' | sed -n 1p; }

# The archives that cmake/dependencies.cmake pins. Debian 13 has the same files as sources, so a build that has
# only a Debian mirror in reach still checks their hashes. Pass "$archives" to CMake.
archives=-DMORDANT_ARCHIVE_DIR=$toolchains/archives
get_archives() {
    local folder=$toolchains/archives mirror file
    [[ ! -d $folder ]] || return 0
    mkdir -p "$folder.new"
    mirror=$(debian_mirror)
    if [[ -z $mirror ]]; then return 0; fi # CMake then downloads them from their makers.
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$folder.new/sources"
    local apt=(private_apt "$folder.new" -o Dir::Etc::SourceList="$folder.new/sources" -o Dir::Etc::SourceParts=-)
    "${apt[@]}" update
    (
        cd "$folder.new"
        "${apt[@]}" source --download-only eigen3 highway tl-expected xxhash >/dev/null
        for file in *.orig.tar.*; do mv "$file" "$(sed 's/^eigen3/eigen/; s/_/-/; s/\.orig//' <<<"$file")"; done
    )
    mv "$folder.new" "$folder"
}

# Runs a command with Emscripten on PATH, where it would break native links. Its own binaryen cannot link at -O3.
with_emscripten() {
    from_conda_forge "$toolchains/emscripten" emscripten=4.0.9
    from_conda_forge "$toolchains/binaryen" binaryen=121
    PATH=$toolchains/emscripten/bin:$PATH EM_BINARYEN_ROOT=$toolchains/binaryen "$@"
}

emscripten_root=$toolchains/emscripten/lib/emscripten-4.0.9
emscripten_toolchain=$emscripten_root/cmake/Modules/Platform/Emscripten.cmake

use_dotnet() {
    from_conda_forge "$toolchains/dotnet" dotnet-sdk=10
    export DOTNET_ROOT=$toolchains/dotnet/lib/dotnet DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
    export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
    export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false # No server outlives the script.
    PATH=$DOTNET_ROOT:$PATH
}

# Unity builds read Eigen once for each target, which halves the time.
quickly=(-G Ninja -DCMAKE_COMPILE_WARNING_AS_ERROR=ON -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
    -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DMORDANT_BUILD_{BENCHMARKS,EXAMPLES}=OFF)

# For a build that the installed GoogleTest does not suit.
own_googletest=(-DMORDANT_GTEST_SOURCE_DIR=/usr/src/googletest
    -DCMAKE_PROJECT_googletest-distribution_INCLUDE="$PWD/tests/package/quick_googletest.cmake")

# As on a machine that has none of the dependencies.
bare=(-DCMAKE_DISABLE_FIND_PACKAGE_{Eigen3,tl-expected,hwy,TBB}=ON -DMORDANT_XXHASH_INCLUDE_DIR= "$archives")

# Installs a folder's own dependencies, and then the package that scripts/web packed. Usage: add_package FOLDER
add_package() {
    local packed=$PWD/build/web/mordant.tgz
    from_npm "$1"
    (cd "$1" && npm install --no-save --ignore-scripts --no-audit --no-fund --silent "$packed")
}

# The last release that had the npm and NuGet packages. Its programs must go on working.
released_packages=703c7d9

# Usage: unpack_commit COMMIT FOLDER
unpack_commit() {
    if ! git cat-file -e "$1^{commit}"; then
        echo "This needs commit $1, so fetch the history: git fetch --unshallow" >&2
        exit 1
    fi
    git archive "$1" | tar x -C "$2"
}

# Prints one of a page's blocks of code, or fails. Usage: snippet PAGE LANGUAGE NUMBER
snippet() {
    awk -v fence="\`\`\`$2" -v number="$3" '/^```/ { inside = $0 == fence && ++seen == number; next }
        inside { print } END { exit seen < number }' "$1"
}

# Godot and its release template, from Debian's testing suite, with the libraries that they need and Mesa's drivers. The
# machine's own packages are left alone.
godot_root=$toolchains/godot
godot=${GODOT:-$godot_root/godot}
godot_template=$godot_root/usr/bin/godot-template-release
get_godot() {
    [[ ! -x $godot_root/godot ]] || return 0
    scripts/packages godot
    local folder=$godot_root/apt libraries=$godot_root/usr/lib/x86_64-linux-gnu mirror file
    rm -rf "$godot_root"
    mkdir -p "$folder/cache/archives/partial" "$godot_root/include"
    mirror=$(debian_mirror)
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror:-https://deb.debian.org/debian} forky main" \
        >"$folder/sources"
    local apt=(private_apt "$folder" -o Dir::Etc::SourceList="$folder/sources" -o Dir::Etc::SourceParts=-)
    echo "Installing Godot"
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends godot godot-template-release libgl1-mesa-dri \
        libglx-mesa0 libgl1 libegl1 libegl-mesa0 mesa-vulkan-drivers libvulkan1 >/dev/null
    for file in "$folder"/cache/archives/*.deb; do dpkg-deb -x "$file" "$godot_root"; done
    rm -r "$folder"

    # An export is a copy of the template, so the programs themselves must know where their libraries are.
    for file in "$libraries"/*.so* "$libraries"/pulseaudio/*.so; do
        [[ -L $file || -z $(patchelf --print-rpath "$file" 2>/dev/null) ]] || patchelf --remove-rpath "$file"
    done
    for file in "$godot_root/usr/bin/godot" "$godot_template"; do
        patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" "$file"
        patchelf --force-rpath --set-rpath "$libraries:$libraries/pulseaudio" "$file"
    done
    (cd "$godot_root/include" && ../usr/bin/godot --headless --quiet --dump-gdextension-interface >/dev/null)
    cat >"$godot_root/godot" <<END
#!/bin/sh
export LIBGL_DRIVERS_PATH="$libraries/dri" __EGL_VENDOR_LIBRARY_DIRS="$godot_root/usr/share/glvnd/egl_vendor.d"
export VK_DRIVER_FILES="$godot_root/usr/share/vulkan/icd.d" GODOT_SILENCE_ROOT_WARNING=1
exec "$godot_root/usr/bin/godot" "\$@"
END
    chmod +x "$godot_root/godot"
}

# Copies a project, adds the add-on that scripts/godot built and any other files, and imports them.
# Usage: godot_project SOURCE FOLDER [FILE...]
godot_project() {
    rm -rf "$2"
    mkdir -p "$2"
    cp -r "$1/." build/godot/addons "${@:3}" "$2"
    godot_import "$2"
}

# Godot crashes if it exits just after it has found a new extension, so it is told of this one beforehand.
godot_import() {
    mkdir -p "$1/.godot"
    echo res://addons/mordant/mordant.gdextension >"$1/.godot/extension_list.cfg"
    "$godot" --headless --quiet --path "$1" --import
}
