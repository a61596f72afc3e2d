# Builds files into a target as a table of `asset` (http/assets.h), each named by its path under `folder`.
function(grotto_embed target table folder)
    set(code "#include \"http/assets.h\"\n\n#include <stddef.h>\n\n")
    set(rows "")
    foreach(file ${ARGN})
        file(RELATIVE_PATH name ${folder} ${file})
        string(MD5 symbol "${table}/${name}")
        string(APPEND code
            "__asm__(\".pushsection .rodata\\nstart_${symbol}: .incbin \\\"${file}\\\"\\nend_${symbol}:\\n.popsection\");\n"
            "__attribute__((visibility(\"hidden\"))) extern const uint8_t start_${symbol}[], end_${symbol}[];\n")
        string(APPEND rows "    {\"${name}\", start_${symbol}, end_${symbol}},\n")
    endforeach()
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${table}.c)
    file(GENERATE OUTPUT ${source} CONTENT "${code}\nconst asset ${table}[] = {\n${rows}    {NULL, NULL, NULL},\n};\n")
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}")
    target_sources(${target} PRIVATE ${source})
endfunction()
