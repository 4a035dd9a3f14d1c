/* meshkiln: procedural meshes, written straight into your buffers. MIT licence.
 *
 * Build a mesh from a description, ask for its size, then have it written in your layout:
 *
 *     #include <meshkiln.h>
 *     #include <stdio.h>
 *     #include <stdlib.h>
 *
 *     typedef struct { float position[3], normal[3]; } vertex;
 *
 *     int main(void) {
 *         mk_error error;
 *         mk_mesh *mesh = mk_mesh_create();
 *
 *         mk_terrain_desc terrain;
 *         mk_terrain_desc_init(&terrain, sizeof terrain);
 *         terrain.seed = 7;
 *         if (mk_terrain_build(mesh, &terrain, &error) != MK_OK) {
 *             puts(error.message);
 *             mk_mesh_destroy(mesh);
 *             return 1;
 *         }
 *
 *         mk_mesh_info info;
 *         mk_mesh_get_info(mesh, &info, sizeof info);
 *         size_t vertex_bytes = info.vertex_count * sizeof(vertex);
 *         size_t index_bytes = info.index_count * sizeof(uint32_t);
 *         vertex *vertices = malloc(vertex_bytes);
 *         uint32_t *indices = malloc(index_bytes);
 *         mk_stream streams[] = {
 *             {MK_POSITION, MK_FLOAT32X3, vertices->position, vertex_bytes, sizeof(vertex)},
 *             {MK_NORMAL, MK_FLOAT32X3, vertices->normal, vertex_bytes - 12, sizeof(vertex)},
 *             {MK_INDEX, MK_UINT32, indices, index_bytes, sizeof(uint32_t)},
 *         };
 *         int32_t status = mk_mesh_write(mesh, streams, 3, &error);
 *         if (status == MK_OK) printf("%u triangles\n", (unsigned)info.index_count / 3);
 *
 *         free(indices);
 *         free(vertices);
 *         mk_mesh_destroy(mesh);
 *         return status;
 *     }
 *
 * Rules that hold for every call:
 * - A call that can fail returns MK_OK or an MK_ERROR_ code, and fills `error` unless that is null.
 *   A failed call leaves your buffers and the handle's last good result as they were. The _init
 *   and _get_info calls take no `error`: only a null, a wrong size or a busy handle fails them.
 * - Pointers are borrowed for the call alone. Text is UTF-8. A field whose name ends in _count
 *   after a pointer is the length of that array, and is 0 by default.
 * - Points, directions, boxes and transforms, in and out, are in the handle's mk_space (Unity's,
 *   unless you set another). A size, a distance or an error is in metres, along Unity's axes, so
 *   a description is the same shape everywhere. Angles are in degrees.
 * - Handles on different threads work at once, and any number of threads may read one handle.
 *   A call that would change a handle in use, from a callback too, gets MK_ERROR_BUSY.
 * - Callbacks run on the calling thread, before the call returns. They must not unwind or longjmp.
 *
 * A program keeps working with later libraries, as each struct is of one of three kinds:
 * - It begins with `size`. Set it up with its _init call. Fields that are added at its end have
 *   their defaults for a program that does not know them.
 * - A call fills it, and is told its `size`. Only so many bytes are written.
 * - It says that it never grows.
 * A `reserved` field may get a name and a meaning, and a set of constants may gain members.
 */

#ifndef MESHKILN_H
#define MESHKILN_H

/* Generated from src/ffi by `cargo xtask generate`. Do not edit. */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/* Errors, values and options -------------------------------------------------------------------- */

/// The version of the ABI that this header describes. It rises whenever something is added.
#define MK_ABI_VERSION 1

/// The library's MK_ABI_VERSION. It serves any program whose own is no higher.
uint32_t mk_abi_version(void);

/// The call succeeded.
#define MK_OK 0

/// A field or an argument is null or out of its range.
#define MK_ERROR_INVALID_ARGUMENT 1

/// A buffer is too short.
#define MK_ERROR_BUFFER_TOO_SMALL 2

/// The job is past the vertex budget, or past a stated limit.
#define MK_ERROR_TOO_LARGE 3

/// The system refused an allocation.
#define MK_ERROR_OUT_OF_MEMORY 4

/// A formula or a file's content is broken.
#define MK_ERROR_PARSE 5

/// A file could not be found, read or written.
#define MK_ERROR_IO 6

/// A callback returned something other than 0.
#define MK_ERROR_CANCELED 7

/// The handle is in use by another call.
#define MK_ERROR_BUSY 8

/// A fault in meshkiln itself.
#define MK_ERROR_INTERNAL 9

/// A routed pipe has no way around its obstacles.
#define MK_ERROR_NO_ROUTE 10

/// A part would run into another.
#define MK_ERROR_COLLISION 11

/// Why a call failed. After a call that did not, it holds MK_OK and empty strings.
/// It never grows.
typedef struct mk_error {
  /// What the call returned.
  int32_t code;
  /// The line at fault, from 1; 0 if there is none.
  uint32_t line;
  /// The file at fault, or an empty string.
  char file[512];
  /// The whole message, file and line included.
  char message[1024];
} mk_error;

/// A point in a plane. It never grows.
typedef struct mk_vec2 {
  float x;
  float y;
} mk_vec2;

/// A point or a direction. It never grows.
typedef struct mk_vec3 {
  float x;
  float y;
  float z;
} mk_vec3;

/// The least box around some points. Around none, it is a point at the origin. It never grows.
typedef struct mk_bounds {
  struct mk_vec3 min;
  struct mk_vec3 max;
} mk_bounds;

/// A ray with no end. It never grows.
typedef struct mk_ray {
  struct mk_vec3 origin;
  /// Of any length. Those that a pipe asks about point straight down, and have length 1.
  struct mk_vec3 direction;
} mk_ray;

/// Where a ray first meets the ground. It never grows.
typedef struct mk_hit {
  struct mk_vec3 point;
  /// The ground's normal there, of any length. Zero for a miss.
  struct mk_vec3 normal;
} mk_hit;

/// The placement of an object: the columns of its matrix. It never grows.
typedef struct mk_transform {
  struct mk_vec3 x_axis;
  struct mk_vec3 y_axis;
  struct mk_vec3 z_axis;
  struct mk_vec3 origin;
} mk_transform;

/// Takes a whole file, whose bytes last for the call. Returns 0, or anything else to report failure.
typedef int32_t (*mk_write_fn)(void *user, const uint8_t *bytes, size_t length);

/// Left-handed, Y up, clockwise fronts, metres, V up.
#define MK_SPACE_UNITY 0

/// Right-handed (Unity's X negated), Y up, counter-clockwise fronts, metres, V down.
#define MK_SPACE_GLTF 1

/// As glTF, with clockwise fronts.
#define MK_SPACE_GODOT 2

/// Left-handed, X forward, Z up, counter-clockwise fronts, centimetres, V down.
#define MK_SPACE_UNREAL 3

/// The axes of a space, for its `right`, `up` and `forward`.
#define MK_AXIS_POSITIVE_X 0
#define MK_AXIS_NEGATIVE_X 1
#define MK_AXIS_POSITIVE_Y 2
#define MK_AXIS_NEGATIVE_Y 3
#define MK_AXIS_POSITIVE_Z 4
#define MK_AXIS_NEGATIVE_Z 5

/// The way in which a front face's corners turn on screen.
#define MK_WINDING_CLOCKWISE 0
#define MK_WINDING_COUNTER_CLOCKWISE 1

/// The corner of an image at which U and V are 0.
#define MK_UV_ORIGIN_BOTTOM_LEFT 0
#define MK_UV_ORIGIN_TOP_LEFT 1

/// An engine's conventions.
typedef struct mk_space {
  uint32_t size;
  /// Where Unity's +X points: an MK_AXIS_ constant.
  uint32_t right;
  /// Where Unity's +Y points.
  uint32_t up;
  /// Where Unity's +Z points.
  uint32_t forward;
  /// How a front face looks on screen: an MK_WINDING_ constant.
  uint32_t winding;
  /// 1 for metres, 100 for centimetres. From 1e-6 to 1e6.
  float units_per_meter;
  /// The corner of an image at which UV0 and UV1 are (0, 0): an MK_UV_ORIGIN_ constant.
  uint32_t uv_origin;
  /// Not 0 to give a tangent's fourth component the opposite sign to Unity's.
  uint32_t flip_tangent_sign;
} mk_space;

/// Hears how far a build has come, from 0 to 1. Returns 0 to go on, anything else to cancel.
typedef int32_t (*mk_progress_fn)(void *user, float share);

/// How a mesh or a scene builds and reports.
typedef struct mk_options {
  uint32_t size;
  /// The most threads that a build may use, the caller's included. From 1 to 256. Default 1.
  int32_t threads;
  /// A build that needs more vertices is refused before it allocates. Default 2^28.
  size_t max_vertices;
  /// The space of every point and direction, in and out. Default null: Unity's.
  const struct mk_space *space;
  /// Called as each build starts, and now and then during a long one. Default null.
  /// The handle keeps it, and `progress_user`, until its options are set again.
  mk_progress_fn progress;
  /// Handed to `progress`.
  void *progress_user;
} mk_options;

/// Sets `space` to an MK_SPACE_ preset. `size` is `sizeof *space`.
int32_t mk_space_init(struct mk_space *space, size_t size, uint32_t preset);

/// Sets `options` to the defaults. `size` is `sizeof *options`.
int32_t mk_options_init(struct mk_options *options, size_t size);

/* Meshes ---------------------------------------------------------------------------------------- */

/// MK_FLOAT32X3.
#define MK_POSITION 0

/// MK_FLOAT32X3, of length 1.
#define MK_NORMAL 1

/// MK_FLOAT32X4: the direction in which U grows, and the sign of the bitangent.
#define MK_TANGENT 2

/// MK_UNORM8X4 or MK_FLOAT32X4: sRGB and alpha.
#define MK_COLOR 3

/// MK_FLOAT32X2, into a texture or a palette.
#define MK_UV0 4

/// MK_FLOAT32X2, into a lightmap.
#define MK_UV1 5

/// MK_FLOAT32X2: a texture layer, or a baked brick's thickness in LDraw units; and the share of
/// light that is shut out.
#define MK_UV2 6

/// MK_FLOAT32X2: reserved.
#define MK_UV3 7

/// MK_UINT32, or MK_UINT16 for up to 65,535 vertices. Indices lie side by side.
#define MK_INDEX 31

/// Two floats.
#define MK_FLOAT32X2 0

/// Three floats.
#define MK_FLOAT32X3 1

/// Four floats.
#define MK_FLOAT32X4 2

/// Four bytes, in which 255 stands for 1.
#define MK_UNORM8X4 3

/// Indices of 16 bits.
#define MK_UINT16 4

/// Indices of 32 bits.
#define MK_UINT32 5

/// Three indices to a triangle.
#define MK_TRIANGLES 0

