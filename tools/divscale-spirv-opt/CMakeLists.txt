# What spirv-opt links beside opt.cpp; io.cpp is there in newer versions only.
file(GLOB stock_sources
     "${DIVSCALE_SPIRV_TOOLS_SOURCE_DIR}/tools/util/cli_consumer.cpp" "${DIVSCALE_SPIRV_TOOLS_SOURCE_DIR}/tools/io.cpp")
set_source_files_properties(${stock_sources} PROPERTIES COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/w,-w>)

add_executable(divscale-spirv-opt main.cpp ${stock_sources})
divscale_target_defaults(divscale-spirv-opt)
target_link_libraries(divscale-spirv-opt
                      PRIVATE divscale_driver divscale::spirv-opt-pass divscale_spirv_tools_internals)
