#!/usr/bin/env bash
# The core builds for a 32-bit host with no warning, and gives the same bytes there.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

build "$source_dir" narrow -DCMAKE_CXX_FLAGS=-m32 -DDIVSCALE_BUILD_TOOLS=OFF \
  -DSPIRV-Headers_DIR="$(cached SPIRV-Headers_DIR)"
cc -m32 "$here/c-user/digest.c" -I"$source_dir/lib/include" narrow/lib/libdivscale.a -lstdc++ -lm -o digest
expect_same_digest ./digest
