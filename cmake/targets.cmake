# What every Winnow target shares: headers named from the project's root, and warnings as errors.
add_library(winnow_options INTERFACE)
target_include_directories(winnow_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(winnow_options INTERFACE QT_NO_KEYWORDS QT_DISABLE_DEPRECATED_BEFORE=0x060400)
if(MSVC)
    target_compile_options(winnow_options INTERFACE /W4 /WX /utf-8)
else()
    target_compile_options(winnow_options INTERFACE
                           -Wall -Wextra -Wpedantic -Werror -Wno-missing-field-initializers)
    # Some libraries ask for these, and a precompiled header suits only sources that agree with it on them.
    target_compile_options(winnow_options INTERFACE -pthread -D_LARGEFILE64_SOURCE)
endif()

# Parsing Qt's headers is most of a build, so they are compiled once: as winnow_Core, and as winnow_Widgets.
set(headers <QDateTime> <QDir> <QHash> <QMap> <QObject> <QRegularExpression> <QSet> <QThreadPool> <QTimeZone> <QTimer>
            <QVariant> <algorithm> <future> <random> <ranges> <span> <stop_token>)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(module Core Widgets)
    add_library(winnow_${module} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    target_link_libraries(winnow_${module} PRIVATE winnow_options Qt6::${module})
    target_precompile_headers(winnow_${module} PRIVATE ${headers})
endforeach()
target_precompile_headers(winnow_Widgets PRIVATE <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QLabel>
                          <QLineEdit> <QListWidget> <QPainter> <QProgressBar> <QPushButton> <QStyledItemDelegate>
                          <QTableView> <QTextEdit>)

# winnow_uses(TARGET LIBRARY) links TARGET to winnow_LIBRARY, and gives it the compiled headers that go with that.
function(winnow_uses target library)
    target_link_libraries(${target} PRIVATE winnow_${library})
    if(library STREQUAL ui)
        target_precompile_headers(${target} REUSE_FROM winnow_Widgets)
    else()
        target_precompile_headers(${target} REUSE_FROM winnow_Core)
    endif()
endfunction()

# winnow_library(FOLDER [link arguments...]) builds the sources of FOLDER as the static library winnow_FOLDER.
function(winnow_library folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_library(winnow_${folder} STATIC ${sources})
    target_link_libraries(winnow_${folder} PUBLIC winnow_options ${ARGN})
    target_precompile_headers(winnow_${folder} REUSE_FROM winnow_Core)
endfunction()
