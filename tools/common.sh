# shellcheck shell=bash
# What the scripts in this folder share. Sourcing it moves to the project's root.
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

cache=${XDG_CACHE_HOME:-$HOME/.cache}/divscale
conda_prefix=$cache/conda
spirv_tools_source=$cache/spirv-tools
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

in_ci() { [[ ${CI:-} == true ]]; }

# build [TARGET]... configures build/ with what tools/setup has put in the cache, and builds it. In CI, a warning or a
# missing dependency is an error.
build() {
  local flags=(-DDIVSCALE_CONDA_PREFIX="$conda_prefix")
  if [[ -d $spirv_tools_source ]]; then flags+=(-DDIVSCALE_SPIRV_TOOLS_SOURCE_DIR="$spirv_tools_source"); fi
  if in_ci && (($# == 0)); then flags+=(-DDIVSCALE_WERROR=ON -DDIVSCALE_REQUIRE_ALL=ON); fi
  if [[ ! -f build/CMakeCache.txt ]] && command -v ninja >/dev/null; then flags+=(-G Ninja); fi
  cmake -S . -B build --log-level=NOTICE "${flags[@]}"
  cmake --build build --parallel "$jobs" ${1:+--target} "$@"
}
