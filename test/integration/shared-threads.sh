#!/usr/bin/env bash
# The shared core exports its C API and nothing else, and ThreadSanitizer finds no race in it.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

build "$here/threads" threads -DDIVSCALE_SOURCE="$source_dir" -DCMAKE_CXX_COMPILER=clang++ -DBUILD_SHARED_LIBS=ON \
  -DCMAKE_CXX_FLAGS='-fsanitize=thread -gline-tables-only'

library=threads/divscale/lib/libdivscale.so
nm --dynamic --defined-only --format=just-symbols $library | sort | diff - <(declared_api)
readelf --dynamic $library | grep 'soname: \[libdivscale.so.2\]'
if readelf --dynamic $library | grep NEEDED | grep -Ev 'lib(stdc\+\+|gcc_s|m|c)\.so|ld-linux'; then exit 1; fi

compile_guest_division guest.spv
TSAN_OPTIONS=history_size=7 "$source_dir/test/without-randomisation" threads/threads <guest.spv
