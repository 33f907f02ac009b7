/* Mesh files in the formats that Assimp reads. */
#include "support/levels.h"

#define GLTF_HEAD "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
#define GLTF_TRIANGLE                                                                                        \
    "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"                                 \
    "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}],"       \
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"

/* A triangle with an area of 3, which faces up. */
static const float corners[9] = {0, 0, 0, 0, 0, 2, 3, 0, 0};

typedef struct sample {
    const char *path;
    char bytes[1024];
    size_t size;
} sample;

static void append(sample *file, const void *bytes, size_t size)
{
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static sample sample_of(const char *path, const char *text)
{
    sample file = {.path = path};
    append(&file, text, strlen(text));
    return file;
}

static sample glb_sample(void)
{
    enum { JSON_SIZE = 512 };
    const char *json = format_text("%-*s", JSON_SIZE,
                                   GLTF_HEAD "\"nodes\": [{\"mesh\": 0}]," GLTF_TRIANGLE
                                             "\"buffers\": [{\"byteLength\": 36}]}");
    sample file = sample_of("floor.glb", "glTF");
    append(&file, (const uint32_t[]){2, 28 + JSON_SIZE + sizeof corners, JSON_SIZE}, 12);
    append(&file, "JSON", 4);
    append(&file, json, JSON_SIZE);
    append(&file, &(const uint32_t){sizeof corners}, 4);
    append(&file, "BIN", 4);
    append(&file, corners, sizeof corners);
    return file;
}

#define PLY_HEADER(format)                                                                                   \
    "ply\nformat " format " 1.0\ncomment a floor\nelement vertex 3\nproperty float x\nproperty float y\n"    \
    "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"

static sample binary_ply_sample(void)
{
    sample file = sample_of("binary.ply", PLY_HEADER("binary_little_endian"));
    append(&file, corners, sizeof corners);
    append(&file, "\3", 1);
    append(&file, (const uint32_t[]){0, 1, 2}, 12);
    return file;
}

static sample binary_stl_sample(void)
{
    sample file = sample_of("binary.STL", format_text("%-80s", "solid, though it is no text"));
    append(&file, (const uint32_t[]){1, 0, 0, 0}, 16);
    append(&file, corners, sizeof corners);
    append(&file, "\0", 2);
    return file;
}

TEST(each_format_loads_whole_and_is_refused_if_cut_short)
{
    const sample files[] = {
        sample_of("floor.gltf", GLTF_HEAD
                  "\"nodes\": [{\"mesh\": 0}]," GLTF_TRIANGLE
                  "\"buffers\": [{\"byteLength\": 36, \"uri\": \"data:application/octet-stream;base64,"
                  "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAABAQAAAAAAAAAAA\"}]}"),
        glb_sample(),
        sample_of("text.ply", PLY_HEADER("ascii") "0 0 0\n0 0 2\n3 0 0\n3 0 1 2\n"),
        binary_ply_sample(),
        sample_of("text.stl", "solid floor\r\n facet normal 0 1 0\r\n  outer loop\r\n   vertex 0 0 0\r\n"
                              "   vertex 0 0 2\r\n   vertex 3 0 0\r\n  endloop\r\n endfacet\r\nendsolid\r\n"),
        binary_stl_sample()};
    throng_world *world = make_world("{}");
    for (const sample *file = files; file < files + COUNT_OF(files); file++) {
        write_bytes(file->path, file->bytes, file->size);
        ASSERT_WORLD_OK(world, replace_with_file(world, file->path, NULL));
        check_floor(world, 3);
        for (size_t lost = 3; lost < file->size; lost += 1 + lost / 3) {
            write_bytes(file->path, file->bytes, file->size - lost);
            ck_assert_msg(replace_with_file(world, file->path, NULL) == THRONG_BAD_INPUT, "%s less %zu bytes",
                          file->path, lost);
            ASSERT_CONTAINS(throng_world_error(world), file->path);
            ASSERT_CONTAINS(throng_world_error(world), "cut short");
        }
    }
    throng_world_destroy(world);
}

#define MIRRORED_GLTF                                                                                        \
    GLTF_HEAD "\"nodes\": [{\"mesh\": 0, \"translation\": [10, 0, 0], \"children\": [1]},"                   \
              "{\"mesh\": 0, \"translation\": [0, 5, 0], \"scale\": [-2, 1, 1]}]," GLTF_TRIANGLE             \
              "\"buffers\": [{\"uri\": \"floor.bin\", \"byteLength\": 36}]}"

TEST(nodes_place_their_meshes_before_the_knobs_do_and_a_mirrored_one_still_faces_up)
{
    write_bytes("floor.bin", corners, sizeof corners);
    write_text("floor.gltf", MIRRORED_GLTF);
    throng_world *world = make_world("level.file: floor.gltf");
    check_floor(world, 3 + 6);
    throng_part_info part = part_at(world, 0);
    ck_assert(part.low[0] == 4 && part.high[0] == 13 && part.high[1] == 5);
    set_world_knob(world, "level.scale", "0.5");
    set_world_knob(world, "level.up", "z");
    part = part_at(world, 0);
    ck_assert(part.low[0] == 2 && part.high[1] == 1 && part.low[2] == -2.5);
    throng_world_destroy(world);
}

TEST(a_file_that_holds_no_usable_mesh_is_refused_with_the_cause)
{
    static const char *const files[][3] = {
        {"absent.glb", NULL, "absent.glb: cannot read: No such file"},
        {"empty.gltf", "", "empty.gltf: the file is empty"},
        {"alone.gltf", MIRRORED_GLTF, "floor.bin"},
        {"type.ply", "ply\nformat ascii 1.0\nelement vertex 1\nproperty real x\nend_header\n1\n",
         "no known type"},
        {"index.ply", PLY_HEADER("ascii") "0 0 0\n0 0 2\n3 0 0\n3 0 1 7\n", "out of range"},
        {"notes.txt", "These are not the triangles that you want.\n", "notes.txt: cannot be read as a mesh"},
    };
    throng_world *world = make_world("{}");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        ck_assert_msg(replace_with_file(world, files[i][0], files[i][1]) == THRONG_BAD_INPUT, "%s",
                      files[i][0]);
        ASSERT_CONTAINS(throng_world_error(world), files[i][2]);
    }
    throng_world_destroy(world);
}
