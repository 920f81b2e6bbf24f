# shellcheck shell=bash disable=SC2034
# What the scripts in this folder share. Sourcing it moves to the project's root.
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

cache=${XDG_CACHE_HOME:-$HOME/.cache}/divscale
conda_prefix=$cache/conda
spirv_tools_source=$cache/spirv-tools
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

in_ci() { [[ ${CI:-} == true ]]; }

# configure [CMAKE_FLAG]... keeps the generator of a build/ that is already there.
configure() {
  if [[ ! -f build/CMakeCache.txt ]] && command -v ninja >/dev/null; then set -- -G Ninja "$@"; fi
  cmake -S . -B build --log-level=NOTICE "$@"
}
