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

set(divscale_spirv_headers SPIRV-Headers::SPIRV-Headers)
if(NOT TARGET SPIRV-Headers::SPIRV-Headers)
  # Headers suit every target, so the host's will do.
  find_package(SPIRV-Headers CONFIG REQUIRED CMAKE_FIND_ROOT_PATH_BOTH)
  get_target_property(installed_headers SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
  if(CMAKE_CROSSCOMPILING AND EXISTS "${installed_headers}/stdlib.h")
    # The host's C library, beside them in /usr/include, would hide the target's. So the core sees a copy of them alone.
    file(COPY "${installed_headers}/spirv/unified1" DESTINATION "${PROJECT_BINARY_DIR}/spirv-headers/spirv"
         NO_SOURCE_PERMISSIONS)
    set(divscale_spirv_headers divscale_copied_spirv_headers)
    add_library(${divscale_spirv_headers} INTERFACE)
    target_include_directories(${divscale_spirv_headers} SYSTEM INTERFACE "${PROJECT_BINARY_DIR}/spirv-headers")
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
                   CLI11_FOUND Iconv_FOUND nlohmann_json_FOUND Vulkan_FOUND DIVSCALE_GLSLANG
                   DIVSCALE_MPFR_HEADERS DIVSCALE_MPFR DIVSCALE_GMP)
endif()
