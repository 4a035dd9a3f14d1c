/* A .vox file's layers and animation. */
#include "tests.h"

#define WORD(low) low "\0\0\0"
#define NONE "\xff\xff\xff\xff"
#define CHUNK(id, length) id WORD(length) WORD("\0")
#define VOXEL(value) CHUNK("SIZE", "\x0c") WORD("\1") WORD("\1") WORD("\1") CHUNK("XYZI", "\x08") WORD("\1") "\0\0\0" value

/* A transform on a hidden layer moves 6 along X in 3 frames. Its shape has two models. */
static const uint8_t file[] =
    "VOX " WORD("\xc8") "MAIN" WORD("\0") WORD("\xee")
    VOXEL("\1") VOXEL("\2")
    CHUNK("nTRN", "\x3a") WORD("\0") WORD("\0") WORD("\1") NONE WORD("\7") WORD("\2") WORD("\0")
        WORD("\2") WORD("\2") "_f" WORD("\1") "2" WORD("\2") "_t" WORD("\5") "6 0 0"
    CHUNK("nSHP", "\x1c") WORD("\1") WORD("\0") WORD("\2") WORD("\0") WORD("\0") WORD("\1") WORD("\0")
    CHUNK("LAYR", "\x1c") WORD("\7") WORD("\1") WORD("\7") "_hidden" WORD("\1") "1" NONE;

void a_vox_file_gives_its_layers_and_tracks(mk_mesh *mesh) {
    mk_error error;
    mk_options options;
    mk_space space;
    mk_vox_desc desc;
    mk_scene_info info;
    mk_node node;
    mk_layer layer;
    mk_track track;
    mk_key key;
    mk_scene *scene = mk_scene_create();
    mk_vox_desc_init(&desc, sizeof desc);
    desc.animated = desc.keep_hidden = 1;
    desc.frame = 1;
    OK(mk_vox_load_bytes(scene, "a.vox", file, sizeof file - 1, &desc, &error));
    OK(mk_scene_get_info(scene, &info, sizeof info));
    CHECK(info.frame_count == 3 && info.track_count == 3 && info.layer_count == 1 && info.node_count == 3);
    OK(mk_scene_flatten(scene, mesh, &error));
    CHECK(info.mesh_count == 2 && info.triangle_count == 0 && info_of(mesh).index_count == 0);

    OK(mk_scene_get_node(scene, 0, &node, sizeof node, &error));
    CHECK(node.is_hidden && node.layer == 0 && node.position.x == 3);
    OK(mk_scene_get_layer(scene, 0, &layer, sizeof layer, &error));
    CHECK(layer.is_hidden && strcmp(layer.name, "7") == 0);
    OK(mk_scene_get_track(scene, (uint32_t)node.track, &track, sizeof track, &error));
    CHECK(track.kind == MK_TRACK_POSE && track.key_count == 2 && !track.loops);

    mk_options_init(&options, sizeof options);
    OK(mk_space_init(&space, sizeof space, MK_SPACE_UNREAL));
    options.space = &space;
    OK(mk_scene_set_options(scene, &options, &error));
    OK(mk_scene_get_key(scene, (uint32_t)node.track, 1, &key, sizeof key, &error));
    CHECK(key.frame == 2 && key.position.y == 600 && key.scale.x == 1 && key.rotation[3] == 1);

    OK(mk_scene_get_node(scene, 1, &node, sizeof node, &error));
    OK(mk_scene_get_track(scene, (uint32_t)node.track, &track, sizeof track, &error));
    OK(mk_scene_get_key(scene, (uint32_t)node.track, 0, &key, sizeof key, &error));
    CHECK(track.kind == MK_TRACK_VISIBILITY && node.is_hidden && !key.is_hidden);

    FAILS(mk_scene_get_layer(scene, 1, &layer, sizeof layer, &error), MK_ERROR_INVALID_ARGUMENT, "layer 1");
    FAILS(mk_scene_get_layer(scene, 0, NULL, sizeof layer, &error), MK_ERROR_INVALID_ARGUMENT, "null");
    FAILS(mk_scene_get_track(scene, 3, &track, sizeof track, &error), MK_ERROR_INVALID_ARGUMENT, "track 3");
    FAILS(mk_scene_get_track(NULL, 0, &track, sizeof track, &error), MK_ERROR_INVALID_ARGUMENT, "null");
    FAILS(mk_scene_get_key(scene, 0, 2, &key, sizeof key, &error), MK_ERROR_INVALID_ARGUMENT, "key 2");
    FAILS(mk_scene_get_key(scene, 0, 0, &key, 8, &error), MK_ERROR_INVALID_ARGUMENT, "sizeof(mk_key)");
    desc.frame = 3;
    FAILS(mk_vox_load_bytes(scene, "a.vox", file, sizeof file - 1, &desc, &error), MK_ERROR_INVALID_ARGUMENT, "frame is 3");
    mk_scene_destroy(scene);
}
