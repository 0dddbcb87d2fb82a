file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(winnow_ui STATIC ${sources})
set_target_properties(winnow_ui PROPERTIES AUTOMOC ON)
target_link_libraries(winnow_ui PUBLIC winnow_workbench Qt6::Widgets)
