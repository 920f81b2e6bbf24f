#!/usr/bin/env bash
# A Rust program builds offline with the vendored crate, and divides on a device. The crate's own tests run in the same
# build.
# shellcheck source=test/integration/rust-common.sh
source "$(dirname "$0")/rust-common.sh"

example=$source_dir/docs/examples/backend
c++ -std=c++20 -shared -fPIC -I"$example" "$example/gpu.cpp" dispatch.cpp -lvulkan -o ../libgpu.so
export LIBRARY_PATH=$scratch LD_LIBRARY_PATH=$scratch

optimise_core -O0
cargo run --frozen --bin emulator -- ../guest.spv | diff - <(printf 'quotient 000001f7\n%.0s' portable measured)
cargo run --frozen --bin lower <../guest.spv | cmp - ../lowered.spv
cargo test --frozen --package divscale
