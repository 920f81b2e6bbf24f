#!/usr/bin/env bash
# A Rust program builds offline with the vendored crate, probes a device, and draws the example's scene. The crate's own
# tests run in the same build.
# shellcheck source=test/integration/rust-common.sh
source "$(dirname "$0")/rust-common.sh"

example=$source_dir/docs/examples/backend
printf '#include "%s.cpp"\n' bridge game gpu listing recompiler shader >all.cpp
c++ -std=c++20 -shared -fPIC -I"$example" all.cpp -lvulkan -o ../libbridge.so
export LIBRARY_PATH=$scratch LD_LIBRARY_PATH=$scratch

optimise_core -O0
with_lavapipe cargo run --frozen --bin emulator -- "$scene/cover.s" "$scene/night.s" | grep "$same_picture"
cmp profile.txt "$build_dir/test/example/system/profile.txt"
cargo run --frozen --bin lower <../guest.spv | cmp - ../lowered.spv
cargo test --frozen --package divscale
