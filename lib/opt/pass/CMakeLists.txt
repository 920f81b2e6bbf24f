# A real opt::Pass needs SPIRV-Tools' private headers: those of its source, and three that its build generates.
set(source "${DIVSCALE_SPIRV_TOOLS_SOURCE_DIR}")
if(NOT EXISTS "${source}/source/opt/pass.h")
  message(FATAL_ERROR "divscale: DIVSCALE_SPIRV_TOOLS_SOURCE_DIR (${source}) does not hold SPIRV-Tools' source")
endif()
if(NOT TARGET SPIRV-Tools-opt)
  find_package(SPIRV-Tools-opt CONFIG REQUIRED)
endif()

add_library(divscale-spirv-opt-pass STATIC step_pass.cpp)
add_library(divscale::spirv-opt-pass ALIAS divscale-spirv-opt-pass)
divscale_target_defaults(divscale-spirv-opt-pass)
set_target_properties(divscale-spirv-opt-pass PROPERTIES EXPORT_NAME spirv-opt-pass)
target_compile_features(divscale-spirv-opt-pass INTERFACE cxx_std_20)
target_link_libraries(divscale-spirv-opt-pass PUBLIC divscale::divscale SPIRV-Tools-opt
                      PRIVATE $<BUILD_INTERFACE:divscale_spirv_tools_internals>)

add_library(divscale_spirv_tools_internals INTERFACE)
target_include_directories(divscale_spirv_tools_internals SYSTEM INTERFACE "${source}")
target_link_libraries(divscale_spirv_tools_internals INTERFACE SPIRV-Headers::SPIRV-Headers)

get_target_property(installed SPIRV-Tools-opt IMPORTED)
if(NOT installed)
  target_include_directories(divscale_spirv_tools_internals SYSTEM INTERFACE "${spirv-tools_BINARY_DIR}")
  return()
endif()

# The private classes have no stable layout, so an installed library must come from this very source.
get_target_property(installed_headers SPIRV-Tools-opt INTERFACE_INCLUDE_DIRECTORIES)
list(GET installed_headers 0 installed_headers)
foreach(header libspirv.h optimizer.hpp)
  file(SHA256 "${installed_headers}/spirv-tools/${header}" installed_hash)
  file(SHA256 "${source}/include/spirv-tools/${header}" source_hash)
  if(NOT installed_hash STREQUAL source_hash)
    message(FATAL_ERROR "divscale: ${source} is not the source of the SPIRV-Tools in ${installed_headers}")
  endif()
endforeach()

set(generated "${DIVSCALE_SPIRV_TOOLS_BINARY_DIR}")
if(NOT generated)
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
  include(GenerateHeaders.cmake)
endif()
target_include_directories(divscale_spirv_tools_internals SYSTEM INTERFACE "${generated}")
