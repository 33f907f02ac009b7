# A CMake project that finds the installed library through pkg-config.
cmake_minimum_required(VERSION 3.13)
project(stranger C)
find_package(PkgConfig REQUIRED)
pkg_check_modules(THRONG REQUIRED IMPORTED_TARGET throng)
add_executable(flock ${SOURCE})
target_link_libraries(flock PkgConfig::THRONG)
