// The text of grotto --help.
#include "options.h"

#include <grotto/names.h>

void cli_print_usage(void) {
    printf("grotto build INPUT -o OUTPUT [OPTION...]   write a cave\n"
           "grotto check INPUT [--resolved]            print a spec's canonical form, a save's manifest, or the error\n"
           "grotto query INPUT QUERY                   print the answers to a JSON file of points, rays and paths\n"
           "grotto spots INPUT --room NAME             print places in a room for enemies and loot\n"
           "grotto schema                              print the JSON Schema of specs\n"
           "grotto save WORLD -o FILE                  write a daemon's world to a save file\n"
           "grotto restore WORLD FILE                  start a world on a daemon from a save\n"
           "grotto upgrade WORLD                       move a daemon's world to the newest generator\n"
           "grotto rewind WORLD CAVE                   move a daemon's world back to an earlier cave\n"
           "grotto events WORLD [--since ID]           follow a daemon's world: a line of JSON for each event\n"
           "grotto worlds, grotto caves                list a daemon's worlds, or its unedited caves\n"
           "\n"
           "INPUT is a spec or a save, or - for standard input.\n"
           "\n"
           "  -o, --output OUTPUT   a mesh (.glb, .gltf, .obj), the map (.svg), the graph (.json),\n"
           "                        or a folder (NAME/) for a file a chunk\n"
           "      --server URL      the grottod to ask, with the token in GROTTO_TOKEN; without it, build works\n"
           "                        in process and the others ask http://127.0.0.1:7420\n"
           "      --cave ID         with --server, in place of INPUT: a cave that it has\n"
           "      --world NAME      likewise, a world's newest cave\n"
           "      --layers LIST     any of %s; by default %s\n"
           "      --lod N           0 to %d; each level doubles the cell. A folder takes several: 0,1,2\n"
           "      --meshopt         quantize and compress; not for .obj\n"
           "      --extras LIST     any of %s; not for .obj\n"
           "      --min X,Y,Z       with --max, only this box; an endless cave needs a box or a sphere\n"
           "      --max X,Y,Z\n"
           "      --center X,Y,Z    with --radius, only this sphere\n"
           "      --radius R\n"
           "      --threads N       by default, one for each CPU\n"
           "  -q, --quiet           no progress bar or summary\n"
           "      --resolved        print the spec, with the bounds, POIs and links that the seed chose\n"
           "      --count N         of spots; by default 8\n"
           "      --spacing M       the least metres between two; by default 1\n"
           "      --on SURFACE      floor, wall or ceiling; by default floor\n"
           "      --seed N          another seed gives other spots\n"
           "      --since ID        events: start after this cave, or after the event with this cursor\n"
           "      --if-match ID     rewind, upgrade: only if the world is at this cave\n"
           "      --expires-in S    restore, build --server: have it removed after S seconds without a write\n"
           "      --prefix TEXT     list only the names that start so\n"
           "      --newest          list the newest first\n"
           "  -h, --help\n"
           "      --version\n",
           grotto_names_all(grotto_layer_names()).text,
           grotto_names_write(grotto_layer_names(), GROTTO_DEFAULT_LAYERS, ",", ",").text, GROTTO_MAX_LOD,
           grotto_names_all(grotto_extra_names()).text);
}
