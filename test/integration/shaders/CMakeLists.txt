cmake_minimum_required(VERSION 3.21)
project(shaders LANGUAGES C)
find_package(divscale REQUIRED)

divscale_add_shaders(embedded SOURCES guest-division.comp FLAGS --require-fused EMBED)
divscale_add_shaders(files SOURCES imported.spvasm includes.comp FLAGS --exact-round --device=report-v1.json
                     GLSLANG_FLAGS -DDIVISOR=3.0 TARGET_ENV vulkan1.1 OUTPUT_DIRECTORY out)
divscale_add_shaders(hlsl SOURCES includes.comp.hlsl FLAGS "--stats=${PROJECT_BINARY_DIR}/hlsl.json"
                     OUTPUT_DIRECTORY out)

add_executable(dump dump.c)
target_link_libraries(dump PRIVATE embedded)