/// Two indices to a line.
#define MK_LINES 1

/// A mesh that any generator can build, again and again. Keep it: a rebuild reuses its memory.
typedef struct mk_mesh mk_mesh;

/// Where one attribute, or the indices, are to go or are found. No alignment is needed.
/// It never grows.
typedef struct mk_stream {
  /// MK_POSITION to MK_UV3, or MK_INDEX.
  uint32_t attribute;
  /// One that the attribute takes.
  uint32_t format;
  /// The place of the first item.
  void *data;
  /// The bytes from `data` to the end of the buffer.
  size_t size;
  /// The bytes from one item to the next. 0 stands for the size of an item.
  size_t stride;
} mk_stream;

/// What a mesh holds.
typedef struct mk_mesh_info {
  uint32_t vertex_count;
  uint32_t index_count;
  /// An empty mesh has none.
  uint32_t submesh_count;
  uint32_t warning_count;
  /// `1 << attribute` for each that the generator gave. Any other is written with a neutral value.
  uint32_t attributes;
  /// Stays the same while the indices and the vertex count do. If a rebuild left it unchanged,
  /// only the vertices need writing again.
  uint32_t topology;
  struct mk_bounds bounds;
} mk_mesh_info;

/// A range of indices that is drawn with one material.
typedef struct mk_submesh {
  /// MK_TRIANGLES or MK_LINES.
  uint32_t primitive;
  uint32_t first_index;
  /// The indices count from the mesh's first vertex, not from `first_vertex`.
  uint32_t index_count;
  /// The start of a range of vertices that holds all that it uses.
  uint32_t first_vertex;
  uint32_t vertex_count;
  /// In a flattened scene, the index of its material in that scene. For voxels, an MK_BLOCK_
  /// constant. After mk_mesh_set_submeshes, its place in that list. Otherwise 0.
  uint32_t material;
  struct mk_bounds bounds;
} mk_submesh;

/// A new, empty mesh.
struct mk_mesh *mk_mesh_create(void);

/// Frees a mesh. Null is allowed.
void mk_mesh_destroy(struct mk_mesh *mesh);

/// Changes a mesh's options. A new space holds for what is already built, too.
int32_t mk_mesh_set_options(struct mk_mesh *mesh,
                            const struct mk_options *options,
                            struct mk_error *error);

/// Tells what a mesh holds. `size` is `sizeof *info`.
int32_t mk_mesh_get_info(const struct mk_mesh *mesh, struct mk_mesh_info *info, size_t size);

/// Describes one submesh. `size` is `sizeof *submesh`.
int32_t mk_mesh_get_submesh(const struct mk_mesh *mesh,
                            uint32_t index,
                            struct mk_submesh *submesh,
                            size_t size,
                            struct mk_error *error);

/// Gives one warning of the last good build. The text lasts until the mesh is changed or destroyed.
int32_t mk_mesh_get_warning(const struct mk_mesh *mesh,
                            uint32_t index,
                            const char **text,
                            struct mk_error *error);

/// Writes a mesh into your buffers: any attributes and the indices, interleaved or apart. Bytes that
/// no stream names are not touched, and nothing is read back. If any stream does not fit, nothing
/// is written.
int32_t mk_mesh_write(const struct mk_mesh *mesh,
                      const struct mk_stream *streams,
                      size_t stream_count,
                      struct mk_error *error);

/// Makes a mesh a copy of your own, as one submesh of triangles. It is the reverse of mk_mesh_write:
/// the streams are in the mesh's space, in any layout, and are only read. MK_POSITION and MK_INDEX
/// are needed. Colours are rounded to bytes. If anything is wrong, the last mesh stays.
int32_t mk_mesh_read(struct mk_mesh *mesh,
                     const struct mk_stream *streams,
                     size_t stream_count,
                     uint32_t vertex_count,
                     uint32_t index_count,
                     struct mk_error *error);

/// Divides the triangles, in order, into submeshes of so many indices each: for a mesh of your own
/// that has several materials. A submesh's `material` is its place in `index_counts`, and one with no
/// indices is left out.
int32_t mk_mesh_set_submeshes(struct mk_mesh *mesh,
                              const uint32_t *index_counts,
                              size_t count,
                              struct mk_error *error);

/* Scenes ---------------------------------------------------------------------------------------- */

/// In place of an index, where there is none.
#define MK_NONE (-1)

/// The kinds of material, by LDraw's names for its plastics.
#define MK_FINISH_SOLID 0
#define MK_FINISH_TRANSPARENT 1
#define MK_FINISH_CHROME 2
#define MK_FINISH_METAL 3
#define MK_FINISH_PEARL 4
#define MK_FINISH_RUBBER 5
#define MK_FINISH_GLITTER 6
#define MK_FINISH_SPECKLE 7
#define MK_FINISH_GLOW 8

/// Named nodes that share meshes, materials and textures. The pointers that its calls give out
/// last until it is loaded again or destroyed.
typedef struct mk_scene mk_scene;

/// What a scene holds.
typedef struct mk_scene_info {
  /// As drawn, with every placement counted.
  uint64_t vertex_count;
  /// As drawn, with every placement counted.
  uint64_t triangle_count;
  uint32_t node_count;
  /// The parts that are drawn, whether or not they are nodes.
  uint32_t part_count;
  /// The nodes that have no parent.
  uint32_t root_count;
  uint32_t mesh_count;
  uint32_t material_count;
  uint32_t texture_count;
  uint32_t warning_count;
  /// The files that were referred to and not found.
  uint32_t missing_count;
  uint32_t source_count;
  /// The lines of the parts list.
  uint32_t part_line_count;
  /// Around all that is drawn.
  struct mk_bounds bounds;
  uint32_t layer_count;
  /// 0 unless the animation was asked for.
  uint32_t track_count;
  /// The frames in the file, whether or not they were loaded. At least 1.
  uint32_t frame_count;
  /// 0 unless they were asked for in mk_optimize_desc.
  uint32_t collider_count;
  /// The triangles before the model was optimised.
  uint64_t source_triangle_count;
  /// The submeshes that are drawn, with every placement counted.
  uint64_t draw_call_count;
} mk_scene_info;

/// A place in the hierarchy. A point of it is scaled, rotated and then moved into its parent's frame.
typedef struct mk_node {
  const char *name;
  /// For each submesh of its mesh, the index of a material.
  const uint32_t *materials;
  uint32_t material_count;
  /// The index of an earlier node, or MK_NONE.
  int32_t parent;
  /// The index of a mesh, or MK_NONE.
  int32_t mesh;
  /// 1 if it is one piece of the model: a brick, or a voxel model.
  uint32_t is_part;
  /// The index of the source that it was made from, or MK_NONE.
  int32_t source;
  /// The building step, from 0, in which it is added to its parent.
  uint32_t step;
  /// In its parent's frame.
  struct mk_vec3 position;
  /// A unit quaternion: x, y, z, w.
  float rotation[4];
  /// Above 0 on each axis. What is mirrored has a mesh of its own.
  struct mk_vec3 scale;
  /// 1 if it, with all below it, is not drawn.
  uint32_t is_hidden;
  /// The index of a layer, or MK_NONE.
  int32_t layer;
  /// The index of the track that it follows, or MK_NONE.
  int32_t track;
  /// The level of detail that it draws, or MK_NONE. Siblings that have one stand for each other,
  /// and all but the first are hidden.
  int32_t lod;
  /// How far its mesh was measured to lie from the full model, in metres of its own frame.
  /// 0 at level 0.
  float lod_error;
  /// 0.
  uint32_t reserved;
} mk_node;

/// A set of nodes that an editor shows or hides together.
typedef struct mk_layer {
  const char *name;
  /// 1 if its nodes are hidden, or were left out.
  uint32_t is_hidden;
  /// 0.
  uint32_t reserved;
} mk_layer;

/// How a surface looks. Where a scene's mesh has vertex colours, they give the same look to a
/// shader that uses no material: the two are not to be multiplied.
typedef struct mk_material {
  const char *name;
  /// sRGB and alpha. An alpha below 255 is see-through.
  uint8_t color[4];
  /// The index of a texture that is read at UV0 and multiplies `color`, or MK_NONE.
  int32_t texture;
  /// From 0 to 1.
  float metallic;
  /// From 0, a mirror, to 1.
  float roughness;
  /// The share of its colour that it gives off in the dark, from 0 to 1.
  float emission;
  /// What the numbers above stand for: an MK_FINISH_ constant.
  uint32_t finish;
  /// The colour of the specks in glitter or speckle: sRGB and alpha.
  uint8_t speck_color[4];
  /// The share of the surface that they cover, from 0 to 1.
  float speck_share;
  /// How wide they are, in LDraw units.
  float speck_size;
  /// For the plastic of a brick, the length of an LDraw unit in the scene's space. Otherwise 0.
  float ldraw_unit;
} mk_material;

/// An image. It does not repeat: clamp it.
typedef struct mk_texture {
  const char *name;
  /// Four bytes a pixel, sRGB and alpha, row after row from the top.
  const uint8_t *pixels;
  uint32_t width;
  uint32_t height;
  /// 1 if it is a table of colours, to be read with no filtering and no mipmaps.
  uint32_t is_palette;
  /// 0.
  uint32_t reserved;
} mk_texture;

/// A new, empty scene.
struct mk_scene *mk_scene_create(void);

/// Frees a scene. Null is allowed. Meshes taken from it stay good.
void mk_scene_destroy(struct mk_scene *scene);

/// Changes a scene's options. A new space holds for what is already loaded, too.
int32_t mk_scene_set_options(struct mk_scene *scene,
                             const struct mk_options *options,
                             struct mk_error *error);

/// Tells what a scene holds. `size` is `sizeof *info`.
int32_t mk_scene_get_info(const struct mk_scene *scene, struct mk_scene_info *info, size_t size);

/// Describes one node. `size` is `sizeof *node`.
int32_t mk_scene_get_node(const struct mk_scene *scene,
                          uint32_t index,
                          struct mk_node *node,
                          size_t size,
                          struct mk_error *error);

/// Makes `mesh` one of the scene's meshes, with no copy of its vertices. It is written in
/// the space of `mesh`, so give that the scene's. `name` may be null.
int32_t mk_scene_get_mesh(const struct mk_scene *scene,
                          uint32_t index,
                          struct mk_mesh *mesh,
                          const char **name,
                          struct mk_error *error);

/// Describes one material. `size` is `sizeof *material`.
int32_t mk_scene_get_material(const struct mk_scene *scene,
                              uint32_t index,
                              struct mk_material *material,
                              size_t size,
                              struct mk_error *error);

/// Describes one texture. `size` is `sizeof *texture`.
int32_t mk_scene_get_texture(const struct mk_scene *scene,
                             uint32_t index,
                             struct mk_texture *texture,
                             size_t size,
                             struct mk_error *error);

