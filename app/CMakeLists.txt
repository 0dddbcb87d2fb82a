add_subdirectory(trainer)

add_executable(winnow-reader reader/main.cpp)
winnow_uses(winnow-reader formats)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(winnow-cli ${sources})
winnow_uses(winnow-cli workbench)
target_link_libraries(winnow-cli PRIVATE OpenSSL::Crypto)

add_executable(winnow WIN32 window/main.cpp)
winnow_uses(winnow ui)
qt_add_resources(winnow icon PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
                 FILES ${PROJECT_SOURCE_DIR}/resources/winnow.svg)

set_property(TARGET winnow winnow-cli APPEND PROPERTY COMPILE_DEFINITIONS WINNOW_VERSION="${PROJECT_VERSION}")
add_custom_target(programs DEPENDS winnow winnow-cli winnow-reader winnow-trainer)
