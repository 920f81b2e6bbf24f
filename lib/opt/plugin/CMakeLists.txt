# Takes only SPIRV-Tools' headers: the code is whatever the program has loaded.
add_library(divscale-plugin MODULE plugin.cpp)
add_library(divscale::plugin ALIAS divscale-plugin)
divscale_target_defaults(divscale-plugin)
set_target_properties(divscale-plugin PROPERTIES OUTPUT_NAME divscale-spirv-opt EXPORT_NAME plugin)
target_include_directories(divscale-plugin SYSTEM PRIVATE
                           $<TARGET_PROPERTY:SPIRV-Tools-opt,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(divscale-plugin PRIVATE divscale_driver ${CMAKE_DL_LIBS})
divscale_export_only(divscale-plugin "_ZN8spvtools9Optimizer*" "_ZNK8spvtools9Optimizer*")
