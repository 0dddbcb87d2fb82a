# A script that writes the man pages and Debian's changelog, compressed, into the current folder. The commands on the
# page of winnow-cli are those that the program CLI lists in its own help.
execute_process(COMMAND ${CLI} --help OUTPUT_VARIABLE commands COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\\" "\\e" commands "\n${commands}")
string(REGEX REPLACE "\nwinnow-cli ([^\n]*)\n    " "\n.SS \"\\1\"\n\\\\&" commands "${commands}")
string(REGEX REPLACE "\n      (--[^ ]+) ([^ ]*) +" "\n.TP\n\\\\fB\\1\\\\fR \\\\fI\\2\\\\fR\n\\\\&" commands "${commands}")
string(REPLACE "\n\n" "\n" commands "${commands}")
string(REPLACE "-" "\\-" commands "${commands}")
string(STRIP "${commands}" commands)
if(NOT commands MATCHES "^\\.SS" OR commands MATCHES "\n[^.\\]")
    message(FATAL_ERROR "The help of winnow-cli is not laid out as ${CMAKE_CURRENT_LIST_FILE} expects.")
endif()

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
foreach(page winnow.1 winnow-cli.1 changelog)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/${page} ${page} @ONLY)
    execute_process(COMMAND gzip -9nf ${page} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
