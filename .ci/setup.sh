# shellcheck shell=bash
# Packages and build folders, for ./dev and the scripts beside this one.

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")

# Debian 12's packages for one need. gcc brings OpenMP, and the linker that PoCL calls at run time.
packages_for() {
    case $1 in
    headless)
        echo gcc g++ libc6-dev meson ninja-build pkg-config python3 ocl-icd-opencl-dev pocl-opencl-icd \
            libcsv-dev libpopt-dev librecast-dev libxxhash-dev libyaml-dev
        ;;
    meshes) echo libassimp-dev ;;
    peers) echo libembree-dev ;;
    mpi) echo libopenmpi-dev openmpi-bin ;;
    viewer)
        echo fonts-dejavu-core libcglm-dev libgl1 libgl1-mesa-dri libglfw3-dev libimgui-dev libstb-dev \
            python3-glad
        ;;
    viewer_tests) echo xdotool xvfb ;;
    tests) echo check locales ;;
    installing) echo cmake git man-db python3-numpy ;;
    gpu_checks) echo clang-15 libclc-15 oclgrind ;;
    bundle) echo patchelf ;;
    lint) echo clang clang-format clang-tidy flake8 libomp-dev mypy python3-numpy shellcheck ;;
    esac
}

# need NEED...: installs the packages that are missing, or lists them where that cannot be done.
need() {
    local name package missing=() as_root=()
    for name; do
        for package in $(packages_for "$name"); do
            [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
                missing+=("$package")
        done
    done
    ((${#missing[@]})) || return 0

    ((EUID == 0)) || as_root=(sudo)
    if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]-env}" >/dev/null; then
        echo "dev: cannot install packages here. If a step fails, install these (Debian's names):" >&2
        echo "  ${missing[*]}" >&2
        return 0
    fi
    echo "dev: installing ${missing[*]}" >&2
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >&2 || return
    # Meson looks for optional libraries only when it configures.
    [[ ! -f $root/build/build.ninja ]] || meson setup --reconfigure "$root/build" "$root" >/dev/null
}

# configure FOLDER [OPTION...]: sets up a build folder, or changes its options. Silent unless it fails.
configure() {
    local folder=$root/$1 log
    shift
    if [[ ! -f $folder/build.ninja ]]; then
        log=$(meson setup "$@" "$folder" "$root" 2>&1) && return
    else
        (($#)) || return 0
        log=$(meson configure "$@" "$folder" 2>&1) && return
    fi
    echo "$log" >&2
    return 1
}

# build FOLDER [TARGET...]
build() {
    configure "$1" && ninja -C "$root/$1" "${@:2}" >&2
}
