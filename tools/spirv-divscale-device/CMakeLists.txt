add_executable(spirv-divscale-device main.cpp)
divscale_target_defaults(spirv-divscale-device)
target_link_libraries(spirv-divscale-device PRIVATE divscale_judge divscale_driver CLI11::CLI11)
