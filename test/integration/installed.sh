#!/usr/bin/env bash
# The installed tree serves the main job, CMake projects in C++ and C, pkg-config, and users of the opt::Pass.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

install_and_move
check_prefix "$scratch/prefix"

# The example probes once, and again only when its profile is damaged.
example/backend guest.spv host.spv profile | grep probing
"$build_dir/bin/divscale-check-division" --flush guest.spv
example/backend guest.spv host.spv profile >log
if grep probing log; then exit 1; fi
sed -i 3d profile
example/backend guest.spv host.spv profile | grep probing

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
