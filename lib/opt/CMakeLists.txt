add_library(divscale_opt STATIC assembly.cpp session.cpp settings.cpp)
divscale_target_defaults(divscale_opt)
set_target_properties(divscale_opt PROPERTIES UNITY_BUILD ON)
target_link_libraries(divscale_opt PUBLIC divscale_driver PRIVATE SPIRV-Tools-opt)
