# Every build compiles the targets, so that they are linted and cannot go stale. Only Clang can link and run them:
#   CC=clang-19 CXX=clang++-19 cmake -B build-fuzz -G Ninja -DCMAKE_BUILD_TYPE=RelWithDebInfo -DWINNOW_FUZZ=ON
#   ninja -C build-fuzz parser_fuzz
#   build-fuzz/bin/parser_fuzz -dict=tests/fuzz/query.dict -max_total_time=120
# A target that reads files starts best from a folder that holds copies of the tests' samples.
option(WINNOW_FUZZ "Link the libFuzzer targets, with ASan and UBSan" OFF)

# winnow_fuzzer(NAME LIBRARY SOURCE...) makes a target of NAME.cpp. It has its own copy of each SOURCE of the engine, so
# that nothing else is built with the sanitizers, and takes the rest from winnow_LIBRARY.
function(winnow_fuzzer name library)
    if(WINNOW_FUZZ)
        list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/engine/ OUTPUT_VARIABLE sources)
        set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
        add_executable(${name} ${name}.cpp ${sources})
        target_compile_options(${name} PRIVATE ${sanitizers})
        target_link_options(${name} PRIVATE ${sanitizers})
        target_include_directories(${name} SYSTEM PRIVATE $<TARGET_PROPERTY:winnow_${library},INCLUDE_DIRECTORIES>)
    else()
        add_library(${name} OBJECT ${name}.cpp)
    endif()
    target_link_libraries(${name} PRIVATE winnow_${library})
endfunction()

winnow_fuzzer(parser_fuzz search search/lexer.cpp search/parser.cpp search/pattern.cpp search/query.cpp
              index/vocabulary.cpp text/stem.cpp text/tokenizer.cpp)
winnow_fuzzer(load_file_fuzz intake intake/opticon.cpp text/dat.cpp)
winnow_fuzzer(mapi_fuzz formats formats/compressed_rtf.cpp formats/mapi.cpp formats/mapi_details.cpp
              formats/mapi_people.cpp formats/tnef.cpp)
winnow_fuzzer(msg_fuzz formats formats/mapi_mime.cpp formats/msg.cpp formats/wrappers.cpp)
winnow_fuzzer(container_fuzz formats formats/archive.cpp formats/entry_names.cpp formats/headers.cpp formats/mbox.cpp
              intake/signature.cpp)
winnow_fuzzer(documents_fuzz formats formats/biff.cpp formats/doc.cpp formats/doc_text.cpp formats/extract.cpp
              formats/office_art.cpp formats/ole_object.cpp formats/ooxml.cpp formats/open_document.cpp formats/ppt.cpp
              formats/prose.cpp formats/rtf.cpp formats/rtf_lexer.cpp formats/safe_html.cpp formats/xfa.cpp
              formats/xls.cpp formats/xlsb.cpp)
