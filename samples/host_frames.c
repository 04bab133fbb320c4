/* Scores two raw yuv420p videos through the C API and prints a line for each frame.
 *
 *   cc host_frames.c $(pkg-config --cflags --libs ssimulacra2_vk) -o host_frames
 *   ./host_frames WIDTH HEIGHT reference.yuv distorted.yuv
 */
#include <stdio.h>
#include <stdlib.h>

#include <ssimulacra2_vk.h>

typedef struct Pair {
    S2vkBuffer reference;
    S2vkBuffer distorted;
} Pair;

static S2vkStatus checked(const S2vkContext* context, S2vkStatus status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", s2vk_error(context));
        exit(EXIT_FAILURE);
    }
    return status;
}

static void print_message(void* opaque, S2vkSeverity severity, const char* text) {
    if (severity != S2VK_VERBOSE) {
        fprintf(opaque, "%s\n", text);
    }
}

static FILE* open_video(const char* path) {
    FILE* file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    return file;
}

/* Returns 0 at the end of the file. */
static int read_frame(FILE* file, const S2vkFormat* format, const S2vkBuffer* buffer) {
    for (int plane = 0; plane < 3; ++plane) {
        const int width = plane == 0 ? format->width : (format->width + 1) / 2;
        const int height = plane == 0 ? format->height : (format->height + 1) / 2;
        for (int y = 0; y < height; ++y) {
            char* row = (char*)buffer->planes[plane] + y * buffer->strides[plane];
            if (fread(row, width, 1, file) != 1) {
                return 0;
            }
        }
    }
    return 1;
}

/* Waits for the oldest pair in flight. Returns 0 when there is none. */
static int print_next_score(S2vkContext* context) {
    S2vkResult result;
    if (checked(context, s2vk_receive(context, 1, &result)) == S2VK_EMPTY) {
        return 0;
    }
    printf("%lld %.6f\n", (long long)result.tag, result.scores[0].score);
    return 1;
}

int main(int argc, char** argv) {
    if (argc != 5) {
        fprintf(stderr, "Usage: %s WIDTH HEIGHT REFERENCE.yuv DISTORTED.yuv\n", argv[0]);
        return EXIT_FAILURE;
    }
    const S2vkFormat format = s2vk_default_format(
        S2VK_LAYOUT_YUV420P, (int)strtol(argv[1], NULL, 10), (int)strtol(argv[2], NULL, 10));
    FILE* reference = open_video(argv[3]);
    FILE* distorted = open_video(argv[4]);

    S2vkSettings settings = s2vk_default_settings();
    settings.message = print_message;
    settings.message_opaque = stderr;
    S2vkContext* context = NULL;
    const S2vkStatus created = s2vk_create(&settings, &context);
    checked(context, created);
    const S2vkInputs inputs = {.reference = format, .distorted = {format}, .distorted_count = 1};
    checked(context, s2vk_configure(context, &inputs));

    /* A ring of lent buffers, one pair for each submission that can be in flight. */
    const int capacity = s2vk_setup(context)->capacity;
    Pair ring[capacity];
    for (int64_t frame = 0;; ++frame) {
        Pair* pair = &ring[frame % capacity];
        if (frame < capacity) {
            checked(context, s2vk_lend_buffer(context, S2VK_REFERENCE, &pair->reference));
            checked(context, s2vk_lend_buffer(context, 0, &pair->distorted));
        } else {
            print_next_score(context); /* which frees this pair */
        }
        if (!read_frame(reference, &format, &pair->reference) ||
            !read_frame(distorted, &format, &pair->distorted)) {
            break;
        }
        const S2vkSubmission submission = {.reference = pair->reference.picture,
                                           .distorted = {pair->distorted.picture},
                                           .tag = frame};
        checked(context, s2vk_submit(context, &submission));
    }
    while (print_next_score(context)) {
    }

    s2vk_destroy(context);
    fclose(distorted);
    fclose(reference);
    return EXIT_SUCCESS;
}
