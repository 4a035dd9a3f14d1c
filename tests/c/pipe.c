/* Pipes, through the C ABI. */
#include <math.h>

#include "tests.h"

static const int32_t invalid = MK_ERROR_INVALID_ARGUMENT;

static double distance(mk_vec3 from, double x, double y, double z) {
    return sqrt((from.x - x) * (from.x - x) + (from.y - y) * (from.y - y) + (from.z - z) * (from.z - z));
}

/* Along X from 0, at `z`. */
static mk_pipe_desc straight(float length, float z) {
    mk_pipe_desc desc;
    mk_pipe_desc_init(&desc, sizeof desc);
    desc.start = (mk_vec3){0, 0, z};
    desc.end = (mk_vec3){length, 0, z};
    return desc;
}

static float length_of(const mk_mesh *mesh, uint32_t pipe) {
    mk_error error;
    float length;
    OK(mk_pipe_get_length(mesh, pipe, &length, &error));
    return length;
}

void many_pipes_make_one_mesh(mk_mesh *mesh) {
    mk_error error;
    mk_pipe_desc descs[] = {straight(4, 0), straight(6, 1), straight(9, 2)};
    descs[1].sides = 5;
    OK(mk_pipe_build(mesh, descs, 3, NULL, &error));
    CHECK(info_of(mesh).submesh_count == 1 && info_of(mesh).index_count == 6 * 32 * (16 + 5 + 16));
    for (uint32_t i = 0; i < 3; i++) CHECK(fabs(length_of(mesh, i) - descs[i].end.x) < 1e-4);

    descs[2].radius = -1;
    FAILS(mk_pipe_build(mesh, descs, 3, NULL, &error), invalid, "pipe 2");
    CHECK(fabs(length_of(mesh, 2) - 9) < 1e-4);
    OK(mk_pipe_build(mesh, NULL, 0, NULL, &error));
    CHECK(info_of(mesh).vertex_count == 0);
}

void older_pipe_descriptions_are_read_at_their_size(mk_mesh *mesh) {
    enum { SIZE = offsetof(mk_pipe_desc, start_lead) };
    mk_error error;
    unsigned char *packed = malloc(2 * SIZE);
    for (int i = 0; i < 2; i++) {
        mk_pipe_desc desc = straight(i == 0 ? 4.0f : 7.0f, 0);
        desc.size = SIZE;
        memcpy(packed + i * SIZE, &desc, SIZE);
    }
    OK(mk_pipe_build(mesh, (void *)packed, 2, NULL, &error));
    CHECK(fabs(length_of(mesh, 1) - 7) < 1e-4);
    free(packed);
}

void a_pipes_bad_arguments_are_named(mk_mesh *mesh) {
    mk_error error;
    mk_pipe_station station;
    float length = 1;
    mk_pipe_desc descs[2] = {straight(4, 0)};
    mk_pipe_site site = {0};
    FAILS(mk_pipe_build(NULL, descs, 1, NULL, &error), invalid, "mesh is null");
    FAILS(mk_pipe_build(mesh, NULL, 1, NULL, &error), invalid, "mk_pipe_desc is null");
    FAILS(mk_pipe_build(mesh, descs, (size_t)-1, NULL, &error), invalid, "negative");
    FAILS(mk_pipe_build(mesh, descs, 2, NULL, &error), invalid, "descs[1]");
    FAILS(mk_pipe_build(mesh, descs, 1, &site, &error), invalid, "size of mk_pipe_site");
    FAILS(mk_pipe_get_rays(mesh, descs, 1, NULL, NULL, 0, NULL, &error), invalid, "ray_count is null");
    mk_pipe_site_init(&site, sizeof site);
    site.obstacle_count = 1;
    FAILS(mk_pipe_build(mesh, descs, 1, &site, &error), invalid, "obstacles is null");
    site.obstacle_count = 0;
    site.hit_count = 1;
    FAILS(mk_pipe_build(mesh, descs, 1, &site, &error), invalid, "hits is null");

#define REFUSED(field, value, words) \
    descs[1] = descs[0];             \
    descs[1].field = value;          \
    FAILS(mk_pipe_build(mesh, &descs[1], 1, NULL, &error), invalid, words)
    REFUSED(style, 2, "style is 2");
    REFUSED(reserved, 1, "reserved is 1");
    REFUSED(waypoint_count, 1, "waypoints is null");
    REFUSED(radius_count, 1, "radii is null");
    REFUSED(profile_count, 3, "profile is null");
    REFUSED(tee_radius, NAN, "tee");
    REFUSED(ray_spacing, -1, "ray_spacing");

    FAILS(mk_pipe_get_length(mesh, 0, &length, &error), invalid, "holds no pipes");
    CHECK(info_of(mesh).vertex_count == TERRAIN_VERTICES);
    OK(mk_pipe_build(mesh, descs, 1, NULL, &error));
    FAILS(mk_pipe_get_length(mesh, 1, &length, &error), invalid, "pipe 1");
    FAILS(mk_pipe_get_length(mesh, 0, NULL, &error), invalid, "length is null");
    FAILS(mk_pipe_sample(mesh, 0, NULL, &station, 1, &error), invalid, "distances is null");
    FAILS(mk_pipe_sample(mesh, 0, &length, NULL, 1, &error), invalid, "stations is null");
    FAILS(mk_pipe_sample(mesh, 0, &station.radius, &station, 1, &error), invalid, "overlaps");
    CHECK(length == 1);
}

