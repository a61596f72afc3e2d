#include "heightmap.h"

#include "input.h"
#include "report.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    MOST_PIXELS = 4097, // a side
    MOST_HEIGHTS = 513, // a side, in a spec
    MOST_TINT = 1024,   // of 65,535: what a grey picks up from lossy compression
};

// Little-endian 16-bit pixels, with the northern row first.
typedef struct image {
    uint8_t *const *rows;
    uint32_t width, height;
    size_t pixel_bytes;
} image;

static int sample_of(const uint8_t *pixel, size_t channel) {
    return pixel[2 * channel] | pixel[2 * channel + 1] << 8;
}

// Whether the first channel tells all: the image is grey, or has nothing but red, as engines write one channel.
static bool has_one_channel(const image *picture) {
    for (size_t row = 0; picture->pixel_bytes > 2 && row < picture->height; row++) {
        for (size_t column = 0; column < picture->width; column++) {
            const uint8_t *pixel = picture->rows[row] + column * picture->pixel_bytes;
            const int red = sample_of(pixel, 0), green = sample_of(pixel, 1), blue = sample_of(pixel, 2);
            if ((green || blue) && (abs(green - red) > MOST_TINT || abs(blue - red) > MOST_TINT))
                return false;
        }
    }
    return true;
}

// Weighs the pixels by a tent of this radius, so that a large image is averaged and not aliased.
static double share_at(const image *picture, double x, double z, double radius) {
    double sum = 0, total = 0;
    for (size_t row = (size_t)fmax(0, ceil(z - radius)); row < picture->height && (double)row < z + radius; row++) {
        for (size_t column = (size_t)fmax(0, ceil(x - radius)); column < picture->width && (double)column < x + radius;
             column++) {
            const uint8_t *pixel = picture->rows[row] + column * picture->pixel_bytes;
            const double weight = (radius - fabs((double)row - z)) * (radius - fabs((double)column - x));
            sum += weight * sample_of(pixel, 0);
            total += weight;
        }
    }
    return sum / total / UINT16_MAX;
}

static json_t *heightmap_of(const image *picture, const cli_import_options *import) {
    const double last_x = picture->width - 1, last_z = picture->height - 1;
    const double stride = fmax(1, fmax(last_x, last_z) / (MOST_HEIGHTS - 1));
    const int steps_x = (int)fmax(1, last_x / stride + 0.5), steps_z = (int)fmax(1, last_z / stride + 0.5);
    json_t *rows = json_array();
    bool complete = rows;
    for (int z = 0; complete && z <= steps_z; z++) {
        json_t *row = json_array();
        complete = !json_array_append_new(rows, row);
        for (int x = 0; complete && x <= steps_x; x++) {
            const double share = share_at(picture, (last_x + (2 * x - steps_x) * stride) / 2,
                                          (last_z + (2 * z - steps_z) * stride) / 2, stride);
            complete = !json_array_append_new(row, json_real(round(1000 * share * import->height) / 1000));
        }
    }
    json_t *map = complete ? json_pack("{sO sf s[fff]}", "rows", rows, "spacing", stride * import->scale, "center",
                                       import->at[0], import->at[1], import->at[2])
                           : NULL;
    json_decref(rows);
    if (!map)
        cli_print_failure("%s", cli_no_memory.detail);
    return map;
}

static void fail_to_decode(png_structp png, const char *message) {
    cli_print_failure("%s cannot be read as a PNG of up to %d pixels a side: %s.", (const char *)png_get_error_ptr(png),
                      MOST_PIXELS, message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

// Heights are data, so no gamma is applied. libpng's simplified interface would apply it.
static json_t *decode(png_structp png, png_infop info, FILE *file, const cli_import_options *import) {
    if (setjmp(png_jmpbuf(png)))
        return NULL;
    png_init_io(png, file);
    png_set_user_limits(png, MOST_PIXELS, MOST_PIXELS);
    png_read_png(png, info, PNG_TRANSFORM_EXPAND_16 | PNG_TRANSFORM_SWAP_ENDIAN | PNG_TRANSFORM_STRIP_ALPHA, NULL);
    const image picture = {png_get_rows(png, info), png_get_image_width(png, info), png_get_image_height(png, info),
                           (size_t)2 * png_get_channels(png, info)};
    if (has_one_channel(&picture))
        return heightmap_of(&picture, import);
    cli_print_failure("%s is in colour, so its heights are unknown. Save it as grey.", import->path);
    return NULL;
}

json_t *cli_read_png_heightmap(const cli_import_options *import) {
    FILE *file = cli_open_path(import->path);
    if (!file)
        return NULL;
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, (void *)import->path, fail_to_decode, ignore_warning);
    png_infop info = png_create_info_struct(png);
    json_t *map = info ? decode(png, info, file, import) : NULL;
    if (!info)
        cli_print_failure("%s", cli_no_memory.detail);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return map;
}

static json_t *read_square(FILE *file, size_t side, const cli_import_options *import) {
    // NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): `side` is at least 2
    uint8_t *pixels = malloc(2 * side * side), *rows[MOST_PIXELS];
    json_t *map = NULL;
    for (size_t row = 0; pixels && row < side; row++)
        rows[row] = pixels + 2 * side * row;
    if (pixels && fread(pixels, 2 * side, side, file) == side)
        map = heightmap_of(&(image){rows, (uint32_t)side, (uint32_t)side, 2}, import);
    else
        cli_print_failure("%s could not be read whole.", import->path);
    free(pixels);
    return map;
}

json_t *cli_read_raw_heightmap(const cli_import_options *import) {
    FILE *file = cli_open_path(import->path);
    if (!file)
        return NULL;
    struct stat status = {0};
    const size_t bytes = fstat(fileno(file), &status) ? 0 : (size_t)status.st_size,
                 side = (size_t)sqrt((double)bytes / 2);
    json_t *map = NULL;
    if (side >= 2 && side <= MOST_PIXELS && 2 * side * side == bytes)
        map = read_square(file, side, import);
    else
        cli_print_failure("%s has %zu bytes, which is no square of 16-bit heights from 2 to %d a side.", import->path,
                          bytes, MOST_PIXELS);
    fclose(file);
    return map;
}