/// Describes one layer. `size` is `sizeof *layer`.
int32_t mk_scene_get_layer(const struct mk_scene *scene,
                           uint32_t index,
                           struct mk_layer *layer,
                           size_t size,
                           struct mk_error *error);

/// Gives one warning of the last good load.
int32_t mk_scene_get_warning(const struct mk_scene *scene,
                             uint32_t index,
                             const char **text,
                             struct mk_error *error);

/// Gives the name of one file that was referred to and not found.
int32_t mk_scene_get_missing(const struct mk_scene *scene,
                             uint32_t index,
                             const char **name,
                             struct mk_error *error);

/// Builds all that is not hidden into `mesh`, with a submesh for each material and the colours in
/// the vertices too. The options that count are the mesh's.
int32_t mk_scene_flatten(const struct mk_scene *scene,
                         struct mk_mesh *mesh,
                         struct mk_error *error);

/// As mk_scene_flatten, for one submodel: the mesh of the node at `index` and those of its children
/// that are parts, and neither hidden nor animated, in that node's frame.
int32_t mk_scene_flatten_group(const struct mk_scene *scene,
                               uint32_t index,
                               struct mk_mesh *mesh,
                               struct mk_error *error);

/// A track that sets its nodes' position, rotation and scale.
#define MK_TRACK_POSE 0

/// A track that hides and shows its nodes.
#define MK_TRACK_VISIBILITY 1

/// Key frames. From one key to the next the position moves evenly, and all else holds.
typedef struct mk_track {
  /// Which of a key's fields count: an MK_TRACK_ constant.
  uint32_t kind;
  /// At least 1. Their frames rise.
  uint32_t key_count;
  /// 1 if the frames from its first key to its last repeat, before and after. If 0, those two
  /// keys hold.
  uint32_t loops;
} mk_track;

/// A node's state at one frame.
typedef struct mk_key {
  uint32_t frame;
  /// 1 if the node, with all below it, is not drawn.
  uint32_t is_hidden;
  struct mk_vec3 position;
  /// A unit quaternion: x, y, z, w.
  float rotation[4];
  /// Below 0 on one axis where the node is a mirror image of what the scene lists.
  struct mk_vec3 scale;
} mk_key;

/// Describes one track. `size` is `sizeof *track`.
int32_t mk_scene_get_track(const struct mk_scene *scene,
                           uint32_t index,
                           struct mk_track *track,
                           size_t size,
                           struct mk_error *error);

/// Describes one key of one track. `size` is `sizeof *key`.
int32_t mk_scene_get_key(const struct mk_scene *scene,
                         uint32_t track,
                         uint32_t index,
                         struct mk_key *key,
                         size_t size,
                         struct mk_error *error);

/// An LDraw file, or a block of one, that nodes were made from.
typedef struct mk_source {
  /// As the model names it: "3001.dat".
  const char *name;
  /// As it describes itself. May be empty.
  const char *title;
  /// Whom to credit. May be empty.
  const char *author;
} mk_source;

/// One line of a parts list: a part in one colour.
typedef struct mk_part_line {
  const char *color_name;
  /// LDraw's code for the colour.
  uint32_t color_code;
  /// The index of a source.
  uint32_t source;
  /// How many of them the model has.
  uint32_t count;
  /// 0.
  uint32_t reserved;
} mk_part_line;

/// Describes one source. `size` is `sizeof *source`.
int32_t mk_scene_get_source(const struct mk_scene *scene,
                            uint32_t index,
                            struct mk_source *source,
                            size_t size,
                            struct mk_error *error);

/// Gives one line of the parts list. `size` is `sizeof *line`.
int32_t mk_scene_get_part_line(const struct mk_scene *scene,
                               uint32_t index,
                               struct mk_part_line *line,
                               size_t size,
                               struct mk_error *error);

/// Draws a square picture of a scene from above and in front, in software, on a pale backdrop: four
/// bytes a pixel, sRGB and alpha, row after row from the top. `side` is from 1 to 128, and the scene
/// may have up to 1,000,000 triangles. `capacity` is the bytes at `pixels`.
int32_t mk_scene_draw_thumbnail(const struct mk_scene *scene,
                                uint32_t side,
                                uint8_t *pixels,
                                size_t capacity,
                                struct mk_error *error);

/* Terrain --------------------------------------------------------------------------------------- */

/// Rolling hills.
#define MK_NOISE_PERLIN 0

/// Rounder hills, which do not line up with the axes.
#define MK_NOISE_SIMPLEX 1

/// Plateaus and basins.
#define MK_NOISE_VALUE 2

/// Bowls that meet in ridges.
#define MK_NOISE_CELLULAR 3

/// The octaves add up as they are.
#define MK_FRACTAL_FBM 0

/// They are folded into sharp crests.
#define MK_FRACTAL_RIDGED 1

/// They are folded into round humps with creases between.
#define MK_FRACTAL_BILLOW 2

/// A colour for the ground within a range of heights and of slopes. It never grows.
typedef struct mk_terrain_layer {
  /// sRGB and alpha.
  uint8_t color[4];
  /// As a share of the terrain's `height`. At 0 or below, there is no lower limit.
  float min_height;
  /// At 1 or above, there is no upper limit.
  float max_height;
  /// In degrees from level. At 0 or below, there is no lower limit.
  float min_slope;
  /// At 90 or above, there is no upper limit.
  float max_slope;
  /// The width of its soft edges, as a share of the height and of 90 degrees. From 0 to 1.
  float blend;
} mk_terrain_layer;

/// A patch of an endless grid of heights. The first vertex is at the origin, and the rest lie right
/// and forward of it. The noise or the height map gives each a share from 0 to 1, the island's
/// falloff lowers that, the curve maps it, and `height` scales it.
typedef struct mk_terrain_desc {
  uint32_t size;
  /// Picks the landscape. Default 0.
  int32_t seed;
  /// Cells along Z. At least 1. Default 25.
  int32_t rows;
  /// Cells along X. At least 1. Default 25.
  int32_t columns;
  /// The column of the endless grid at which this patch starts. Positions stay local. Default 0.
  int64_t origin_column;
  /// The row of the endless grid at which this patch starts. Default 0.
  int64_t origin_row;
  /// The side of a cell, in metres. Above 0. Default 1.
  float cell_size;
  /// The ground lies between 0 and this, in metres. Default 3.
  float height;
  /// The broadest hills to a metre. Above 0. Default 0.25.
  float noise_scale;
  /// The metres over which a texture repeats. Above 0. Default 1.
  float uv_scale;
  /// Layers of noise, each finer and lower than the last. From 1 to 16. Default 1.
  int32_t octaves;
  /// An MK_NOISE_ constant. Default MK_NOISE_PERLIN.
  uint32_t noise;
  /// An MK_FRACTAL_ constant. Default MK_FRACTAL_FBM.
  uint32_t fractal;
  /// How many times finer each octave is. From 1 to 8. Default 2.
  float lacunarity;
  /// Each octave's height, as a share of the last one's. From 0 to 1. Default 0.5.
  float gain;
  /// The furthest that a second noise pushes the first sideways, in metres. At least 0. Default 0.
  float warp;
  /// The second noise's swirls to a hill. From 1/64 to 64. Default 1.
  float warp_scale;
  /// The width of a round island, in metres, which fills the square of that size whose corner is
  /// the endless grid's origin. Outside it the share is 0. Default 0: no island.
  float island_size;
  /// The share of the island's radius over which it sinks. From 0 to 1. Default 0.5.
  float island_falloff;
  /// The level of detail: there is a vertex every 2^lod cells. From 0 to 16. Default 0.
  int32_t lod;
  /// The levels of the patches left, right, back and forward. A side is as fine as the finer of
  /// its two patches. Default 0, which fits a neighbour of any level that has the default too.
  int32_t neighbor_lods[4];
  /// If above 0, vertices are left out wherever the mesh stays within this many metres of them,
  /// up or down. The sides keep theirs. Default 0.
  float max_error;
  /// Not 0 to give each triangle vertices of its own, with one normal and colour. Default 0.
  uint32_t flat_shading;
  /// The values in a row of `height_map`: one more than the cells that it covers.
  int32_t height_map_width;
  /// Must be 0.
  uint32_t reserved;
  /// Shares to use in place of the noise, one for each vertex of the endless grid from its origin
  /// on, row after row. Beyond the map, its edge goes on. Default null.
  const float *height_map;
  size_t height_map_count;
  /// What evenly spaced shares from 0 to 1 become, with straight lines between. None, or from 2
  /// to 4,096. Default null.
  const float *curve;
  size_t curve_count;
  /// Vertex colours, each layer painted over those before it, on white. At most 32. Default null.
  const struct mk_terrain_layer *layers;
  size_t layer_count;
} mk_terrain_desc;

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
int32_t mk_terrain_desc_init(struct mk_terrain_desc *desc, size_t size);

/// Builds a terrain into `mesh`: position, normal, tangent and UV0, and colour if it has layers.
int32_t mk_terrain_build(struct mk_mesh *mesh,
                         const struct mk_terrain_desc *desc,
                         struct mk_error *error);

/// Gives the heights of the whole grid, in metres, with no mesh: `rows + 1` rows of `columns + 1`.
/// `mesh` lends its options and scratch, and what it holds does not change.
int32_t mk_terrain_get_heights(struct mk_mesh *mesh,
                               const struct mk_terrain_desc *desc,
                               float *heights,
                               size_t capacity,
                               struct mk_error *error);

/// For each point, the ground straight below or above it, and the upward normal of the triangle
/// there, of length 1. A point that is off the terrain or not finite gets a miss, which is all zeros.
///
/// `mesh` holds a terrain, and is only read. With a `local_to_world`, the placement of the object
/// that shows it, points and hits are in the world. It may be null.
int32_t mk_terrain_sample(const struct mk_mesh *mesh,
                          const struct mk_transform *local_to_world,
                          const struct mk_vec3 *points,
                          struct mk_hit *hits,
                          size_t count,
                          struct mk_error *error);

/// As mk_terrain_sample, for the nearest hit of each ray, from above or below. A direction may have
/// any length. One that is zero gives a miss.
int32_t mk_terrain_raycast(const struct mk_mesh *mesh,
                           const struct mk_transform *local_to_world,
                           const struct mk_ray *rays,
                           struct mk_hit *hits,
                           size_t count,
                           struct mk_error *error);

/* Pipes ----------------------------------------------------------------------------------------- */

/// The three axes are its half extents, at right angles.
#define MK_OBSTACLE_BOX 0

/// It has a centre and a radius.
#define MK_OBSTACLE_SPHERE 1

/// All within the radius of the segment from `center - x_axis` to `center + x_axis`.
#define MK_OBSTACLE_CAPSULE 2

