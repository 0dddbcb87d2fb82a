# Every build compiles the targets, so that they are linted and cannot go stale. Only the "address" preset links them,
# and tests/fuzz/run runs them.
option(WINNOW_FUZZ "Link the libFuzzer targets; needs Clang" OFF)

if(WINNOW_FUZZ)
    # Only the parsers report coverage and are optimised. They still use the headers that were compiled for the rest.
    foreach(library formats index intake search text)
        target_compile_options(winnow_${library} PRIVATE -fsanitize=fuzzer-no-link -O1 "SHELL:-Xclang -fno-validate-pch")
    endforeach()
endif()

add_custom_target(fuzzers)

# winnow_fuzzer(NAME LIBRARY) makes a target of NAME.cpp, which feeds winnow_LIBRARY.
function(winnow_fuzzer name library)
    if(WINNOW_FUZZ)
        add_executable(${name} ${name}.cpp)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${name}.cpp)
    endif()
    winnow_uses(${name} ${library})
    add_dependencies(fuzzers ${name})
endfunction()

winnow_fuzzer(container_fuzz formats)
winnow_fuzzer(documents_fuzz formats)
winnow_fuzzer(load_file_fuzz intake)
winnow_fuzzer(mapi_fuzz formats)
winnow_fuzzer(msg_fuzz formats)
winnow_fuzzer(parser_fuzz search)
