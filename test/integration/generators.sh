#!/usr/bin/env bash
# The whole project, configured in folders with long names, has only rules that Windows' shell and Xcode can follow.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

long=$(printf 'x%.0s' {1..200})
mkdir -p "$long/build/.cmake/api/v1/query"
touch "$long/build/.cmake/api/v1/query/codemodel-v2"
ln -s "$source_dir" "$long/source"
mapfile -t options < <(sed -n 's/^DIVSCALE_.*:\(BOOL\|PATH\)=/-D&/p' "$build_dir/CMakeCache.txt")
cmake -S "$long/source" -B "$long/build" -G Ninja "${options[@]}"
python3 "$here/check_rules.py" "$long/build"