/// Something that a routed pipe goes around, in the ports' frame. Set what its shape does not
/// use to 0. It never grows.
typedef struct mk_obstacle {
  /// An MK_OBSTACLE_ constant.
  uint32_t shape;
  struct mk_vec3 center;
  struct mk_vec3 x_axis;
  struct mk_vec3 y_axis;
  struct mk_vec3 z_axis;
  /// In metres.
  float radius;
} mk_obstacle;

/// Answers all of a build's rays. `hits` come as misses. Returns 0, or anything else to cancel.
typedef int32_t (*mk_ground_fn)(void *user,
                                const struct mk_ray *rays,
                                struct mk_hit *hits,
                                size_t count);

/// What all the pipes of one call share. Every pointer is null by default. At most one of `ground`,
/// `terrain` and `hits` is set, and with none the pipes hang free.
typedef struct mk_pipe_site {
  uint32_t size;
  /// Must be 0.
  uint32_t reserved;
  /// The placement of the object that will show the mesh. The ports, the obstacles and the rays
  /// are then in the world, and the vertices in that object's frame.
  const struct mk_transform *local_to_world;
  /// Called once a build.
  mk_ground_fn ground;
  /// Handed to `ground`.
  void *ground_user;
  /// Another mesh, in the same space, that holds a terrain. For a height map, build one from it.
  const struct mk_mesh *terrain;
  /// The placement of the object that shows `terrain`.
  const struct mk_transform *terrain_to_world;
  /// The answers to mk_pipe_get_rays, for the same pipes and obstacles.
  const struct mk_hit *hits;
  size_t hit_count;
  /// What routed pipes go around.
  const struct mk_obstacle *obstacles;
  size_t obstacle_count;
} mk_pipe_site;

/// Sets `site` to the defaults. `size` is `sizeof *site`.
int32_t mk_pipe_site_init(struct mk_pipe_site *site, size_t size);

/// It bends softly, and passes through its waypoints.
#define MK_PIPE_HOSE 0

/// Straight runs and elbows, with its corners at the waypoints.
#define MK_PIPE_RIGID 1

/// A pipe between two ports.
typedef struct mk_pipe_desc {
  uint32_t size;
  /// An MK_PIPE_ constant. Default MK_PIPE_HOSE.
  uint32_t style;
  /// Where it begins. Default (0, 0.5, 0).
  struct mk_vec3 start;
  /// The way in which it leaves the start. Any length but 0. Default (1, 0, 0).
  struct mk_vec3 start_direction;
  /// Where it ends. Default (5, 0.5, 2).
  struct mk_vec3 end;
  /// The way in which it travels as it enters the end. Default (1, 0, 0).
  struct mk_vec3 end_direction;
  /// The length of the first segment, which stays straight, in metres. Above 0. Default 0.25.
  float start_lead;
  /// The same for the last segment. Default 0.25.
  float end_lead;
  /// Pieces along a hose. From 5 to 1,000,000. Default 32.
  int32_t segments;
  /// Faces around it. From 3 to 4,096. Default 16.
  int32_t sides;
  /// From the centre line to the wall, in metres. Above 0. Default 0.1.
  float radius;
  /// Passes that round a hose's bends. From 0 to 100,000. Default 10.
  int32_t smoothing_steps;
  /// Passes that lift it out of the ground's dips. From 0 to 100,000. Default 10.
  int32_t height_smoothing_steps;
  /// How far above the higher port the rays start, in metres: lower hills are climbed, and higher
  /// roofs are not. Default -1: below 0 it stands for the distance between the ports.
  float max_climb;
  /// Not 0 to close the ends. Default 0.
  uint32_t caps;
  /// Not 0 for a loop, from the start through the waypoints and back. The end port is then not
  /// used. Default 0.
  uint32_t closed;
  /// The radius of elbows and of a hose's U-turns, and the least in a route, in metres. Default 0:
  /// three times the pipe's greatest radius.
  float bend_radius;
  /// Above 0, rings are placed by curvature, within this many metres of the true curve, and
  /// `segments` is not used. Default 0.
  float tolerance;
  /// Not 0 for flanges at the ends, at both ends of each elbow, and every `flange_spacing`.
  /// Default 0.
  uint32_t flanges;
  /// Metres between flanges. Default 0: only at ends and elbows.
  float flange_spacing;
  /// Metres between posts down to the ground. Default 0: none.
  float support_spacing;
  /// The gap kept between the pipe and the ground, in metres. Default 0.
  float elevation;
  /// Metres between the ground's soundings along it. Default 0: the greatest radius.
  float ray_spacing;
  /// Not 0 to go around the site's obstacles and the earlier pipes of the same call. Default 0.
  uint32_t routed;
  /// The gap that a routed pipe keeps to them, in metres. Default 0.1.
  float clearance;
  /// For a T-junction, the direction of the pipe on whose centre line this one ends.
  /// Default (0, 0, 1).
  struct mk_vec3 tee_axis;
  /// That pipe's radius, in metres. It gets a sleeve. Default 0: no T-junction.
  float tee_radius;
  /// Must be 0.
  uint32_t reserved;
  /// Points on the way, in order. Default null.
  const struct mk_vec3 *waypoints;
  size_t waypoint_count;
  /// Factors of `radius` at evenly spaced places along it, with straight lines between.
  /// Default null.
  const float *radii;
  size_t radius_count;
  /// A closed outline in place of the circle, in radii, with x to the right and y up. It may wind
  /// either way. Default null.
  const struct mk_vec2 *profile;
  size_t profile_count;
} mk_pipe_desc;

/// A place on a pipe's centre line. It never grows.
typedef struct mk_pipe_station {
  struct mk_vec3 position;
  /// Towards the end, of length 1.
  struct mk_vec3 direction;
  /// The pipe's radius there, in metres.
  float radius;
} mk_pipe_station;

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
int32_t mk_pipe_desc_init(struct mk_pipe_desc *desc, size_t size);

/// Builds `count` pipes into `mesh`, as one submesh and with one batch of rays: position, normal,
/// tangent and UV0. `descs` is an array, whose stride is the `size` that each holds. With a null
/// `site` they hang free.
int32_t mk_pipe_build(struct mk_mesh *mesh,
                      const struct mk_pipe_desc *descs,
                      size_t count,
                      const struct mk_pipe_site *site,
                      struct mk_error *error);

/// The first half of a build, for an engine that answers rays later or on another thread. The second
/// is mk_pipe_build, with their answers as the site's `hits`. The site's ground is not used here.
///
/// `ray_count` is set even if `capacity` is too small. What `mesh` holds does not change.
int32_t mk_pipe_get_rays(struct mk_mesh *mesh,
                         const struct mk_pipe_desc *descs,
                         size_t count,
                         const struct mk_pipe_site *site,
                         struct mk_ray *rays,
                         size_t capacity,
                         size_t *ray_count,
                         struct mk_error *error);

/// The length of a pipe's centre line, in metres. `pipe` is its index in the build that `mesh` holds.
int32_t mk_pipe_get_length(const struct mk_mesh *mesh,
                           uint32_t pipe,
                           float *length,
                           struct mk_error *error);

/// For each distance in metres from a pipe's start, the place on its centre line, in the ports'
/// frame. Distances past an end stop there, or wrap on a loop. Many threads may ask at once.
int32_t mk_pipe_sample(const struct mk_mesh *mesh,
                       uint32_t pipe,
                       const float *distances,
                       struct mk_pipe_station *stations,
                       size_t count,
                       struct mk_error *error);

/* Formula surfaces ------------------------------------------------------------------------------ */

/// y in terms of x and z, over a grid that is centred on the origin.
#define MK_SURFACE_HEIGHT 0

/// x, y and z in terms of u and v.
#define MK_SURFACE_PARAMETRIC 1

/// A value in terms of x, y and z, in a box that is centred on the origin. The surface is where it
/// is 0, and the inside where it is less.
#define MK_SURFACE_IMPLICIT 2

/// How far to move each vertex of `source` outwards, in terms of its x, y and z.
#define MK_SURFACE_DISPLACEMENT 3

/// Stands in for a formula. `points` holds `count` points, each as the two or three coordinates that
/// the kind names. It stores each one's result, or three for a parametric surface. They come as NaN,
/// which is "undefined". Returns 0, or anything else to cancel.
typedef int32_t (*mk_surface_fn)(void *user, const float *points, float *results, size_t count);

/// A surface from a formula. Formulas are in Unity's axes, in metres, whatever the mesh's space.
typedef struct mk_surface_desc {
  uint32_t size;
  /// An MK_SURFACE_ constant. Default MK_SURFACE_HEIGHT.
  uint32_t kind;
  /// Cells along X, or along u. At least 1. Default 128.
  int32_t cells_x;
  /// Cells along Y, for an implicit surface. At least 1. Default 128.
  int32_t cells_y;
  /// Cells along Z, or along v. At least 1. Default 128.
  int32_t cells_z;
  /// The extent along X, in metres. Above 0. Default 1.
  float size_x;
  /// The extent along Y, for an implicit surface. Above 0. Default 1.
  float size_y;
  /// The extent along Z. Above 0. Default 1.
  float size_z;
  /// Where u starts and ends. Default 0 and 2 pi.
  float u_range[2];
  /// Where v starts and ends. Default 0 and 2 pi.
  float v_range[2];
  /// The formula's t, in seconds. Default 0.
  float time;
  /// If not 0, a height field writes (x, z, y): a sheet that stands, and faces -Z. Default 0.
  uint32_t upright;
  /// In terms of the kind's coordinates, t and the parameters. Default "a*x^2 + b*z^2".
  const char *formula;
  /// Unless they are named here, a is 0.8, b is 0.1 and t is `time`. Default null.
  const char *const *parameter_names;
  /// One for each name. Default null.
  const float *parameter_values;
  /// At most 256.
  size_t parameter_count;
  /// Used in place of `formula`. Normals then come from the neighbours. Default null.
  mk_surface_fn function;
  /// Handed to `function`.
  void *function_user;
  /// The mesh that a displacement moves: another than the one being built. Default null.
  const struct mk_mesh *source;
} mk_surface_desc;

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
int32_t mk_surface_desc_init(struct mk_surface_desc *desc, size_t size);

/// Builds a surface into `mesh`: position, normal, tangent and UV0. Where the formula is undefined
/// or infinite, the triangles are left out, with a warning. The mesh keeps the compiled formula.
int32_t mk_surface_build(struct mk_mesh *mesh,
                         const struct mk_surface_desc *desc,
                         struct mk_error *error);

/// Gives the names that a `formula` of this `kind` leaves open, as one string with a space between
/// two: in lower case, in the order of their first use, with t among them if the formula moves. A
/// `capacity` of `2 * strlen(formula) + 1` bytes is always enough.
int32_t mk_surface_get_parameters(uint32_t kind,
                                  const char *formula,
                                  char *names,
                                  size_t capacity,
                                  struct mk_error *error);

/* Voxels and .vox files ------------------------------------------------------------------------- */

/// A block that hides the faces beside it, and shades corners.
#define MK_BLOCK_OPAQUE 0

