/* Good input. Most of it is large while `is_large` is set. Handles and blocks last for one trial. */
#ifndef SAMPLES_H
#define SAMPLES_H

#include "guards.h"

#define SIZED(small, large) (is_large ? (large) : (small))

/* files.c */

/* Bytes that grow. The owner frees them. */
typedef struct {
    uint8_t *bytes;
    size_t length;
} buffer;
void append(buffer *to, const char *format, ...) __attribute__((format(printf, 2, 3)));
int32_t append_bytes(void *to, const uint8_t *bytes, size_t length);
/* A line that places `name` followed by `number`, if that is not negative. */
void append_placement(buffer *to, int color, int x, int y, int z, const char *name, int number);
/* A .vox file of `models` cubes of `side`, each below `depth` nodes. */
buffer vox_file(int32_t models, int32_t side, int32_t depth);

/* Into the current folder. */
void write_sample_files(void);
/* The files are "model.mpd", "bricks.mpd", "scene.vox", "pack.zip", "world", and the folder "ldraw". */
char *path_of(const char *name);
const buffer *file_named(const char *name);
/* The two arguments for a file in memory. */
#define BYTES(name) lend(file_named(name)->bytes, file_named(name)->length), file_named(name)->length
int32_t read_part(void *user, const char *path, const uint8_t **bytes, size_t *length);
int32_t take_file(void *user, const uint8_t *bytes, size_t length);

/* descriptions.c */

mk_options *options(void);
mk_transform *pose(float x, float y, float z);
mk_ray *rays_down(size_t count);
float *floats(size_t count);
uint32_t *counting(size_t count, uint32_t first);

enum { GRID, FACETS, MAPPED };
mk_terrain_desc *terrain(int sort);
mk_surface_desc *surface(uint32_t which, bool has_function);
/* Each list has this many. */
#define PIPES SIZED(2u, 40u)
enum { CALLED, ON_TERRAIN, ANSWERED };
mk_pipe_desc *pipes(void);
mk_pipe_site *site(int ground);
#define CELLS SIZED(3, 72)
mk_voxel_grid *voxel_grid(void);
mk_voxel_desc *voxel_desc(bool is_greedy);
mk_vox_desc *vox_desc(void);
enum { PLAIN, OPTIMIZED, COARSE };
mk_ldraw_desc *ldraw_desc(int sort);
mk_weld_desc *weld_desc(void);
mk_simplify_desc *simplify_desc(void);
mk_unwrap_desc *unwrap_desc(void);
#define NODES SIZED(3u, 900u)
mk_builder_node *builder_nodes(void);

/* samples.c */

mk_mesh *empty_mesh(void);
#define SIDE SIZED(4, 400)
mk_mesh *terrain_mesh(int sort);
/* It has a hole, and a warning of that. */
#define SHEET SIZED(4, 96)
mk_mesh *sheet_mesh(void);
mk_mesh *pipe_mesh(void);
mk_mesh *voxel_mesh(void);
/* Three, for sheet_mesh: room to write it to, or the mesh to read. */
mk_stream *streams(bool are_filled);
mk_mesh_info sheet_info(void);
mk_scene *empty_scene(void);
mk_scene *ldraw_scene(int sort);
mk_scene *vox_scene(void);
/* To load into. */
mk_scene *small_scene(void);
mk_ldraw_library *empty_library(void);
mk_ldraw_library *library(void);
mk_builder *empty_builder(void);
/* It holds "bricks.mpd", with an edit to undo and one to redo. The first two items are joined. */
mk_builder *builder(void);
uint32_t item(void);
mk_builder *builder_in_group(void);
mk_voxel_world *world(void);

#endif
