#!/usr/bin/env bash
# The unpacked CPack archive serves the main job and the example.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

cpack --config "$build_dir/CPackConfig.cmake" -B "$scratch/package"
mkdir unpacked
tar -xf package/divscale-*.tar.gz -C unpacked --strip-components=1
test -f unpacked/share/doc/divscale/LICENSE
check_prefix "$scratch/unpacked"
