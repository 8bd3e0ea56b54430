cmake_minimum_required(VERSION 4.4)
project(consumer C)

find_package(php-poll ${REQUESTED_VERSION} REQUIRED)
add_executable(first first.c)
target_link_libraries(first php-poll::php-poll)
