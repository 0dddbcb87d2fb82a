# The only program that loads libtorch. It is C++17 because clang-tidy cannot parse libtorch's headers as C++20.
find_package(Threads REQUIRED)
find_package(Torch REQUIRED)

add_executable(winnow-trainer cnn.cpp fit.cpp main.cpp)
set_target_properties(winnow-trainer PROPERTIES CXX_STANDARD 17)
target_include_directories(winnow-trainer SYSTEM PRIVATE ${TORCH_INCLUDE_DIRS})
target_link_libraries(winnow-trainer PRIVATE winnow_options Threads::Threads ${TORCH_LIBRARIES})
