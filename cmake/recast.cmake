# Defines grotto::recast if the library is there. Debian 12's Recast has no pkg-config or CMake file of its own.
find_library(GROTTO_RECAST_LIBRARY Recast)
if(GROTTO_RECAST_LIBRARY AND NOT TARGET grotto::recast)
    add_library(grotto::recast INTERFACE IMPORTED)
    # Named here, so that a game in plain C links too.
    target_link_libraries(grotto::recast INTERFACE ${GROTTO_RECAST_LIBRARY} stdc++)
endif()