void a_rigid_pipe_is_sampled_along_its_elbow(mk_mesh *mesh) {
    static const mk_vec3 corner = {4, 0, 0};
    static const float radii[] = {1, 2};
    const double quarter = acos(0), diagonal = sqrt(0.5);
    mk_error error;
    mk_pipe_desc desc = straight(4, 0);
    desc.style = MK_PIPE_RIGID;
    desc.end.z = 4;
    desc.end_direction = (mk_vec3){0, 0, 1};
    desc.waypoints = &corner;
    desc.waypoint_count = 1;
    desc.radii = radii;
    desc.radius_count = 2;
    desc.bend_radius = 1;
    desc.tolerance = 1e-4f;
    OK(mk_pipe_build(mesh, &desc, 1, NULL, &error));
    CHECK(fabs(length_of(mesh, 0) - (6 + quarter)) < 1e-3);

    const float distances[] = {-1, 2, length_of(mesh, 0) / 2, 99};
    mk_pipe_station at[4];
    OK(mk_pipe_sample(mesh, 0, distances, at, 4, &error));
    CHECK(distance(at[0].position, 0, 0, 0) == 0 && distance(at[3].position, 4, 0, 4) < 1e-6);
    CHECK(distance(at[1].position, 2, 0, 0) < 1e-5 && distance(at[1].direction, 1, 0, 0) < 1e-5);
    CHECK(distance(at[2].position, 3 + diagonal, 0, 1 - diagonal) < 1e-3);
    CHECK(distance(at[2].direction, diagonal, 0, diagonal) < 1e-3 && fabs(at[2].radius - 0.15) < 1e-4);
}

void a_pipe_goes_around_or_says_it_cannot(mk_mesh *mesh) {
    mk_error error;
    mk_obstacle ball = {.shape = MK_OBSTACLE_SPHERE, .center = {5, 0, 0}, .radius = 1};
    mk_pipe_desc desc = straight(10, 0);
    desc.style = MK_PIPE_RIGID;
    desc.routed = 1;
    desc.clearance = 0.4f;
    mk_pipe_site site;
    mk_pipe_site_init(&site, sizeof site);
    site.obstacles = &ball;
    site.obstacle_count = 1;
    OK(mk_pipe_build(mesh, &desc, 1, &site, &error));
    const float length = length_of(mesh, 0);
    for (float along = 0; along < length; along += 0.05f) {
        mk_pipe_station at;
        OK(mk_pipe_sample(mesh, 0, &along, &at, 1, &error));
        CHECK(distance(at.position, 5, 0, 0) > 1 + 0.4 + 0.1 - 1e-2);
    }

    /* Six walls shut the start in. */
    mk_obstacle walls[6];
    for (int i = 0; i < 6; i++) {
        float center[3] = {0, 0, 0}, half[3] = {3, 3, 3};
        center[i / 2] = i % 2 ? 3.0f : -3.0f;
        half[i / 2] = 0.1f;
        walls[i] = (mk_obstacle){
            MK_OBSTACLE_BOX, {center[0], center[1], center[2]}, {half[0], 0, 0}, {0, half[1], 0}, {0, 0, half[2]}, 0};
    }
    site.obstacles = walls;
    site.obstacle_count = 6;
    FAILS(mk_pipe_build(mesh, &desc, 1, &site, &error), MK_ERROR_NO_ROUTE, "route");
    CHECK(length_of(mesh, 0) == length);
    walls[4].shape = 3;
    FAILS(mk_pipe_build(mesh, &desc, 1, &site, &error), invalid, "obstacles[4]");
}
