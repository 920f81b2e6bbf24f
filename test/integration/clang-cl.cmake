# A toolchain of clang-cl, with Microsoft's ABI and dialect. Microsoft's headers are not free, so MinGW's stand in:
# SYSTEM_HEADERS lists their folders. There are no libraries to link a program with.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_CXX_COMPILER_TARGET x86_64-pc-windows-msvc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${SYSTEM_HEADERS})
# What those headers expect of GCC.
set(CMAKE_CXX_FLAGS_INIT "/clang:-fgnuc-version=12 /D__STRICT_ANSI__ /D__declspec=__declspec")
