// An automaton's rule. The first byte picks the neighbourhood, and the rest is the rule's string.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const neighborhoods[] = {NULL, "moore", "von_neumann", "moore_2d"};
    if (size == 0)
        return 0;
    json_t *document = json_pack("{s{s[{ss%ss?}]}}", "automata", "rules", "rule", data + 1, size - 1, "neighborhood",
                                 neighborhoods[data[0] % 4]);
    char *json = json_dumps(document, 0);
    if (json)
        grotto_spec_free(read_checked_spec(json, strlen(json)));
    free(json);
    json_decref(document);
    return 0;
}
