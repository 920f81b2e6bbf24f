# shellcheck shell=bash
# Sourced by the tests of the crate. Moves to a Rust project that has vendored the crate from a git URL, which is then
# gone. Beside the project are guest.spv, and lowered.spv as the main build makes it.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

compile_guest_division guest.spv
"$build_dir/bin/spirv-divscale" guest.spv -o lowered.spv

# optimise_core FLAG makes the crate's build of the core as cheap as the others.
optimise_core() {
  export CMAKE_TOOLCHAIN_FILE=$scratch/quick.cmake
  printf 'set(%s CACHE STRING "")\n' "CMAKE_CXX_FLAGS_RELEASE $1" 'CMAKE_UNITY_BUILD ON' \
    'CMAKE_UNITY_BUILD_BATCH_SIZE 0' >"$CMAKE_TOOLCHAIN_FILE"
}

export CARGO_HOME=$scratch/cargo
make_repository
cp -r "$here/rust-user" emulator
cd emulator || exit
sed -i "s|path = \"[^\"]*\"|git = \"file://${scratch// /%20}/repository\"|" Cargo.toml
mkdir .cargo
cargo vendor --respect-source-config --config "$here/debian-crates.toml" >../vendored.toml
mv ../vendored.toml .cargo/config.toml
rm -rf ../repository "$CARGO_HOME"