/// A block with holes, as leaves have. It hides nothing.
#define MK_BLOCK_CUTOUT 1

/// A see-through block, as water is. It hides only the faces of equal cells.
#define MK_BLOCK_TRANSPARENT 2

/// A box of cells, read in place. Its X is right, Y up and Z forward. The defaults describe a
/// sample, a small pyramid.
typedef struct mk_voxel_grid {
  uint32_t size;
  /// 1, 2 or 4. Default 1.
  int32_t bytes_per_cell;
  /// Unsigned integers, as in `cells[y][z][x]`. 0 is empty.
  const void *cells;
  /// The length of `cells` in bytes: exactly size_x * size_y * size_z * bytes_per_cell.
  size_t cells_bytes;
  /// Null, or 27 pointers, as in `neighbors[y][z][x]`: the arrays around this one, each null or
  /// of the same size and width. The middle one is not used. The six that share a side hide
  /// faces; occlusion uses all. Default null.
  const void *const *neighbors;
  /// Cells along X. From 0 to 2^23.
  int32_t size_x;
  /// Cells along Y. From 0 to 2^23.
  int32_t size_y;
  /// Cells along Z. From 0 to 2^23.
  int32_t size_z;
  /// The x, y and z of the first cell that is drawn, which is the mesh's (0, 0, 0). Cells that
  /// are not drawn still hide faces and shade corners. Default 0.
  int32_t region_min[3];
  /// How many cells are drawn along each axis. Default -1, which stands for all the rest.
  int32_t region_size[3];
  /// Must be 0.
  uint32_t reserved;
} mk_voxel_grid;

/// The look of the cells of one value. Its faces come in the order -X, +X, -Y, +Y, -Z, +Z, along
/// the grid's axes. It never grows.
typedef struct mk_block_type {
  /// An MK_BLOCK_ constant. It is also the `material` of the submesh that holds its faces.
  uint32_t kind;
  /// Four bytes a face: sRGB and alpha.
  uint8_t colors[24];
  /// Each face's tile of an atlas, or layer of a texture array. Below 2^24.
  uint32_t tiles[6];
} mk_block_type;

/// How to mesh cells. The voxel at (x, y, z) is centred on
/// ((x, y, z) + first_cell) * voxel_size + offset.
typedef struct mk_voxel_desc {
  uint32_t size;
  /// If not 0, neighbouring faces of equal cells merge into rectangles. Default 0.
  uint32_t greedy;
  /// Four bytes a colour (sRGB and alpha), for the cell values 1, 2 and so on; higher values go
  /// round again. Default null.
  const uint8_t *palette;
  /// The colours in `palette`. Default 0, which stands for twelve of our own.
  size_t palette_count;
  /// For the values 1, 2 and so on. A value past its end is opaque, with the palette's colour
  /// and the tile value - 1. Default null.
  const struct mk_block_type *blocks;
  /// At most 65,536. Default 0.
  size_t block_count;
  /// In metres, along the grid's axes. Not 0; below 0 mirrors. Default 1.
  struct mk_vec3 voxel_size;
  /// Moves the mesh, in its space. Default 0.
  struct mk_vec3 offset;
  /// Moves the mesh by whole cells, up to 2^22 either way. Chunks that differ in this alone have
  /// the same bits where they meet, whatever voxel_size is. Default 0.
  int32_t first_cell[3];
  /// If not 0, UV2.y holds the share of light that is shut out at each corner. Default 0.
  uint32_t occlusion;
  /// If not 0, merged rectangles get a vertex wherever another ends on their edge, so that there
  /// are no T-junctions. Default 0.
  uint32_t watertight;
  /// The columns and rows of an atlas whose tile 0 is at the top left, each up to 4,096. If they
  /// are set, UV0 points straight into it. Not with `greedy`. Default 0, 0.
  int32_t atlas[2];
  /// From 0 to 5: the mesh is made of cubes of 2^lod cells a side. Default 0.
  int32_t lod;
} mk_voxel_desc;

/// Sets `grid` to the defaults. `size` is `sizeof *grid`.
int32_t mk_voxel_grid_init(struct mk_voxel_grid *grid, size_t size);

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
int32_t mk_voxel_desc_init(struct mk_voxel_desc *desc, size_t size);

/// Builds the exposed faces of the cells into `mesh`: position, normal, tangent, colour, UV0, UV2.
/// Each kind of block that shows has a submesh. No array is needed once it returns.
int32_t mk_voxel_build(struct mk_mesh *mesh,
                       const struct mk_voxel_grid *grid,
                       const struct mk_voxel_desc *desc,
                       struct mk_error *error);

/// How to load a MagicaVoxel file.
typedef struct mk_vox_desc {
  uint32_t size;
  /// The side of a voxel, in metres. Above 0. Default 1; 0.1 suits most props.
  float voxel_size;
  /// If not 0, neighbouring faces of one colour merge into rectangles. Default 0.
  uint32_t greedy;
  /// If not 0, UV2.y holds the share of light that is shut out at each corner. Default 0.
  uint32_t occlusion;
  /// If not 0, merged faces are split so that a model has no T-junctions. Default 0.
  uint32_t watertight;
  /// If not 0, glass is opaque, and hides the faces behind it. Default 0.
  uint32_t opaque;
  /// If not 0, hidden layers and nodes are loaded, as nodes that are marked hidden. Default 0.
  uint32_t keep_hidden;
  /// The frame that the nodes stand in. From 0 to the file's last. Default 0.
  int32_t frame;
  /// If not 0, the other frames are loaded too, as tracks and hidden nodes. Default 0.
  uint32_t animated;
} mk_vox_desc;

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
int32_t mk_vox_desc_init(struct mk_vox_desc *desc, size_t size);

/// Loads a .vox file into `scene`. UV0 points into a palette texture.
int32_t mk_vox_load_file(struct mk_scene *scene,
                         const char *path,
                         const struct mk_vox_desc *desc,
                         struct mk_error *error);

/// As mk_vox_load_file, from memory. `name` is for errors and for the root node.
int32_t mk_vox_load_bytes(struct mk_scene *scene,
                          const char *name,
                          const uint8_t *bytes,
                          size_t length,
                          const struct mk_vox_desc *desc,
                          struct mk_error *error);

/* Voxel worlds ---------------------------------------------------------------------------------- */

/// The cells along a side of a world's chunk.
#define MK_VOXEL_CHUNK_SIDE 32

/// A world's cells run from -MK_VOXEL_REACH to MK_VOXEL_REACH - 1 along each axis.
#define MK_VOXEL_REACH 4194304

/// A sparse world of cells, which hold values up to 65,535 and are all empty (0) at first.
///
/// Its calls count in cells, with X right, Y up and Z forward whatever the space of a mesh is. The
/// cell (x, y, z) is centred on (x, y, z). An edit that fails leaves it as it was.
typedef struct mk_voxel_world mk_voxel_world;

/// The coordinates of a cell or a chunk, or a count of cells along each axis. It never grows.
typedef struct mk_int3 {
  int32_t x;
  int32_t y;
  int32_t z;
} mk_int3;

/// A box of cells. As cells are centred on whole numbers, its corner is at `min` less a half.
/// It never grows.
typedef struct mk_voxel_box {
  /// Its first cell.
  struct mk_int3 min;
  /// Its cells along each axis.
  struct mk_int3 size;
} mk_voxel_box;

/// A band of ground. It never grows.
typedef struct mk_voxel_stratum {
  /// How many cells thick it is. The last stratum goes all the way down, whatever this says.
  int32_t depth;
  /// What its cells hold.
  uint32_t value;
} mk_voxel_stratum;

/// The state of a world.
typedef struct mk_voxel_world_info {
  /// The memory that its cells take.
  uint64_t bytes;
  /// The most that `bytes` may be.
  uint64_t budget;
  /// The chunks that mk_voxel_world_take_changed has to give.
  uint64_t changed_count;
} mk_voxel_world_info;

/// Makes an empty world, with a budget of 1 GiB.
struct mk_voxel_world *mk_voxel_world_create(void);

/// Frees a world. Null is allowed. Meshes built from it stay good.
void mk_voxel_world_destroy(struct mk_voxel_world *world);

/// Sets the most memory that the cells may take, to no less than is in use. One edit may change a
/// chunk for each 4 KiB of it. Past either, the error is MK_ERROR_TOO_LARGE.
int32_t mk_voxel_world_set_budget(struct mk_voxel_world *world,
                                  size_t bytes,
                                  struct mk_error *error);

/// Gives the state of a world. `size` is `sizeof *info`.
int32_t mk_voxel_world_get_info(const struct mk_voxel_world *world,
                                struct mk_voxel_world_info *info,
                                size_t size);

/// Searches for the least box around the cells that are not empty. With none, it is all zeros.
int32_t mk_voxel_world_get_bounds(const struct mk_voxel_world *world,
                                  struct mk_voxel_box *bounds,
                                  struct mk_error *error);

/// Gives what a cell holds. Beyond the world, that is 0.
int32_t mk_voxel_world_get(const struct mk_voxel_world *world,
                           int32_t x,
                           int32_t y,
                           int32_t z,
                           uint32_t *value,
                           struct mk_error *error);

/// Changes a cell.
int32_t mk_voxel_world_set(struct mk_voxel_world *world,
                           int32_t x,
                           int32_t y,
                           int32_t z,
                           uint32_t value,
                           struct mk_error *error);

/// Gives `value` to the cells of `region`.
int32_t mk_voxel_world_fill_box(struct mk_voxel_world *world,
                                const struct mk_voxel_box *region,
                                uint32_t value,
                                struct mk_error *error);

/// Gives `value` to the cells whose centre is no further than `radius` from `center`.
int32_t mk_voxel_world_fill_sphere(struct mk_voxel_world *world,
                                   const struct mk_vec3 *center,
                                   float radius,
                                   uint32_t value,
                                   struct mk_error *error);

/// Lays ground. `heights` holds `rows` rows along Z, each of `columns` along X, in cells above
/// `origin`. mk_terrain_get_heights gives such heights, with one more of each than the terrain has.
///
/// Each column is filled from `origin` up to the last cell whose centre is at or below its height,
/// with the strata (1 to 256) from the top down. The cells above it stay as they are.
int32_t mk_voxel_world_fill_heights(struct mk_voxel_world *world,
                                    const struct mk_int3 *origin,
                                    int32_t columns,
                                    int32_t rows,
                                    const float *heights,
                                    size_t height_count,
                                    const struct mk_voxel_stratum *strata,
                                    size_t stratum_count,
                                    struct mk_error *error);

/// Copies in the cells that `grid` draws, the empty ones too, with the first at `origin`.
int32_t mk_voxel_world_write(struct mk_voxel_world *world,
                             const struct mk_int3 *origin,
                             const struct mk_voxel_grid *grid,
                             struct mk_error *error);

