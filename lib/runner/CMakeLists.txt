# The probe runner. It uses only the core's C API, and gets every Vulkan function from its caller, so it links no loader.
add_library(divscale-vulkan job.cpp runner.cpp setup.cpp)
add_library(divscale::vulkan ALIAS divscale-vulkan)
divscale_target_defaults(divscale-vulkan)
set_target_properties(divscale-vulkan PROPERTIES
  EXPORT_NAME vulkan
  VERSION ${divscale_VERSION}
  SOVERSION ${divscale_VERSION_MAJOR})
target_compile_definitions(divscale-vulkan PRIVATE DIVSCALE_BUILDING_VULKAN VK_NO_PROTOTYPES)
target_link_libraries(divscale-vulkan PUBLIC divscale "$<BUILD_INTERFACE:${divscale_vulkan_headers}>")

# The flags and not the target, so that the installed package need not find one.
find_package(Threads REQUIRED)
target_link_libraries(divscale-vulkan PRIVATE ${CMAKE_THREAD_LIBS_INIT})
if(BUILD_SHARED_LIBS)
  divscale_export_only(divscale-vulkan "divscale_vulkan_*")
endif()
