/* Builds a mesh with each generator, and writes it in an engine's own vertex layout. */
#include <meshkiln.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    float position[3];
    float normal[3];
    uint8_t color[4];
    float uv[2];
} vertex;

static mk_error error;

static void must(int32_t status) {
    if (status == MK_OK) return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

/* An engine would map its GPU buffers here, in place of malloc. */
static void upload(const char *name, const mk_mesh *mesh) {
    mk_mesh_info info;
    mk_mesh_get_info(mesh, &info, sizeof info);
    size_t vertex_bytes = info.vertex_count * sizeof(vertex);
    size_t index_bytes = info.index_count * sizeof(uint32_t);
    vertex *vertices = malloc(vertex_bytes);
    uint32_t *indices = malloc(index_bytes);

    mk_stream streams[] = {
        {MK_POSITION, MK_FLOAT32X3, vertices->position, vertex_bytes, sizeof(vertex)},
        {MK_NORMAL, MK_FLOAT32X3, vertices->normal, vertex_bytes - offsetof(vertex, normal), sizeof(vertex)},
        {MK_COLOR, MK_UNORM8X4, vertices->color, vertex_bytes - offsetof(vertex, color), sizeof(vertex)},
        {MK_UV0, MK_FLOAT32X2, vertices->uv, vertex_bytes - offsetof(vertex, uv), sizeof(vertex)},
        {MK_INDEX, MK_UINT32, indices, index_bytes, sizeof(uint32_t)},
    };
    must(mk_mesh_write(mesh, streams, sizeof streams / sizeof *streams, &error));

    const float *last = vertices[indices[info.index_count - 1]].position;
    printf("%-8s %6u triangles, the last at (%g, %g, %g)\n", name, (unsigned)info.index_count / 3, last[0], last[1], last[2]);
    free(indices);
    free(vertices);
}

int main(void) {
    mk_mesh *land = mk_mesh_create();
    mk_mesh *mesh = mk_mesh_create();

    mk_terrain_desc terrain;
    mk_terrain_desc_init(&terrain, sizeof terrain);
    terrain.seed = 7;
    terrain.octaves = 4;
    must(mk_terrain_build(land, &terrain, &error));
    upload("terrain", land);

    /* The pipe's ports stand 0.3 m above the ground, and the rest of it lies there. */
    const mk_vec3 ends[] = {{4, 0, 6}, {20, 0, 15}};
    mk_hit ground[2];
    must(mk_terrain_sample(land, NULL, ends, ground, 2, &error));

    mk_pipe_desc pipe;
    mk_pipe_desc_init(&pipe, sizeof pipe);
    pipe.start = ground[0].point;
    pipe.end = ground[1].point;
    pipe.start.y += 0.3f;
    pipe.end.y += 0.3f;
    pipe.caps = 1;
    pipe.routed = 1;

    const mk_obstacle tank = {.shape = MK_OBSTACLE_SPHERE, .center = {12, pipe.start.y, 10.5f}, .radius = 2};
    mk_pipe_site site;
    mk_pipe_site_init(&site, sizeof site);
    site.terrain = land;
    site.obstacles = &tank;
    site.obstacle_count = 1;
    must(mk_pipe_build(mesh, &pipe, 1, &site, &error));
    upload("pipe", mesh);

    float length;
    must(mk_pipe_get_length(mesh, 0, &length, &error));
    printf("         %.1f m long, round the tank\n", length);

    mk_surface_desc water;
    mk_surface_desc_init(&water, sizeof water);
    water.formula = "0.05 sin(20x - t) cos(10z)";
    for (int frame = 0; frame < 3; frame++) {
        water.time = (float)frame / 60;
        must(mk_surface_build(mesh, &water, &error));
        upload("water", mesh);
    }

    static const uint8_t steps[2][1][3] = {{{1, 1, 1}}, {{2, 2, 0}}}; /* [y][z][x] */
    mk_voxel_grid grid;
    mk_voxel_grid_init(&grid, sizeof grid);
    mk_voxel_desc voxels;
    mk_voxel_desc_init(&voxels, sizeof voxels);
    grid.cells = steps;
    grid.cells_bytes = sizeof steps;
    grid.size_x = 3;
    grid.size_y = 2;
    grid.size_z = 1;
    must(mk_voxel_build(mesh, &grid, &voxels, &error));
    upload("voxels", mesh);

    mk_scene *scene = mk_scene_create();
    mk_ldraw_desc bricks;
    mk_ldraw_desc_init(&bricks, sizeof bricks);
    must(mk_ldraw_load_sample(scene, &bricks, &error));
    must(mk_scene_flatten(scene, mesh, &error));
    upload("bricks", mesh);

    mk_scene_destroy(scene);
    mk_mesh_destroy(mesh);
    mk_mesh_destroy(land);
    return 0;
}