/// Copies out the cells of `region`, as in `cells[y][z][x]`. `cell_count` is exactly their number.
int32_t mk_voxel_world_read(const struct mk_voxel_world *world,
                            const struct mk_voxel_box *region,
                            uint16_t *cells,
                            size_t cell_count,
                            struct mk_error *error);

/// Empties the world. The chunks that had faces count as changed.
int32_t mk_voxel_world_clear(struct mk_voxel_world *world, struct mk_error *error);

/// Saves the cells, compressed and with a checksum. A failure leaves an earlier file whole.
int32_t mk_voxel_world_save_file(const struct mk_voxel_world *world,
                                 const char *path,
                                 struct mk_error *error);

/// Hands `write` the bytes of that file. Equal cells give equal bytes.
int32_t mk_voxel_world_save(const struct mk_voxel_world *world,
                            mk_write_fn write,
                            void *user,
                            struct mk_error *error);

/// Replaces the cells with saved ones. The budget stays. Every chunk that had faces, or has them
/// now, counts as changed.
int32_t mk_voxel_world_load_file(struct mk_voxel_world *world,
                                 const char *path,
                                 struct mk_error *error);

/// As mk_voxel_world_load_file, from memory.
int32_t mk_voxel_world_load_bytes(struct mk_voxel_world *world,
                                  const uint8_t *bytes,
                                  size_t length,
                                  struct mk_error *error);

/// Where a ray first meets a cell.
typedef struct mk_voxel_hit {
  struct mk_int3 cell;
  /// Out of the face that the ray enters by: cell + normal is where to build. Zero if it starts inside.
  struct mk_int3 normal;
  /// From the ray's origin, in cells.
  float distance;
  /// What the cell holds. 0 for a miss, which is all zeros.
  uint32_t value;
} mk_voxel_hit;

/// Moves up to `capacity` chunks whose mesh may have changed to `chunks`, the longest waiting first,
/// and sets `count` to how many. The rest stay for the next call.
int32_t mk_voxel_world_take_changed(struct mk_voxel_world *world,
                                    struct mk_int3 *chunks,
                                    size_t capacity,
                                    size_t *count,
                                    struct mk_error *error);

/// Lists every chunk that may have faces. `count` is set even if `capacity` is too small.
int32_t mk_voxel_world_get_chunks(const struct mk_voxel_world *world,
                                  struct mk_int3 *chunks,
                                  size_t capacity,
                                  size_t *count,
                                  struct mk_error *error);

/// Builds the faces of one chunk, as mk_voxel_build does. Its first cell, chunk * MK_VOXEL_CHUNK_SIDE, is
/// the mesh's (0, 0, 0). The world is only read, so many threads may build from it at once.
int32_t mk_voxel_world_build_chunk(const struct mk_voxel_world *world,
                                   const struct mk_int3 *chunk,
                                   const struct mk_voxel_desc *desc,
                                   struct mk_mesh *mesh,
                                   struct mk_error *error);

/// Gives merged boxes, for colliders, that cover the cells that `grid` draws exactly and with no
/// overlap, but for those that are empty or whose value is in `passable`.
///
/// `count` is set even if `capacity` is too small.
int32_t mk_voxel_get_boxes(const struct mk_voxel_grid *grid,
                           const uint32_t *passable,
                           size_t passable_count,
                           struct mk_voxel_box *boxes,
                           size_t capacity,
                           size_t *count,
                           struct mk_error *error);

/// As mk_voxel_get_boxes, for one chunk. The boxes are counted from its first cell. There are at
/// most 16,384.
int32_t mk_voxel_world_get_chunk_boxes(const struct mk_voxel_world *world,
                                       const struct mk_int3 *chunk,
                                       const uint32_t *passable,
                                       size_t passable_count,
                                       struct mk_voxel_box *boxes,
                                       size_t capacity,
                                       size_t *count,
                                       struct mk_error *error);

/// Finds the first cell within `max_distance` that is not empty and whose value is not in `passable`.
///
/// The direction may have any length, and `max_distance` may be infinite. A ray with no direction, or
/// one that is not finite, misses. `size` is `sizeof *hit`.
int32_t mk_voxel_world_raycast(const struct mk_voxel_world *world,
                               const struct mk_ray *ray,
                               float max_distance,
                               const uint32_t *passable,
                               size_t passable_count,
                               struct mk_voxel_hit *hit,
                               size_t size,
                               struct mk_error *error);

/* LDraw ----------------------------------------------------------------------------------------- */

/// Finds the file at `path`, which is in lower case: "parts/3001.dat". If it is there, it sets
/// `*bytes` and `*length`; they are copied before anything else happens on this thread. Returns 0
/// whether it is there or not, or anything else to cancel.
typedef int32_t (*mk_read_fn)(void *user, const char *path, const uint8_t **bytes, size_t *length);

/// A library of LDraw parts and colours. Any number of threads may load from it at once.
/// It keeps the files that it has parsed, so open it again to see changes to them.
typedef struct mk_ldraw_library mk_ldraw_library;

/// Opens a zip such as ldraw.org's complete.zip, an ldraw folder, or the folder above one.
/// `*library` is set only on success.
int32_t mk_ldraw_library_open(const char *path,
                              struct mk_ldraw_library **library,
                              struct mk_error *error);

/// Opens a zip that is in memory, and keeps a copy of it. `*library` is set only on success.
int32_t mk_ldraw_library_open_bytes(const uint8_t *bytes,
                                    size_t length,
                                    struct mk_ldraw_library **library,
                                    struct mk_error *error);

/// Opens the few built-in bricks, for the calls that take no null library. `*library` is set only
/// on success.
int32_t mk_ldraw_library_open_builtin(struct mk_ldraw_library **library, struct mk_error *error);

/// Frees a library. Null is allowed. Scenes loaded from it stay good.
void mk_ldraw_library_destroy(struct mk_ldraw_library *library);

/// Opens the library that the environment variable LDRAWDIR names, or else the first in the usual
/// folders of LDraw and Studio. If there is none, `*library` is set to null.
int32_t mk_ldraw_library_open_installed(struct mk_ldraw_library **library, struct mk_error *error);

/// Opens a library in a file system of your own, which messages call `name`. It keeps `read` and
/// `user` until it is destroyed, and calls on whichever threads load from it.
int32_t mk_ldraw_library_open_reader(const char *name,
                                     mk_read_fn read,
                                     void *user,
                                     struct mk_ldraw_library **library,
                                     struct mk_error *error);

/// Gives what messages call a library: its path, if it has one. The text lasts as long as it does.
int32_t mk_ldraw_library_get_name(const struct mk_ldraw_library *library,
                                  const char **name,
                                  struct mk_error *error);

/// Leaves out what cannot be seen from outside the model.
#define MK_REMOVE_UNSEEN 0

/// Leaves out only what touching parts cover, so that a camera can go inside.
#define MK_REMOVE_COVERED 1

/// Keeps every triangle.
#define MK_REMOVE_NOTHING 2

/// How a model is made ready for a game. The scene then has a node for each group: the model, each
/// separate submodel, and each cell. With one level of detail that node holds the group's mesh.
/// With more, it has a child for each level. A mesh has a submesh for each finish and each print,
/// and its colours both in the vertices and in a palette texture.
typedef struct mk_optimize_desc {
  uint32_t size;
  /// Which triangles are left out: an MK_REMOVE_ constant. Default MK_REMOVE_UNSEEN.
  uint32_t remove;
  /// Not 0 to draw faces of one colour in one plane with fewer triangles. Default 1.
  uint32_t merge_faces;
  /// Above 0, the model is cut into cells of about this many metres, for culling. Default 0.
  float split_size;
  /// The first level of detail that is made, from 0, the full model, to 4. Default 0.
  int32_t lod;
  /// How many levels are made. At least 1, and they end at level 4. Default 1.
  int32_t lod_count;
  /// The model, and each separate submodel, gets at most this many boxes to collide with.
  /// From 0 to 1,024. Default 0.
  int32_t collider_boxes;
  /// Must be 0.
  uint32_t reserved;
  /// Submodels or parts that stay nodes of their own, so that they can move. They hide nothing of
  /// the rest, and the rest hides nothing of them. A name matches in any case, with or without
  /// its ending. One that matches nothing is an error. Default null.
  const char *const *separate;
  size_t separate_count;
} mk_optimize_desc;

/// A box to collide with.
typedef struct mk_collider {
  /// The index of the node that it moves with.
  uint32_t node;
  /// In that node's frame.
  struct mk_bounds bounds;
} mk_collider;

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
int32_t mk_optimize_desc_init(struct mk_optimize_desc *desc, size_t size);

/// Describes one collider. They are in the order of their nodes. `size` is `sizeof *collider`.
int32_t mk_scene_get_collider(const struct mk_scene *scene,
                              uint32_t index,
                              struct mk_collider *collider,
                              size_t size,
                              struct mk_error *error);

/// Primitives as each part names them: mostly 16 sides to a circle.
#define MK_RESOLUTION_STANDARD 0

/// 8 sides, where the library has the choice.
#define MK_RESOLUTION_LOW 1

/// 48 sides, where the library has the choice.
#define MK_RESOLUTION_HIGH 2

/// How an LDraw model is loaded.
typedef struct mk_ldraw_desc {
  uint32_t size;
  /// Metres to an LDraw unit, of which a brick is 20 a stud and 24 high. Above 0.
  /// Default 0.0004, the real size. At 0.018 a minifigure is 1.8 m tall.
  float scale;
  /// How much smaller each part is made along each of its axes, in LDraw units, so that seams
  /// show. From 0 to 10; real bricks have 0.5. Default 0.
  float gap;
  /// An MK_RESOLUTION_ constant. Default MK_RESOLUTION_STANDARD.
  uint32_t resolution;
  /// Not 0 to give studs the library's logo. Default 0.
  uint32_t stud_logos;
  /// Not 0 to give each mesh its edge lines, as MK_LINES submeshes. Default 0.
  uint32_t edge_lines;
  /// Not 0 to use !TEXMAP images, in place of their fallback geometry. Default 1.
  uint32_t textures;
  /// Not 0 to give MK_UV2 the plastic's thickness, in LDraw units, and ambient occlusion. Each
  /// part shades itself, or the whole model does if it is optimised. Default 0.
  uint32_t bake;
  /// How the model is made ready for a game. Default null: each part is a node, with all its
  /// triangles.
  const struct mk_optimize_desc *optimize;
} mk_ldraw_desc;

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
int32_t mk_ldraw_desc_init(struct mk_ldraw_desc *desc, size_t size);

/// Loads an .ldr, .mpd, .dat or Studio .io file, or a pack, into `scene`. What it places is looked
/// for in the file itself, in its folder, and then in `library`. A null library is the few built-in bricks.
int32_t mk_ldraw_load_file(struct mk_scene *scene,
                           const struct mk_ldraw_library *library,
                           const char *path,
                           const struct mk_ldraw_desc *desc,
                           struct mk_error *error);

