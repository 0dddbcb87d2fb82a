# Every build compiles the target, so that it is linted and cannot go stale. Only Clang can link and run it:
#   CC=clang-19 CXX=clang++-19 cmake -B build-fuzz -G Ninja -DCMAKE_BUILD_TYPE=RelWithDebInfo -DWINNOW_FUZZ=ON
#   ninja -C build-fuzz parser_fuzz
#   build-fuzz/bin/parser_fuzz -dict=tests/fuzz/query.dict -max_total_time=120
option(WINNOW_FUZZ "Link the parser's libFuzzer target, with ASan and UBSan" OFF)

if(WINNOW_FUZZ)
    # It has its own copy of the parser, so that nothing else is built with the sanitizers.
    set(parser search/lexer.cpp search/parser.cpp search/pattern.cpp search/query.cpp index/vocabulary.cpp
               text/stem.cpp text/tokenizer.cpp)
    list(TRANSFORM parser PREPEND ${PROJECT_SOURCE_DIR}/engine/)
    set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
    add_executable(parser_fuzz parser_fuzz.cpp ${parser})
    target_compile_options(parser_fuzz PRIVATE ${sanitizers})
    target_link_options(parser_fuzz PRIVATE ${sanitizers})
else()
    add_library(parser_fuzz OBJECT parser_fuzz.cpp)
endif()
target_link_libraries(parser_fuzz PRIVATE winnow_options Qt6::Core ICU::uc PkgConfig::Xapian)
