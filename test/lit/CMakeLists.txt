file(GLOB llvm_prefixes /usr/lib/llvm-*)
find_program(DIVSCALE_FILECHECK FileCheck HINTS ${llvm_prefixes} PATH_SUFFIXES bin)
find_program(DIVSCALE_LIT NAMES lit.py lit HINTS ${llvm_prefixes} PATH_SUFFIXES build/utils/lit)
find_program(DIVSCALE_SPIRV_VAL spirv-val)
divscale_require(have_lit "the lit tests"
                 DIVSCALE_LIT DIVSCALE_FILECHECK DIVSCALE_SPIRV_VAL DIVSCALE_GLSLANG Python3_FOUND)
if(NOT have_lit)
  return()
endif()

add_executable(divscale-run-library run_library.cpp)
divscale_target_defaults(divscale-run-library)
target_link_libraries(divscale-run-library PRIVATE divscale::divscale)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND Python3::Interpreter "${DIVSCALE_LIT}" --succinct --verbose --no-progress-bar
                          --show-unsupported "${CMAKE_CURRENT_BINARY_DIR}")
set_tests_properties(lit PROPERTIES PROCESSORS 2)
