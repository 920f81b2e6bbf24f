# divscale as other projects use it. Each script works in a temporary folder outside the checkout.
find_program(DIVSCALE_MINGW NAMES x86_64-w64-mingw32-g++-posix x86_64-w64-mingw32-g++)
find_program(DIVSCALE_PKG_CONFIG pkg-config)
find_package(Git QUIET)

function(divscale_add_integration_test name)
  divscale_require(possible "the ${name} test" ${ARGN})
  if(possible)
    add_test(NAME integration-${name}
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
    set_tests_properties(integration-${name} PROPERTIES LABELS integration)
  endif()
endfunction()

divscale_add_integration_test(installed DIVSCALE_INSTALL DIVSCALE_PKG_CONFIG)
divscale_add_integration_test(packaged DIVSCALE_INSTALL)
divscale_add_integration_test(fetched DIVSCALE_INSTALL DIVSCALE_CLANG DIVSCALE_PKG_CONFIG Git_FOUND)
divscale_add_integration_test(add-shaders DIVSCALE_INSTALL)
divscale_add_integration_test(shared-threads DIVSCALE_CLANG)
divscale_add_integration_test(windows DIVSCALE_MINGW)

# The scripts build these as projects of their own. Here they get the project's warnings, and clang-tidy's attention.
set(example "${PROJECT_SOURCE_DIR}/docs/examples/backend")
divscale_add_shaders(divscale_example_shaders SOURCES "${example}/shaders/tiles.comp" FLAGS --exact-div EMBED)
add_library(divscale_example OBJECT EXCLUDE_FROM_ALL
  "${example}/gpu.cpp" "${example}/main.cpp" "${example}/probing.cpp" "${example}/recompiler.cpp")
target_link_libraries(divscale_example PRIVATE divscale_example_shaders SPIRV-Headers::SPIRV-Headers Vulkan::Headers)
add_library(divscale_threads OBJECT EXCLUDE_FROM_ALL threads/threads.cpp)
add_library(divscale_pass_user OBJECT EXCLUDE_FROM_ALL pass-user/pass_user.cpp)
target_link_libraries(divscale_pass_user PRIVATE SPIRV-Tools-opt)
foreach(target divscale_example divscale_threads divscale_pass_user)
  divscale_target_defaults(${target})
  target_link_libraries(${target} PRIVATE divscale::divscale)
endforeach()
