/* Arrays of cells: block types, neighbours and regions. */
#include "tests.h"

static mk_voxel_grid row_of(const uint16_t *cells, int32_t count) {
    mk_voxel_grid grid;
    mk_voxel_grid_init(&grid, sizeof grid);
    grid.cells = cells;
    grid.bytes_per_cell = sizeof *cells;
    grid.cells_bytes = (size_t)count * sizeof *cells;
    grid.size_x = count;
    grid.size_y = grid.size_z = 1;
    return grid;
}

static mk_voxel_desc defaults(void) {
    mk_voxel_desc desc;
    mk_voxel_desc_init(&desc, sizeof desc);
    return desc;
}

void block_types_cross_the_boundary(mk_mesh *mesh) {
    static const uint16_t cells[] = {2, 0, 1};
    const mk_block_type blocks[] = {
        {MK_BLOCK_CUTOUT, {0}, {10, 11, 12, 13, 14, 15}},
        {MK_BLOCK_TRANSPARENT, {[12] = 1, 2, 3, 4}, {20, 21, 22, 23, 24, 25}},
    };
    mk_error error;
    mk_voxel_grid grid = row_of(cells, 3);
    mk_voxel_desc desc = defaults();
    desc.blocks = blocks;
    desc.block_count = 2;
    OK(mk_voxel_build(mesh, &grid, &desc, &error));
    CHECK(info_of(mesh).submesh_count == 2 && info_of(mesh).vertex_count == 48);
    for (uint32_t i = 0; i < 2; i++) {
        mk_submesh part;
        OK(mk_mesh_get_submesh(mesh, i, &part, sizeof part, &error));
        CHECK(part.material == blocks[i].kind && part.first_vertex == i * 24);
    }

    float normals[48][3], shading[48][2];
    uint8_t colors[48][4];
    mk_stream streams[] = {
        {MK_NORMAL, MK_FLOAT32X3, normals, sizeof normals, 0},
        {MK_UV2, MK_FLOAT32X2, shading, sizeof shading, 0},
        {MK_COLOR, MK_UNORM8X4, colors, sizeof colors, 0},
    };
    OK(mk_mesh_write(mesh, streams, 3, &error));
    for (int i = 0; i < 48; i++) {
        int axis = normals[i][0] != 0 ? 0 : normals[i][1] != 0 ? 1 : 2;
        int face = axis * 2 + (normals[i][axis] > 0);
        CHECK(shading[i][0] == (float)blocks[i / 24].tiles[face]);
        CHECK(memcmp(colors[i], &blocks[i / 24].colors[face * 4], 4) == 0);
    }
}

void neighbors_and_regions_hide_faces(mk_mesh *mesh) {
    static const uint16_t cells[] = {1, 1, 1}, first[] = {1, 0, 0};
    const void *around[3][3][3] = {{{NULL}}};
    mk_error error;
    mk_voxel_grid grid = row_of(cells, 3);
    mk_voxel_desc desc = defaults();
    grid.neighbors = &around[0][0][0];
    OK(mk_voxel_build(mesh, &grid, &desc, &error));
    CHECK(info_of(mesh).vertex_count == 14 * 4);

    around[1][1][0] = first; /* its last cell is empty */
    around[1][1][2] = first;
    around[2][1][1] = cells;
    OK(mk_voxel_build(mesh, &grid, &desc, &error));
    CHECK(info_of(mesh).vertex_count == 10 * 4);

    grid.region_min[0] = 1;
    OK(mk_voxel_build(mesh, &grid, &desc, &error));
    CHECK(info_of(mesh).vertex_count == 6 * 4 && info_of(mesh).bounds.max.x == 1.5f);
    grid.region_size[0] = 1;
    desc.first_cell[0] = 8;
    OK(mk_voxel_build(mesh, &grid, &desc, &error));
    CHECK(info_of(mesh).vertex_count == 3 * 4 && info_of(mesh).bounds.max.x == 8.5f);
    grid.region_size[0] = 0;
    OK(mk_voxel_build(mesh, &grid, &desc, &error));
    CHECK(info_of(mesh).vertex_count == 0);
}

#define REFUSES(change, words)                                                               \
    do {                                                                                     \
        mk_voxel_grid grid = row_of(cells, 2);                                               \
        mk_voxel_desc desc = defaults();                                                     \
        (void)(change);                                                                      \
        FAILS(mk_voxel_build(mesh, &grid, &desc, &error), MK_ERROR_INVALID_ARGUMENT, words); \
    } while (0)

void bad_voxel_arguments_are_named(mk_mesh *mesh) {
    static const uint16_t cells[] = {1, 1, 1};
    const void *odd[27] = {(const char *)cells + 1};
    const mk_block_type unknown = {3, {0}, {0}};
    mk_error error;
    REFUSES(grid.size = 0, "mk_voxel_grid");
    REFUSES(grid.reserved = 1, "reserved");
    REFUSES(grid.neighbors = odd, "neighbors is not aligned");
    REFUSES(grid.region_min[1] = -1, "region_min is -1");
    REFUSES(grid.region_size[2] = -2, "region_size is -2");
    REFUSES(grid.region_min[0] = 3, "region");
    REFUSES(grid.region_size[0] = 3, "region");
    REFUSES(desc.block_count = 1, "blocks is null");
    REFUSES((desc.blocks = &unknown, desc.block_count = 1), "blocks[0].kind is 3");
    REFUSES((desc.atlas[0] = desc.atlas[1] = 1, desc.greedy = 1), "greedy");
    REFUSES(desc.atlas[0] = desc.atlas[1] = -1, "atlas is -1 x -1");
    REFUSES(desc.lod = -1, "lod is -1");
    REFUSES(desc.lod = 6, "lod is 6");

    mk_voxel_grid grid = row_of(cells, 2);
    mk_voxel_desc desc = defaults();
    FAILS(mk_voxel_build(mesh, NULL, &desc, &error), MK_ERROR_INVALID_ARGUMENT, "mk_voxel_grid is null");
    FAILS(mk_voxel_build(mesh, &grid, NULL, &error), MK_ERROR_INVALID_ARGUMENT, "mk_voxel_desc is null");
    CHECK(mk_voxel_grid_init(NULL, sizeof grid) == MK_ERROR_INVALID_ARGUMENT);
    CHECK(info_of(mesh).vertex_count == TERRAIN_VERTICES);
}
