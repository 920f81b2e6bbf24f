#!/usr/bin/env bash
# What the main build makes of a corpus, for the builds with other compilers and for other hosts to match.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

kept=$build_dir/test/integration
rm -rf "$kept/corpus"
python3 "$source_dir/test/fuzz/make_corpus.py" "$kept/corpus"
install_and_move
build_digest_with_pkg_config digest
./digest "$kept"/corpus/* >"$kept/digest.txt"
grep -q 'status 0, fused 1' "$kept/digest.txt"
