#!/usr/bin/env bash
# The installed tree serves the main job, CMake projects in C++ and C, pkg-config, and users of the opt::Pass.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

install_and_move
check_prefix "$scratch/prefix"

# The probe runner has a package of its own.
printf '#include <divscale/divscale_vulkan.h>\nint main(void) { return !divscale_vulkan_probe_is_done(0); }\n' >runner.c
# shellcheck disable=SC2162  # pkg-config escapes spaces with backslashes
read -a flags <<<"$(PKG_CONFIG_PATH=$(dirname prefix/lib*/pkgconfig/divscale.pc) pkg-config --cflags --libs divscale-vulkan)"
cc -std=c99 -Wall -Wextra -Wpedantic -Werror runner.c "${flags[@]}" -o runner
LD_LIBRARY_PATH=$scratch/prefix/lib ./runner

compile_guest_division guest.spv
build_digest_with_pkg_config digest
build "$here/c-user" c-user -DCMAKE_PREFIX_PATH="$scratch/prefix"
./digest guest.spv | tee want.txt | grep 'guest.spv 0: status 0, fused 1'
c-user/digest guest.spv | cmp - want.txt

if [[ -x $build_dir/bin/divscale-spirv-opt ]]; then
  build "$here/pass-user" pass-user -DCMAKE_PREFIX_PATH="$scratch/prefix"
  pass-user/pass-user <guest.spv >optimized.spv
  prefix/bin/spirv-divscale --denorm32=flush -O guest.spv -o - | cmp - optimized.spv
  glslangValidator --quiet -V -DBROKEN "$source_dir/test/lit/Inputs/guest-division.comp" -o broken.spv
  if pass-user/pass-user <broken.spv 2>log; then exit 1; fi
  grep '^lower-div-scale: .*fuse' log
fi
