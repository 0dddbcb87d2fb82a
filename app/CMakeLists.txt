add_subdirectory(trainer)

add_executable(winnow-reader reader/main.cpp)
target_link_libraries(winnow-reader PRIVATE winnow_formats)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(winnow-cli ${sources})
target_link_libraries(winnow-cli PRIVATE winnow_workbench)

add_executable(winnow WIN32 window/main.cpp)
target_link_libraries(winnow PRIVATE winnow_ui)

set_property(TARGET winnow winnow-cli APPEND PROPERTY COMPILE_DEFINITIONS WINNOW_VERSION="${PROJECT_VERSION}")
add_custom_target(programs DEPENDS winnow winnow-cli winnow-reader winnow-trainer)