/// Loads a model from memory into `scene`. `name` stands for it in messages. What it places is
/// looked for in its own blocks, and then in `library`. A null library is the few built-in bricks.
int32_t mk_ldraw_load_bytes(struct mk_scene *scene,
                            const struct mk_ldraw_library *library,
                            const char *name,
                            const uint8_t *bytes,
                            size_t length,
                            const struct mk_ldraw_desc *desc,
                            struct mk_error *error);

/// As mk_ldraw_load_file, and then hands `write` a pack: a zip of the model with just the parts,
/// images and colours that the load used. A pack loads with no library.
int32_t mk_ldraw_pack_file(struct mk_scene *scene,
                           const struct mk_ldraw_library *library,
                           const char *path,
                           const struct mk_ldraw_desc *desc,
                           mk_write_fn write,
                           void *user,
                           struct mk_error *error);

/// Loads a small built-in model into `scene`.
int32_t mk_ldraw_load_sample(struct mk_scene *scene,
                             const struct mk_ldraw_desc *desc,
                             struct mk_error *error);

/// A part of a library. Its texts last as long as the library does.
typedef struct mk_ldraw_part {
  /// What a model calls it: "3001.dat".
  const char *name;
  /// "Brick 2 x 4".
  const char *title;
  /// "Brick".
  const char *category;
} mk_ldraw_part;

/// Reads the title of each part, with the threads and the progress callback of `options`, unless
/// that has been done. The calls that need the titles read them too, with the default options.
/// A library with a reader must have a "parts.lst", in which each line begins with a part's name.
int32_t mk_ldraw_library_read_catalog(const struct mk_ldraw_library *library,
                                      const struct mk_options *options,
                                      struct mk_error *error);

/// Finds the parts that have each word of `query` in their number, title, category or keywords.
/// An empty query finds them all. `category` keeps to one, unless it is null or empty.
/// `parts` gets the indices of the best, up to `capacity`, and `count` how many there are in all.
int32_t mk_ldraw_library_search(const struct mk_ldraw_library *library,
                                const char *query,
                                const char *category,
                                uint32_t *parts,
                                size_t capacity,
                                size_t *count,
                                struct mk_error *error);

/// Describes the part at an index that a search gave. `size` is `sizeof *part`.
int32_t mk_ldraw_library_get_part(const struct mk_ldraw_library *library,
                                  uint32_t index,
                                  struct mk_ldraw_part *part,
                                  size_t size,
                                  struct mk_error *error);

/// Lists the categories from A to Z. They last as long as the library does. `count` is set even if
/// `capacity` is too small.
int32_t mk_ldraw_library_get_categories(const struct mk_ldraw_library *library,
                                        const char **categories,
                                        size_t capacity,
                                        size_t *count,
                                        struct mk_error *error);

/// Lists the codes of the colours that a part can be given, in order. `count` is set even if
/// `capacity` is too small.
int32_t mk_ldraw_library_get_colors(const struct mk_ldraw_library *library,
                                    uint32_t *codes,
                                    size_t capacity,
                                    size_t *count,
                                    struct mk_error *error);

/// Describes a colour. Its name lasts as long as the library does. `size` is `sizeof *material`.
int32_t mk_ldraw_library_get_material(const struct mk_ldraw_library *library,
                                      uint32_t code,
                                      struct mk_material *material,
                                      size_t size,
                                      struct mk_error *error);

/* The brick builder ----------------------------------------------------------------------------- */

/// In place of an item, where there is none.
#define MK_NO_ITEM 0

/// One file of the model and its submodels.
#define MK_LDRAW_MPD 0

/// One list of parts: each placed submodel is replaced by what it holds.
#define MK_LDRAW_LDR 1

/// An LDraw model that can be edited. An item is one placed part or submodel, and its number holds
/// through edits, undo and redo. Calls act on the submodel that is open, and poses are in its frame.
///
/// An edit that fails changes nothing. The texts that its calls give out last until it opens
/// another file or is destroyed.
typedef struct mk_builder mk_builder;

/// The state of a builder.
typedef struct mk_builder_info {
  /// Names the model as it stands. An edit gives a new one, and undoing it gives the old one back.
  uint64_t revision;
  /// Of the open submodel.
  uint32_t item_count;
  /// Of the open submodel. At least 1.
  uint32_t step_count;
  /// The items that mk_builder_take_changed has to give.
  uint32_t changed_count;
  /// Of the last file that was opened.
  uint32_t warning_count;
  /// 1 or 0.
  uint32_t can_undo;
  /// 1 or 0.
  uint32_t can_redo;
  /// 1 or 0: see mk_builder_set_strict.
  uint32_t is_strict;
  /// 0.
  uint32_t reserved;
} mk_builder_info;

/// A placed part or submodel.
typedef struct mk_builder_item {
  /// What it places: "3001.dat".
  const char *name;
  /// Its number, or MK_NO_ITEM.
  uint32_t id;
  /// LDraw's code for its colour.
  uint32_t color;
  /// The building step, from 0, in which it is added.
  uint32_t step;
  /// 1 if it places a submodel.
  uint32_t is_submodel;
  /// It may mirror, stretch or shear.
  struct mk_transform pose;
} mk_builder_item;

/// Makes a builder with an empty model. It shares `library`, which may then be destroyed, though a
/// reader's callback must outlast both. A null library is the few built-in bricks. `desc` gives the
/// scale of all poses, and how scenes are loaded. `*builder` is set only on success.
int32_t mk_builder_create(const struct mk_ldraw_library *library,
                          const struct mk_ldraw_desc *desc,
                          struct mk_builder **builder,
                          struct mk_error *error);

/// Frees a builder. Null is allowed. Scenes loaded from it stay good.
void mk_builder_destroy(struct mk_builder *builder);

/// Changes a builder's options. A new space holds for what is already placed, too.
int32_t mk_builder_set_options(struct mk_builder *builder,
                               const struct mk_options *options,
                               struct mk_error *error);

/// Replaces the model with an .ldr, .mpd or Studio .io file, and forgets the edits that could be
/// undone. Parts that run into each other stay where they are.
int32_t mk_builder_open_file(struct mk_builder *builder, const char *path, struct mk_error *error);

/// As mk_builder_open_file, from memory. `name` stands for the model in messages.
int32_t mk_builder_open_bytes(struct mk_builder *builder,
                              const char *name,
                              const uint8_t *bytes,
                              size_t length,
                              struct mk_error *error);

/// Saves the model as .ldr or .mpd, by the ending of `path`. A failure leaves an earlier file whole.
/// The built-in bricks that it uses are appended as blocks, which mk_builder_save leaves out.
int32_t mk_builder_save_file(const struct mk_builder *builder,
                             const char *path,
                             struct mk_error *error);

/// Hands `write` the model as a file. `format` is MK_LDRAW_MPD or MK_LDRAW_LDR.
int32_t mk_builder_save(const struct mk_builder *builder,
                        uint32_t format,
                        mk_write_fn write,
                        void *user,
                        struct mk_error *error);

/// Gives the state of a builder. `size` is `sizeof *info`.
int32_t mk_builder_get_info(const struct mk_builder *builder,
                            struct mk_builder_info *info,
                            size_t size);

/// Gives one warning of the last file that was opened.
int32_t mk_builder_get_warning(const struct mk_builder *builder,
                               uint32_t index,
                               const char **text,
                               struct mk_error *error);

/// Lists the names of the model and, after it, of its submodels. `count` is set even if `capacity`
/// is too small.
int32_t mk_builder_get_submodels(const struct mk_builder *builder,
                                 const char **names,
                                 size_t capacity,
                                 size_t *count,
                                 struct mk_error *error);

/// Gives the name of the submodel that is open.
int32_t mk_builder_get_current(const struct mk_builder *builder,
                               const char **name,
                               struct mk_error *error);

/// Lists the items in the file's order. `count` is set even if `capacity` is too small.
int32_t mk_builder_get_items(const struct mk_builder *builder,
                             uint32_t *items,
                             size_t capacity,
                             size_t *count,
                             struct mk_error *error);

/// Describes an item. If the open submodel has no such item, `item->id` is MK_NO_ITEM and its name
/// is empty. `size` is `sizeof *item`.
int32_t mk_builder_get_item(const struct mk_builder *builder,
                            uint32_t id,
                            struct mk_builder_item *item,
                            size_t size,
                            struct mk_error *error);

/// Lists, each once, the items that have been added, altered or removed since the last call.
/// Opening a file or entering a submodel changes them all. If `capacity` is too small, `count` is
/// set and they are kept.
int32_t mk_builder_take_changed(struct mk_builder *builder,
                                uint32_t *items,
                                size_t capacity,
                                size_t *count,
                                struct mk_error *error);

/// Loads one part or submodel, at the origin and in `color`, into `scene`: what to draw at the pose
/// of an item. Give the scene the builder's space.
int32_t mk_builder_load_part(const struct mk_builder *builder,
                             const char *name,
                             uint32_t color,
                             struct mk_scene *scene,
                             struct mk_error *error);

/// Loads the whole model into `scene`, as if it were saved and loaded.
int32_t mk_builder_load_model(const struct mk_builder *builder,
                              struct mk_scene *scene,
                              struct mk_error *error);

/// In place of a step: the last that the open submodel has.
#define MK_LAST_STEP 0xFFFFFFFFu

/// A strict builder, which each is at first, refuses to add a part that cannot be found, and gives
/// MK_ERROR_COLLISION for a pose that runs into another item. With 0, it reads no parts to edit.
int32_t mk_builder_set_strict(struct mk_builder *builder,
                              uint32_t is_strict,
                              struct mk_error *error);

/// Places the part or submodel `name`, at the end of `step` or of MK_LAST_STEP. A step past the last
/// is made. `color` is LDraw's code. `item`, which may be null, gets the number of the new item.
int32_t mk_builder_add(struct mk_builder *builder,
                       const char *name,
                       uint32_t color,
                       const struct mk_transform *pose,
                       uint32_t step,
                       uint32_t *item,
                       struct mk_error *error);

/// Moves and turns an item.
int32_t mk_builder_set_pose(struct mk_builder *builder,
                            uint32_t item,
                            const struct mk_transform *pose,
                            struct mk_error *error);

/// Gives an item another colour, by LDraw's code.
int32_t mk_builder_set_color(struct mk_builder *builder,
                             uint32_t item,
                             uint32_t color,
                             struct mk_error *error);

/// Moves an item to another building step, or to MK_LAST_STEP.
int32_t mk_builder_set_step(struct mk_builder *builder,
                            uint32_t item,
                            uint32_t step,
                            struct mk_error *error);

/// Takes an item out of the model.
int32_t mk_builder_remove(struct mk_builder *builder, uint32_t item, struct mk_error *error);

/// Adds a comment at the end of `step` or of MK_LAST_STEP. Whatever it holds, it stays a comment.
int32_t mk_builder_add_comment(struct mk_builder *builder,
                               const char *comment,
                               uint32_t step,
                               struct mk_error *error);

