# Install rules, the CMake and pkg-config packages, and CPack. The installed tree can be moved.
include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/divscale")
set(header_dir "${CMAKE_INSTALL_INCLUDEDIR}/divscale")

get_target_property(core_type divscale TYPE)
if(core_type STREQUAL "SHARED_LIBRARY")
  set(pc_cflags -DDIVSCALE_SHARED)
else()
  # A C program that links the static library needs the C++ runtime named.
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "^((std)?c\\+\\+|m)$")
  list(REMOVE_DUPLICATES runtime)
  foreach(library IN LISTS runtime)
    target_link_libraries(divscale INTERFACE "$<INSTALL_INTERFACE:$<$<LINK_LANGUAGE:C>:${library}>>")
    string(APPEND pc_libs " -l${library}")
  endforeach()
endif()

install(TARGETS divscale EXPORT divscaleTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES lib/include/divscale/divscale.h lib/include/divscale/divscale.hpp DESTINATION "${header_dir}")

file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set(origin "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
foreach(target divscale-vulkan spirv-divscale spirv-divscale-device divscale-spirv-opt divscale-plugin)
  if(TARGET ${target})
    if(core_type STREQUAL "SHARED_LIBRARY")
      set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "${origin}" "${origin}/${bin_to_lib}")
    endif()
    set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${target} EXPORT divscaleTargets LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
  endif()
endforeach()

if(TARGET divscale-vulkan)
  install(FILES lib/include/divscale/divscale_vulkan.h lib/include/divscale/divscale_vulkan.hpp
          DESTINATION "${header_dir}")
endif()

if(TARGET divscale_shader_headers)
  install(FILES "${PROJECT_BINARY_DIR}/include/divscale/divscale.glsl"
                "${PROJECT_BINARY_DIR}/include/divscale/divscale.hlsl" DESTINATION "${header_dir}")
endif()

if(TARGET divscale-spirv-opt-pass)
  get_target_property(spirv_tools_is_installed SPIRV-Tools-opt IMPORTED)
  if(spirv_tools_is_installed)
    install(TARGETS divscale-spirv-opt-pass EXPORT divscalePassTargets)
    install(FILES lib/include/divscale/spirv_opt_pass.hpp DESTINATION "${header_dir}")
    install(EXPORT divscalePassTargets NAMESPACE divscale:: DESTINATION "${package_dir}")
  endif()
endif()

install(EXPORT divscaleTargets NAMESPACE divscale:: DESTINATION "${package_dir}")
configure_package_config_file(cmake/divscaleConfig.cmake.in package/divscaleConfig.cmake
                              INSTALL_DESTINATION "${package_dir}" PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
# A project that asks for 1.0 builds with 2 as it is, unless it calls one of the few functions that went.
write_basic_package_version_file(package/divscaleConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/package/divscaleConfig.cmake"
              "${PROJECT_BINARY_DIR}/package/divscaleConfigVersion.cmake" cmake/AddShaders.cmake cmake/EmbedShader.cmake
        DESTINATION "${package_dir}")

file(RELATIVE_PATH pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
string(REGEX REPLACE "/$" "" pc_to_prefix "${pc_to_prefix}")
file(RELATIVE_PATH prefix_to_include "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
file(RELATIVE_PATH prefix_to_lib "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
configure_file(cmake/divscale.pc.in package/divscale.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/package/divscale.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
if(TARGET divscale-vulkan)
  configure_file(cmake/divscale-vulkan.pc.in package/divscale-vulkan.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/package/divscale-vulkan.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endif()

set(doc_dir "${CMAKE_INSTALL_DATAROOTDIR}/doc/divscale")
install(FILES LICENSE DESTINATION "${doc_dir}")
install(FILES README.md CHANGELOG.md DESTINATION "${doc_dir}" OPTIONAL)
if(TARGET spirv-divscale-device)
  # For the MPFR and GMP that it links, as docs/command-line.md says. The LGPL builds on the GPL's text.
  file(GLOB lgpl /usr/share/common-licenses/LGPL-3 /usr/share/common-licenses/GPL-3)
  install(FILES ${lgpl} DESTINATION "${doc_dir}/mpfr-and-gmp")
endif()
install(DIRECTORY docs DESTINATION "${doc_dir}" PATTERN build EXCLUDE)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
  set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "${PROJECT_SOURCE_DIR}/(build[^/]*|target)/")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
