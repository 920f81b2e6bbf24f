#!/usr/bin/env bash
# The installed package has the header's version, and serves a project that asks for that or an older one.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

install_and_move
test "$(PKG_CONFIG_PATH=$(dirname prefix/lib*/pkgconfig/divscale.pc) pkg-config --modversion divscale)" = 2.0.0
prefix/bin/spirv-divscale --version | grep -F 'spirv-divscale 2.0.0 '

# finds REQUEST
finds() {
  rm -rf user && mkdir user
  printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(user NONE)' \
    "find_package(divscale $1 REQUIRED PATHS \"$scratch/prefix\" NO_DEFAULT_PATH)" >user/CMakeLists.txt
  cmake -S user -B user/build 2>log
}
for request in 1.0 1.0.0 2.0 '2.0.0 EXACT' 1.0...2.0; do finds "$request"; done
for request in 2.0.1 2.1 3.0 '1.0.0 EXACT' '1.0...<2.0'; do
  if finds "$request"; then exit 1; fi
  grep 'divscaleConfig.cmake, version: 2.0.0' log
done
