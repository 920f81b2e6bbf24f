cmake_minimum_required(VERSION 3.21)
project(c-user LANGUAGES C)
find_package(divscale REQUIRED)

add_executable(digest digest.c)
target_link_libraries(digest PRIVATE divscale::divscale)
