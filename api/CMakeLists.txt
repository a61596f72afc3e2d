add_library(grotto_frame STATIC frame.c)
grotto_configure(grotto_frame)
target_include_directories(grotto_frame PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
