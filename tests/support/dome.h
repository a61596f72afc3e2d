#pragma once

// A dome that fills much of chunk (0, 0, 0), with its floor near the chunk's.
#define DOME                                                                                                           \
    "'seed': 4, 'automata': false, 'water': false, 'pois': [{'position': [8, 6, 8], 'radius': 7, 'height': 11}]"
