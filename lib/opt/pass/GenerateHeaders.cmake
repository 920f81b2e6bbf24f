# Runs the scripts in SPIRV-Tools' ${source} that write its generated headers, into ${generated}. This happens at
# configure time, so that clang-tidy finds the headers too.
find_package(Python3 COMPONENTS Interpreter REQUIRED)
get_target_property(spirv_headers SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
set(grammars "${spirv_headers}/spirv/unified1")

function(run_generator output script)
  if(NOT "${source}/utils/${script}" IS_NEWER_THAN "${generated}/${output}")
    return()
  endif()
  execute_process(COMMAND "${Python3_EXECUTABLE}" -B "${source}/utils/${script}" ${ARGN} RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "divscale: cannot generate ${output} from this version of SPIRV-Tools; set "
                        "DIVSCALE_SPIRV_TOOLS_BINARY_DIR to the folder that it was built in")
  endif()
endfunction()

run_generator(extension_enum.inc generate_grammar_tables.py --output-language=c++
  "--spirv-core-grammar=${grammars}/spirv.core.grammar.json"
  "--extinst-debuginfo-grammar=${grammars}/extinst.debuginfo.grammar.json"
  "--extinst-cldebuginfo100-grammar=${grammars}/extinst.opencl.debuginfo.100.grammar.json"
  "--extension-enum-output=${generated}/extension_enum.inc"
  "--enum-string-mapping-output=${generated}/enum_string_mapping.inc")
run_generator(OpenCLDebugInfo100.h generate_language_headers.py
  "--extinst-grammar=${grammars}/extinst.opencl.debuginfo.100.grammar.json"
  "--extinst-output-path=${generated}/OpenCLDebugInfo100.h")
run_generator(NonSemanticShaderDebugInfo100.h generate_language_headers.py
  "--extinst-grammar=${grammars}/extinst.nonsemantic.shader.debuginfo.100.grammar.json"
  "--extinst-output-path=${generated}/NonSemanticShaderDebugInfo100.h")