/// Inserts an empty building step, which gets the number `step`.
int32_t mk_builder_insert_step(struct mk_builder *builder, uint32_t step, struct mk_error *error);

/// Joins a building step to the one before, or the first to the second. No item is removed.
int32_t mk_builder_remove_step(struct mk_builder *builder, uint32_t step, struct mk_error *error);

/// Adds an empty submodel, which can then be entered and placed.
int32_t mk_builder_add_submodel(struct mk_builder *builder,
                                const char *name,
                                struct mk_error *error);

/// Moves `items` into the new submodel `name`, and places that so that they stay where they are.
/// `item`, which may be null, gets the number of that placement.
int32_t mk_builder_group(struct mk_builder *builder,
                         const uint32_t *items,
                         size_t count,
                         const char *name,
                         uint32_t *item,
                         struct mk_error *error);

/// Opens a submodel for editing. An empty name opens the main model.
int32_t mk_builder_enter(struct mk_builder *builder, const char *name, struct mk_error *error);

/// Makes the edits up to mk_builder_end_undo_group one for undo and redo. Such groups nest.
int32_t mk_builder_begin_undo_group(struct mk_builder *builder, struct mk_error *error);

/// Ends the group that was begun last.
int32_t mk_builder_end_undo_group(struct mk_builder *builder, struct mk_error *error);

/// Takes back the last edit, and opens the submodel that it was made in. `done`, which may be null,
/// gets 1, or 0 if there was none.
int32_t mk_builder_undo(struct mk_builder *builder, uint32_t *done, struct mk_error *error);

/// Makes the last edit that was undone again. Otherwise as mk_builder_undo.
int32_t mk_builder_redo(struct mk_builder *builder, uint32_t *done, struct mk_error *error);

/// Forgets the edits that could be undone or redone.
int32_t mk_builder_clear_history(struct mk_builder *builder, struct mk_error *error);

/// Where a ray first meets an item.
typedef struct mk_builder_hit {
  /// MK_NO_ITEM for a miss, and then all is 0.
  uint32_t item;
  struct mk_vec3 point;
  /// Of length 1, and facing the ray.
  struct mk_vec3 normal;
  /// From the ray's origin, in metres.
  float distance;
} mk_builder_hit;

/// A pose in which a held part has room.
typedef struct mk_builder_fit {
  /// 0 if there is none, and then `pose` is the one that was given.
  uint32_t found;
  /// The studs that join it to the model.
  uint32_t studs;
  struct mk_transform pose;
} mk_builder_fit;

/// An item that another is joined to. It never grows.
typedef struct mk_builder_connection {
  uint32_t item;
  /// The studs of either that are in the other.
  uint32_t studs;
} mk_builder_connection;

/// Finds the first item that a ray meets, other than `ignore`, which may be MK_NO_ITEM.
/// `size` is `sizeof *hit`.
int32_t mk_builder_pick(struct mk_builder *builder,
                        const struct mk_ray *ray,
                        uint32_t ignore,
                        struct mk_builder_hit *hit,
                        size_t size,
                        struct mk_error *error);

/// Finds the pose nearest to `pose`, and within `reach` metres of it, in which `name` joins a stud
/// and runs into nothing. `ignore` is the item that is being moved, or MK_NO_ITEM.
/// `size` is `sizeof *fit`.
int32_t mk_builder_snap(struct mk_builder *builder,
                        const char *name,
                        const struct mk_transform *pose,
                        float reach,
                        uint32_t ignore,
                        struct mk_builder_fit *fit,
                        size_t size,
                        struct mk_error *error);

/// For a mouse: rests `name`, turned as `pose` is, on what a ray meets, and snaps it from there. If
/// it only rests, `fit->studs` is 0. Otherwise as mk_builder_snap.
int32_t mk_builder_snap_to_ray(struct mk_builder *builder,
                               const char *name,
                               const struct mk_ray *ray,
                               const struct mk_transform *pose,
                               uint32_t ignore,
                               struct mk_builder_fit *fit,
                               size_t size,
                               struct mk_error *error);

/// Gives an item other than `ignore` that `name` would run into at `pose`, or MK_NO_ITEM.
int32_t mk_builder_find_collision(struct mk_builder *builder,
                                  const char *name,
                                  const struct mk_transform *pose,
                                  uint32_t ignore,
                                  uint32_t *item,
                                  struct mk_error *error);

/// Lists the items that studs join to `item`, by their numbers. `count` is set even if `capacity` is
/// too small.
int32_t mk_builder_get_connections(struct mk_builder *builder,
                                   uint32_t item,
                                   struct mk_builder_connection *connections,
                                   size_t capacity,
                                   size_t *count,
                                   struct mk_error *error);

/// What a node of an LDraw model must remember to become a line again.
typedef struct mk_node_origin {
  /// LDraw's code for the node's colour, with an inherited one filled in.
  uint32_t color;
  /// Its step as a builder counts them. The node's own count leaves out the empty ones.
  uint32_t step;
  /// The length of an LDraw unit in the scene's space. 0 if the scene is not LDraw's, or is
  /// optimised.
  float unit;
  /// The mirror, shear or rounding that the node could not hold. The line places its file as this
  /// does, followed by the node and all its parents.
  struct mk_transform rest;
} mk_node_origin;

/// One object of a hierarchy. It never grows.
typedef struct mk_builder_node {
  /// The part or the submodel.
  const char *name;
  /// The index of an earlier node that is a group, or MK_NONE.
  int32_t parent;
  /// Not 0 for a submodel that consists of its children. With 0 it is placed as it is.
  uint32_t is_group;
  /// The LDraw colour that it shows. 16 is that of its parent.
  uint32_t color;
  /// The building step of its parent that adds it, from 0.
  uint32_t step;
  /// The item that it stands for, if it has no parent and that is known. Otherwise MK_NO_ITEM.
  uint32_t item;
  /// Must be 0.
  uint32_t reserved;
  /// In the frame of the top, and not in its parent's.
  struct mk_transform pose;
} mk_builder_node;

/// Describes the origin of one node. `size` is `sizeof *origin`.
int32_t mk_scene_get_origin(const struct mk_scene *scene,
                            uint32_t node,
                            struct mk_node_origin *origin,
                            size_t size,
                            struct mk_error *error);

/// Makes the open submodel equal to a hierarchy, as one edit that changes as few lines as it can.
/// Parts may collide or be missing. `unit` is the length of an LDraw unit in the poses. `items` gets
/// `count` numbers: the item of each node that has no parent, and MK_NO_ITEM for the others.
int32_t mk_builder_arrange(struct mk_builder *builder,
                           const struct mk_builder_node *nodes,
                           size_t count,
                           float unit,
                           uint32_t *items,
                           struct mk_error *error);

/* Editing any mesh ------------------------------------------------------------------------------ */

/// Which vertices to weld.
typedef struct mk_weld_desc {
  uint32_t size;
  /// Positions this near become one, in metres. None moves further. Default 0.00001.
  float distance;
  /// Normals this near become their mean, in degrees from 0 to 180. Default 1.
  float crease_angle;
  /// If not 0, vertices that differ in colour or UVs stay apart. If 0, the first one's are kept.
  /// Default 1.
  uint32_t keep_seams;
} mk_weld_desc;

/// How far to simplify. It stops at the count of triangles or at `max_error`, whichever comes first.
typedef struct mk_simplify_desc {
  uint32_t size;
  /// The share of the triangles to keep, from 0 to 1. Default 0.5.
  float share;
  /// If above 0, the most triangles to keep, in place of `share`. Default 0.
  int32_t triangles;
  /// If above 0, the greatest error, in metres. Default 0.
  float max_error;
  /// If not 0, open edges stay as they are, so that the mesh still meets its neighbours. Default 0.
  uint32_t lock_borders;
} mk_simplify_desc;

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
int32_t mk_weld_desc_init(struct mk_weld_desc *desc, size_t size);

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
int32_t mk_simplify_desc_init(struct mk_simplify_desc *desc, size_t size);

/// Joins the vertices of each submesh that are at one place and look alike. Unused vertices go, and
/// so do triangles and lines with two corners at one place.
int32_t mk_mesh_weld(struct mk_mesh *mesh, const struct mk_weld_desc *desc, struct mk_error *error);

/// Removes the triangles that matter least. None flips, and no submesh is emptied. `deviation`, unless
/// it is null, gets the error in metres: no vertex of the source is further than that from the
/// result, and no border or seam has moved further. A loose piece that small may vanish.
int32_t mk_mesh_simplify(struct mk_mesh *mesh,
                         const struct mk_simplify_desc *desc,
                         float *deviation,
                         struct mk_error *error);

/// The lightmap that a mesh is unwrapped for.
typedef struct mk_unwrap_desc {
  uint32_t size;
  /// Texels along each side. From 16 to 16384. Default 1024.
  int32_t resolution;
  /// The least gap between two charts, in texels along U or V. Half of it is left at the edge.
  /// From 0 to 64. Default 2, with which bilinear filtering never mixes two charts.
  float padding;
  /// An edge is a seam if the normals on its two sides differ by more degrees than this.
  /// From 0 to 180. Default 40.
  float hard_angle;
  /// Above 0, a mesh gets the least resolution that holds so many texels to a metre, if that
  /// is no more than `resolution`. Default 0.
  float texels_per_meter;
} mk_unwrap_desc;

/// How a mesh lies in its lightmap. It is all zeros if no triangle has an area.
typedef struct mk_atlas {
  /// The connected pieces.
  uint32_t chart_count;
  /// The share of the lightmap that triangles cover, from 0 to 1.
  float fill;
  /// Texels to a metre, at `resolution`.
  float texels_per_meter;
  /// The texels a side at which the padding holds. It is more than was asked for, with a warning,
  /// if that had no room for so many charts.
  uint32_t resolution;
} mk_atlas;

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
int32_t mk_unwrap_desc_init(struct mk_unwrap_desc *desc, size_t size);

/// Gives `mesh` lightmap UVs in MK_UV1: within 0..1, with no overlaps, padded, and of even density.
/// Vertices are split along the seams. Triangles keep their order and their submeshes.
/// `atlas` may be null. Otherwise `size` is `sizeof *atlas`.
int32_t mk_mesh_unwrap(struct mk_mesh *mesh,
                       const struct mk_unwrap_desc *desc,
                       struct mk_atlas *atlas,
                       size_t size,
                       struct mk_error *error);

/// As mk_mesh_unwrap, for each mesh of `scene`, in a square of its own. `atlas` gets the charts of
/// all, their mean fill, and the least density and the greatest resolution among them.
int32_t mk_scene_unwrap(struct mk_scene *scene,
                        const struct mk_unwrap_desc *desc,
                        struct mk_atlas *atlas,
                        size_t size,
                        struct mk_error *error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MESHKILN_H */
