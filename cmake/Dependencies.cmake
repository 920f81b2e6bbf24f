# Finds what each part needs, and sets DIVSCALE_HAVE_* for the parts that can be built. Nothing is downloaded.

# divscale_require(<result> <part> <variable>...) sets <result> if every variable is true. Otherwise it says that the
# part is skipped, or fails under DIVSCALE_REQUIRE_ALL.
function(divscale_require result part)
  set(missing "")
  foreach(variable IN LISTS ARGN)
    if(NOT ${variable})
      string(REGEX REPLACE "^DIVSCALE_(HAVE_)?|_FOUND$" "" name "${variable}")
      list(APPEND missing "${name}")
    endif()
  endforeach()
  list(JOIN missing ", " missing)
  if(missing STREQUAL "")
    set(${result} ON PARENT_SCOPE)
  elseif(DIVSCALE_REQUIRE_ALL)
    message(FATAL_ERROR "divscale: cannot build ${part} without ${missing}; tools/setup installs what is missing")
  else()
    message(NOTICE "divscale: skipping ${part}, for lack of ${missing}; tools/setup installs what is missing")
    set(${result} OFF PARENT_SCOPE)
  endif()
endfunction()

# divscale_header_target(<target> <include folder> <subfolder>...) makes a target of headers. They suit every platform,
# so a cross-build takes the host's. But the host's C library, beside them in /usr/include, would hide the target's, so
# it then sees a copy of the subfolders alone.
function(divscale_header_target target folder)
  if(CMAKE_CROSSCOMPILING AND EXISTS "${folder}/stdlib.h")
    foreach(subfolder IN LISTS ARGN)
      if(EXISTS "${folder}/${subfolder}")
        file(COPY "${folder}/${subfolder}" DESTINATION "${PROJECT_BINARY_DIR}/${target}" NO_SOURCE_PERMISSIONS)
      endif()
    endforeach()
    set(folder "${PROJECT_BINARY_DIR}/${target}")
  endif()
  add_library(${target} INTERFACE)
  target_include_directories(${target} SYSTEM INTERFACE "${folder}")
endfunction()

set(divscale_spirv_headers SPIRV-Headers::SPIRV-Headers)
if(NOT TARGET SPIRV-Headers::SPIRV-Headers)
  find_package(SPIRV-Headers CONFIG REQUIRED CMAKE_FIND_ROOT_PATH_BOTH)
  get_target_property(installed_headers SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
  set(divscale_spirv_headers divscale_spirv_headers)
  divscale_header_target(divscale_spirv_headers "${installed_headers}" spirv)
endif()

set(divscale_vulkan_headers Vulkan::Headers)
if(DIVSCALE_BUILD_VULKAN AND TARGET Vulkan::Headers)
  set(DIVSCALE_HAVE_RUNNER ON)
elseif(DIVSCALE_BUILD_VULKAN)
  find_path(DIVSCALE_VULKAN_HEADERS vulkan/vulkan_core.h HINTS ENV VULKAN_SDK PATH_SUFFIXES include
            CMAKE_FIND_ROOT_PATH_BOTH)
  divscale_require(DIVSCALE_HAVE_RUNNER "divscale::vulkan" DIVSCALE_VULKAN_HEADERS)
  if(DIVSCALE_HAVE_RUNNER)
    set(divscale_vulkan_headers divscale_vulkan_headers)
    divscale_header_target(divscale_vulkan_headers "${DIVSCALE_VULKAN_HEADERS}" vulkan vk_video)
  endif()
endif()

if(NOT DIVSCALE_BUILD_TOOLS)
  return()
endif()

set(divscale_cache "$ENV{XDG_CACHE_HOME}")
if(NOT divscale_cache)
  set(divscale_cache "$ENV{HOME}/.cache")
endif()
set(DIVSCALE_CONDA_PREFIX "${divscale_cache}/divscale/conda" CACHE PATH
    "A prefix with current lavapipe, SPIRV-Tools and glslang, for the tests")

find_package(Threads REQUIRED)
find_package(CLI11 CONFIG QUIET)
find_package(Iconv QUIET)
find_package(nlohmann_json CONFIG QUIET)
if(TARGET SPIRV-Tools-opt)
  set(SPIRV-Tools-opt_FOUND ON)
else()
  find_package(SPIRV-Tools-opt CONFIG QUIET)
endif()
divscale_require(DIVSCALE_HAVE_FRONT_ENDS "spirv-divscale and the spirv-opt plugin"
                 CLI11_FOUND Iconv_FOUND nlohmann_json_FOUND SPIRV-Tools-opt_FOUND)

find_program(DIVSCALE_GLSLANG NAMES glslangValidator glslang)
if(DIVSCALE_BUILD_DEVICE)
  find_package(Vulkan QUIET)
  # Static where possible, so that spirv-divscale-device needs nothing installed but a driver.
  find_path(DIVSCALE_MPFR_HEADERS mpfr.h)
  find_library(DIVSCALE_MPFR NAMES libmpfr.a mpfr)
  find_library(DIVSCALE_GMP NAMES libgmp.a gmp)
  divscale_require(DIVSCALE_HAVE_DEVICE "spirv-divscale-device"
                   CLI11_FOUND Iconv_FOUND nlohmann_json_FOUND Vulkan_FOUND DIVSCALE_HAVE_RUNNER DIVSCALE_GLSLANG
                   DIVSCALE_MPFR_HEADERS DIVSCALE_MPFR DIVSCALE_GMP)
endif()
