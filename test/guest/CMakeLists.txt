divscale_require(have_guest_tests "the tests on compiler output" DIVSCALE_HAVE_FRONT_ENDS Python3_Interpreter_FOUND)
if(NOT have_guest_tests)
  return()
endif()

set(matrix "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/matrix.py" "${divscale_BINARY_DIR}" --jobs 1)
set(mutate "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/mutate.py" "${divscale_BINARY_DIR}" --jobs 1)

# Seeded samples, a different one for each driver. The current driver gets the current glslang and spirv-opt too.
divscale_lavapipe_test(guest-fused system ${matrix} --sample 40 --seed 1)
divscale_lavapipe_test(guest-fused conda ${matrix} --sample 40 --seed 2 --tools "${conda_bin}" --debug none g gVS)
divscale_lavapipe_test(guest-unfused system ${matrix} --sample 6 --seed 3 --no-fuse)
divscale_lavapipe_test(guest-unfused conda ${matrix} --sample 6 --seed 4 --no-fuse)
divscale_lavapipe_test(guest-mutants system ${mutate} --mutants 20 --seed 1)
divscale_lavapipe_test(guest-mutants conda ${mutate} --mutants 20 --seed 2)
divscale_lavapipe_test(guest-beside system "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/beside.py"
                       "${divscale_BINARY_DIR}" --shaders 24)
divscale_device_test(demo "${Python3_EXECUTABLE}" "${divscale_SOURCE_DIR}/tools/guest/demo.py" "${divscale_BINARY_DIR}")
