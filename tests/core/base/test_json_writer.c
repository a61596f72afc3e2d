#include "base/json_writer.h"

#include <criterion/criterion.h>
#include <jansson.h>

static gr_buffer text;
static gr_json json = {.text = &text};

static void expect_text(const char *wanted) {
    gr_buffer_append(&text, "", 1);
    cr_expect_str_eq((const char *)text.data, wanted);
    gr_buffer_free(&text);
}

Test(json_writer, places_commas_and_brackets) {
    gr_json_object(&json, NULL);
    gr_json_list(&json, "a");
    gr_json_object(&json, NULL);
    gr_json_end(&json);
    gr_json_list(&json, NULL);
    gr_json_end(&json);
    gr_json_bool(&json, NULL, false);
    gr_json_end(&json);
    gr_json_string(&json, "b", NULL);
    gr_json_members(&json, "{}", 2);
    gr_json_members(&json, "{\"c\":1}", 7);
    gr_json_raw(&json, "d", "[2]", 3);
    gr_json_end(&json);
    expect_text("{\"a\":[{},[],false],\"b\":null,\"c\":1,\"d\":[2]}");
}

Test(json_writer, writes_only_numbers_that_json_has) {
    gr_json_integer(&json, NULL, INT64_MIN);
    gr_json_numbers(&json, NULL, (double[]){0.1 + 0.2, -0.0, INFINITY}, 3);
    gr_json_decimal(&json, NULL, 2.0 / 3, 3);
    gr_json_decimals(&json, NULL, (double[]){-0.0004, NAN, -INFINITY, 1e300}, 4, 3);
    gr_json_decimals(&json, NULL, NULL, 0, 3);
    expect_text("-9223372036854775808,[0.30000000000000004,0,null],0.667,[0,null,null,1e300],[]");
}

Test(json_writer, any_key_and_string_is_read_back) {
    char every[160] = "\u00E9\u20AC\U0001F987";
    for (size_t code = 1, size = strlen(every); code < 128; code++)
        every[size++] = (char)code;
    gr_json_object(&json, NULL);
    gr_json_string(&json, every, every);
    gr_json_end(&json);
    json_t *read = json_loadb((const char *)text.data, text.size, 0, NULL);
    cr_assert_str_eq(json_string_value(json_object_get(read, every)), every);
    json_decref(read);
    gr_buffer_free(&text);
}

Test(json_writer, keys_of_every_length_are_whole) {
    for (size_t size = 0; size < 60; size++) {
        char key[64] = "", wanted[80];
        memset(key, 'k', size);
        snprintf(wanted, sizeof wanted, "0,\"%s\":1", key);
        json = gr_json_fragment(&text);
        gr_json_integer(&json, NULL, 0);
        gr_json_integer(&json, key, 1);
        expect_text(wanted);
    }
}

Test(json_writer, a_string_of_nothing_but_escapes_fits_its_room) {
    char controls[1001] = "";
    memset(controls, 0x1F, 1000);
    gr_json_string(&json, NULL, controls);
    cr_assert(text.size == 6002 && text.size <= text.capacity);
    cr_assert_arr_eq(text.data, "\"\\u001f", 7);
    gr_buffer_free(&text);
}

Test(json_writer, breaks_lines_after_the_comma) {
    gr_json_list(&json, NULL);
    for (int item = 0; item < 2; item++) {
        gr_json_line(&json);
        gr_json_integer(&json, NULL, item);
    }
    gr_json_line(&json);
    gr_json_end(&json);
    expect_text("[\n0,\n1\n]");
}

Test(json_writer, splices_fragments_that_were_written_in_turns) {
    gr_buffer fragment = {0};
    gr_json_list(&json, NULL);
    gr_json_splice(&json, &fragment);
    for (int item = 0; item < 2; item++) {
        gr_json more = gr_json_fragment(&fragment);
        gr_json_integer(&more, NULL, item);
        gr_json_string(&json, NULL, "x");
    }
    gr_json_splice(&json, &fragment);
    gr_json_end(&json);
    expect_text("[\"x\",\"x\",0,1]");
    fragment.failed = true;
    gr_json_splice(&json, &fragment);
    cr_assert(text.failed);
    gr_buffer_free(&fragment);
}

Test(json_writer, a_long_string_may_end_in_another_buffer) {
    gr_buffer head = {0};
    json.text = &head;
    gr_json_object(&json, NULL);
    gr_json_open_string(&json, "uri");
    json.text = &text;
    gr_json_close_string(&json);
    gr_json_null(&json, "next");
    gr_json_end(&json);
    cr_assert(head.size == 8 && !memcmp(head.data, "{\"uri\":\"", 8));
    expect_text("\",\"next\":null}");
    gr_buffer_free(&head);
}
