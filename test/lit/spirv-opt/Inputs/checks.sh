#!/usr/bin/env bash
# checks.sh INPUTS STOCK COMMAND...: checks COMMAND, a spirv-opt with divscale's flags, beside the STOCK one.
set -euxo pipefail
inputs=$1 stock=$2
shift 2
opt=("$@")

# spirv-opt fails with status 1, and says why.
refuses() {
  local status=0
  "${opt[@]}" "${@:2}" -o refused.spv >log 2>&1 || status=$?
  test "$status" = 1 && grep -e "$1" log
}

glslangValidator --quiet -V "$inputs/guest-division.comp" -o in.spv
glslangValidator --quiet -V "$inputs/plain.frag" -o plain.spv
spirv-as --target-env spv1.0 "$inputs/imported.spvasm" -o imported.spv

# Without divscale's flags, nothing changes.
"$stock" -O --strip-debug in.spv -o want.spv
"${opt[@]}" -O --strip-debug in.spv -o - | cmp - want.spv
refuses "Unknown flag '--no-such-pass'" --lower-div-scale --no-such-pass in.spv

# Each step gives what the tool gives, with the options that follow it.
spirv-divscale in.spv -o lowered.spv
"${opt[@]}" --lower-div-scale in.spv -o - | cmp - lowered.spv
spirv-divscale --denorm32=flush --no-fuse in.spv -o want.spv
"${opt[@]}" --lower-div-scale=denorm32=flush,no-fuse in.spv -o - | cmp - want.spv
spirv-divscale --exact-div --exact-round --lower-float-controls=denorm32=flush plain.spv -o want.spv
"${opt[@]}" --exact-div --exact-round --lower-float-controls=denorm32=flush plain.spv -o - | cmp - want.spv
"${opt[@]}" --exact-round in.spv -o - | cmp - lowered.spv

# Flags run in order, also from a file, and the target environment reaches every stage.
"$stock" -O lowered.spv -o want.spv
"${opt[@]}" --lower-div-scale -O in.spv -o - | cmp - want.spv
echo '--lower-div-scale -O' >flags
"${opt[@]}" -Oconfig=flags --target-env=vulkan1.1 in.spv -o - | cmp - want.spv
refuses 'Capability Shader is not allowed' -Oconfig=flags --target-env=opencl2.0 in.spv
refuses 'Capability Shader is not allowed' --lower-div-scale --target-env=opencl2.0 in.spv
"${opt[@]}" --lower-div-scale -O imported.spv -o - | spirv-val --target-env vulkan1.0 -

# Between two runs of -O, with placeholders that the first may not inline.
spirv-dis in.spv | sed '/%amd_.* = OpFunction /s/None/DontInline/' | spirv-as --target-env spv1.0 - -o protected.spv
"${opt[@]}" -O --lower-div-scale=require-fused,stats=stats.json,explain -O protected.spv -o between.spv 2>log
spirv-val --target-env vulkan1.0 between.spv
grep '"fused": 1' stats.json
grep 'fused 1, unfused 0' log

# Messages stay out of a module on standard output.
"${opt[@]}" --lower-div-scale plain.spv -o - 2>log | cmp - plain.spv
grep marker log

# No output lands on another of the run's files.
protects() {
  local status=0
  "${opt[@]}" "${@:2}" >printed 2>log || status=$?
  test "$status" = 1 && grep -e "$1" log && test ! -s printed
}
cp "$inputs/report-v1.json" report.json
cp in.spv kept.spv
echo '--lower-div-scale=device=report.json -o report.json' >naming
protects '-o would overwrite report.json' --lower-div-scale=device=report.json in.spv -o report.json
protects '-o would overwrite report.json' -Oconfig=naming in.spv
protects '-o would overwrite flags' -Oconfig=flags in.spv -o flags
protects 'stats would overwrite report.json' --lower-div-scale=device=report.json,stats=report.json in.spv -o out.spv
protects 'stats would overwrite kept.spv' --lower-div-scale=stats=kept.spv kept.spv -o out.spv
protects 'stats would overwrite <stdin>' --lower-div-scale=stats=./kept.spv -o out.spv <kept.spv
protects 'stats would overwrite out.spv' --lower-div-scale=stats=out.spv in.spv -o out.spv
protects 'both be standard output' --lower-div-scale=stats=- in.spv -o /dev/stdout
cmp report.json "$inputs/report-v1.json"
cmp kept.spv in.spv
test ! -e out.spv
"${opt[@]}" -Oconfig=<(echo --lower-div-scale) kept.spv -o kept.spv
cmp kept.spv lowered.spv

# Code that relies on the device may be stripped, but not optimized.
protects '-O may rewrite .*--device' --lower-div-scale=device=report.json -O in.spv -o out.spv
echo --lower-div-scale=trust-ieee >trusting
protects '-Os may rewrite .*trust-ieee' -Oconfig=trusting -Os in.spv -o out.spv
test ! -e out.spv
refuses '-O may rewrite .*trust-fma' -O --exact-div=trust-fma in.spv
spirv-divscale --trust-fma --strip-debug in.spv -o want.spv
"${opt[@]}" --lower-div-scale=trust-fma --strip-debug in.spv -o - | cmp - want.spv

refuses "unknown option 'quick'" --lower-div-scale=quick in.spv
refuses 'would inline 7 markers' -O --lower-div-scale in.spv
refuses 'may crash on' -O --lower-div-scale imported.spv
glslangValidator --quiet -V -DBROKEN "$inputs/guest-division.comp" -o broken.spv
refuses 'divscale: error: .*fuse' --lower-div-scale=require-fused broken.spv
