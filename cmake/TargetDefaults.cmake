# The language, warnings and visibility that all of the project's targets share.
function(divscale_target_defaults target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} PRIVATE "${divscale_SOURCE_DIR}/lib")
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /permissive- /utf-8 $<$<BOOL:${DIVSCALE_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${DIVSCALE_WERROR}>:-Werror>)
  endif()
  # A unity file has more sections than an ordinary Windows object holds. Clang changes the format by itself.
  if(MSVC)
    target_compile_options(${target} PRIVATE /bigobj)
  elseif(WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
  # At -O3, GCC 12 finds an overlap in its own std::string wherever a literal is prepended (GCC bug 105329).
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# divscale_export_only(<target> <pattern>...) hides the standard library's templates, which visibility leaves exported.
function(divscale_export_only target)
  if(WIN32 OR APPLE)
    return()
  endif()
  set(script "${PROJECT_BINARY_DIR}/${target}.exports")
  file(CONFIGURE OUTPUT "${script}" CONTENT "{ global: ${ARGN}; local: *; };\n")
  target_link_options(${target} PRIVATE "LINKER:--version-script=${script}")
endfunction()
