# What every Winnow target shares: headers named from the project's root, and warnings as errors.
add_library(winnow_options INTERFACE)
target_include_directories(winnow_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(winnow_options INTERFACE QT_NO_KEYWORDS QT_DISABLE_DEPRECATED_BEFORE=0x060400)
if(MSVC)
    target_compile_options(winnow_options INTERFACE /W4 /WX /utf-8)
else()
    target_compile_options(winnow_options INTERFACE -Wall -Wextra -Wpedantic -Werror -Wno-missing-field-initializers)
endif()

# winnow_library(FOLDER [link arguments...]) builds the sources of FOLDER as the static library winnow_FOLDER.
function(winnow_library folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_library(winnow_${folder} STATIC ${sources})
    target_link_libraries(winnow_${folder} PUBLIC winnow_options ${ARGN})
endfunction()
