add_library(divscale_driver STATIC
  device_code.cpp
  device_report.cpp
  files.cpp
  flag_files.cpp
  hosted.cpp
  input_format.cpp
  interrupts.cpp
  log.cpp
  overwriting.cpp
  pipeline.cpp
  plan.cpp
  statistics.cpp
  text_encoding.cpp)
divscale_target_defaults(divscale_driver)
set_target_properties(divscale_driver PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(divscale_driver PUBLIC divscale::divscale PRIVATE Iconv::Iconv nlohmann_json::nlohmann_json)

# A shared core exports only its C API.
get_target_property(core_type divscale::divscale TYPE)
if(core_type STREQUAL "SHARED_LIBRARY")
  target_sources(divscale_driver PRIVATE ../support/text.cpp)
endif()
