#include "resources/image.h"

#include "common/memory.h"

typedef struct image {
    answer answer;
    char hash[GROTTO_IMAGE_HASH_LENGTH + 1];
} image;

static const job_type image_type = {sizeof(image), CACHE_ANSWERS, NULL, answer_destroy};

static problem *copy_image(job *self, const tools *with) {
    image *asked = (image *)self;
    const grotto_bytes *png;
    grotto_error error;
    problem *fault =
        problem_from_core(grotto_textures_image(service_of(self)->textures, asked->hash, &png, &error), &error);
    if (fault)
        return fault;
    return answer_take(&asked->answer, with,
                       (grotto_bytes){memcpy(allocate_zeroed(png->size), png->data, png->size), png->size});
}

answer *image_get(service *owner, const char *hash) {
    job_key key;
    job_key_start(&key, &image_type);
    job_key_add(&key, hash, GROTTO_IMAGE_HASH_LENGTH);
    image *asked = job_find(&owner->scheduler, &key);
    if (!asked) {
        asked = job_new_shared(&owner->scheduler, &key);
        memcpy(asked->hash, hash, GROTTO_IMAGE_HASH_LENGTH);
        job_run(&asked->answer.job, LANE_CHUNK, copy_image, job_finish_if_room);
    }
    return &asked->answer;
}
