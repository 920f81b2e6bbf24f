target_sources(divscale_core PRIVATE
  covered.cpp
  declarations.cpp
  left_to_device.cpp
  lower_float_controls.cpp
  moves.cpp
  redirect.cpp
  run.cpp
  run_writer.cpp
  uses.cpp
  variables.cpp)
