file(GLOB sources CONFIGURE_DEPENDS *.c)
grotto_add_criterion(test_server ${sources})
target_link_libraries(test_server PRIVATE grottod_parts)
