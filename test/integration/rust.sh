#!/usr/bin/env bash
# A Rust program takes the crate from a git URL, and divides on a device. The crate's own tests run in the same build.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

make_repository
cp -r "$here/rust-user" emulator
compile_guest_division guest.spv
example=$source_dir/docs/examples/backend
c++ -std=c++20 -shared -fPIC -I"$example" "$example/gpu.cpp" emulator/dispatch.cpp -lvulkan -o libgpu.so
export LIBRARY_PATH=$scratch LD_LIBRARY_PATH=$scratch

# As cheap as the other builds of the core.
printf 'set(%s CACHE STRING "")\n' 'CMAKE_CXX_FLAGS_RELEASE -O0' 'CMAKE_UNITY_BUILD ON' 'CMAKE_UNITY_BUILD_BATCH_SIZE 0' >quick.cmake
export CMAKE_TOOLCHAIN_FILE=$scratch/quick.cmake CARGO_HOME=$scratch/cargo

cd emulator
sed -i "s|path = .*\"|git = \"file://${scratch// /%20}/repository\"|" Cargo.toml
cargo run -- ../guest.spv | diff - <(printf 'quotient 000001f7\n%.0s' portable measured)
cargo test --package divscale
