add_library(divscale_device STATIC context.cpp device.cpp drawing.cpp instance.cpp probing.cpp)
divscale_target_defaults(divscale_device)
# Only the headers: the loader is opened at run time, so that its absence can be explained.
target_link_libraries(divscale_device PUBLIC divscale::divscale
                      PRIVATE divscale::vulkan Vulkan::Headers SPIRV-Headers::SPIRV-Headers ${CMAKE_DL_LIBS})
target_compile_definitions(divscale_device PRIVATE
  VK_NO_PROTOTYPES VULKAN_HPP_NO_SMART_HANDLE VULKAN_HPP_NO_SPACESHIP_OPERATOR VULKAN_HPP_NO_STRUCT_SETTERS)
set_target_properties(divscale_device PROPERTIES UNITY_BUILD ON)
