#!/usr/bin/env bash
# Told only the target, Cargo cross-compiles the crate and the core with MinGW. Under Wine they give the same bytes.
# shellcheck source=test/integration/rust-common.sh
source "$(dirname "$0")/rust-common.sh"

# Debian has no standard library for this target that is new enough. So its own compiler builds one from its source,
# with the two start-up objects that Cargo leaves out.
target=x86_64-pc-windows-gnu library=/usr/lib/rustlib/src/rust/library
export RUSTC=/usr/bin/rustc RUSTC_BOOTSTRAP=1 CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
ln -s $library/vendor/* vendor
for object in rsbegin rsend; do $RUSTC --target $target --emit=obj $library/rtstartup/$object.rs -o ../$object.o; done

optimise_core -O1 # unoptimised, it takes minutes to link
/usr/bin/cargo rustc --frozen --target $target --bin lower -Zbuild-std -Zbuild-std-features=panic-unwind -- -L "$scratch"

copy_mingw_runtime x86_64-w64-mingw32-g++ target/$target/debug
x86_64-w64-mingw32-gcc -shared "$here/bcryptprimitives.c" -o target/$target/debug/bcryptprimitives.dll
under_wine target/$target/debug/lower.exe <../guest.spv | cmp - ../lowered.spv
