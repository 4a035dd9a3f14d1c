/* Reading the caller's own mesh. */
#include <math.h>

#include "tests.h"

void a_mesh_is_read_from_any_layout(mk_mesh *mesh) {
    /* A vertex of 29 bytes, from an odd address: a colour, a position and a gap. */
    enum { STRIDE = 29 };
    const float corners[3][7] = {{1, 0.5f, -3, 9, 0, 0, 0}, {0, 0, 0, 1, 0, 2, 5}, {0, 0, 0, 1, -1, 0, 0}};
    const uint16_t order[3] = {2, 0, 1};
    uint8_t bytes[1 + 3 * STRIDE + 1 + sizeof order];
    for (size_t i = 0; i < 3; i++) memcpy(bytes + 1 + i * STRIDE, corners[i], sizeof corners[i]);
    memcpy(bytes + sizeof bytes - sizeof order, order, sizeof order);
    const mk_stream in[] = {
        {MK_POSITION, MK_FLOAT32X3, bytes + 17, 3 * STRIDE - 16, STRIDE},
        {MK_UV1, MK_FLOAT32X2, bytes + 17, 3 * STRIDE - 16, STRIDE},
        {MK_COLOR, MK_FLOAT32X4, bytes + 1, 3 * STRIDE, STRIDE},
        {MK_INDEX, MK_UINT16, bytes + sizeof bytes - sizeof order, sizeof order, 0},
    };
    mk_error error;
    OK(mk_mesh_read(mesh, in, 4, 3, 3, &error));
    mk_mesh_info info = info_of(mesh);
    CHECK(info.attributes == (1 << MK_POSITION | 1 << MK_UV1 | 1 << MK_COLOR) && info.submesh_count == 1);
    CHECK(info.bounds.min.x == -1 && info.bounds.max.y == 2 && info.bounds.max.z == 5);

    float uvs[3][2];
    uint8_t colors[3][4];
    uint32_t indices[3];
    const mk_stream out[] = {
        {MK_UV1, MK_FLOAT32X2, uvs, sizeof uvs, 0},
        {MK_COLOR, MK_UNORM8X4, colors, sizeof colors, 0},
        {MK_INDEX, MK_UINT32, indices, sizeof indices, 0},
    };
    OK(mk_mesh_write(mesh, out, 3, &error));
    CHECK(uvs[1][1] == 2 && uvs[2][0] == -1 && indices[0] == 2 && indices[1] == 0 && indices[2] == 1);
    CHECK(memcmp(colors[0], "\xFF\x80\x00\xFF", 4) == 0);

    OK(mk_mesh_read(mesh, NULL, 0, 0, 0, &error));
    CHECK(info_of(mesh).vertex_count == 0 && info_of(mesh).submesh_count == 0);
}

void a_bad_mesh_is_named_and_the_last_one_stays(mk_mesh *mesh) {
    const int32_t invalid = MK_ERROR_INVALID_ARGUMENT;
    float positions[3][3] = {{0}}, uvs[3][2] = {{0}};
    uint32_t indices[6] = {0, 1, 2, 0, 3, 1};
    mk_stream streams[] = {
        {MK_POSITION, MK_FLOAT32X3, positions, sizeof positions, 0},
        {MK_INDEX, MK_UINT32, indices, sizeof indices, 0},
        {MK_UV0, MK_FLOAT32X2, uvs, sizeof uvs, 0},
    };
    mk_error error;
    FAILS(mk_mesh_read(NULL, streams, 2, 3, 3, &error), invalid, "mesh is null");
    FAILS(mk_mesh_read(mesh, NULL, 2, 3, 3, &error), invalid, "streams is null");
    FAILS(mk_mesh_read(mesh, streams, (size_t)-1, 3, 3, &error), invalid, "read: stream_count is -1");
    FAILS(mk_mesh_read(mesh, streams + 1, 2, 3, 3, &error), invalid, "no Position stream");
    FAILS(mk_mesh_read(mesh, streams, 1, 3, 3, &error), invalid, "no Index stream");
    FAILS(mk_mesh_read(mesh, streams, 2, 3, 4, &error), invalid, "multiple of 3");
    FAILS(mk_mesh_read(mesh, streams, 2, 3, 6, &error), invalid, "index 4 is 3, and there are 3 vertices");
    FAILS(mk_mesh_read(mesh, streams, 2, 4, 3, &error), MK_ERROR_BUFFER_TOO_SMALL, "read: the Position stream's size");
    FAILS(mk_mesh_read(mesh, streams, 2, UINT32_MAX, 3, &error), MK_ERROR_TOO_LARGE, "4294967295 vertices");
    uvs[2][1] = NAN;
    FAILS(mk_mesh_read(mesh, streams, 3, 3, 3, &error), invalid, "Uv0 of vertex 2 is [0.0, NaN]");
    positions[1][0] = 1e20f;
    FAILS(mk_mesh_read(mesh, streams, 2, 3, 3, &error), invalid, "Position of vertex 1");
    streams[0].format = MK_FLOAT32X2;
    FAILS(mk_mesh_read(mesh, streams, 2, 3, 3, &error), invalid, "read: Position cannot be");
    streams[0].format = 77;
    FAILS(mk_mesh_read(mesh, streams, 2, 3, 3, &error), invalid, "read: a stream's format is 77");
    CHECK(info_of(mesh).vertex_count == TERRAIN_VERTICES);
}
