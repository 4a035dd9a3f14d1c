/* Shows the five generators side by side, each written straight into mapped OpenGL buffers.
 * Back faces are culled. With a file name, it saves its third frame there as a PPM and stops.
 * Usage: viewer [unity|gltf|godot|unreal [PICTURE.ppm]] */
#include <string.h>

#include "camera.h"
#include "common.h"

enum { PIPE, SURFACE, TERRAIN, VOXELS, BRICKS, EXHIBITS, TILE = 256 };

typedef struct {
    float position[3], normal[3];
    uint8_t color[4];
    float uv[2];
} vertex;

typedef struct {
    mk_mesh *mesh;
    mk_mesh_info uploaded;
    GLuint array, vertices, indices;
} exhibit;

static exhibit new_exhibit(const mk_options *options) {
    exhibit made = {.mesh = mk_mesh_create()};
    must(mk_mesh_set_options(made.mesh, options, &error));
    gl.GenVertexArrays(1, &made.array);
    gl.GenBuffers(1, &made.vertices);
    gl.GenBuffers(1, &made.indices);
    gl.BindVertexArray(made.array);
    gl.BindBuffer(GL_ARRAY_BUFFER, made.vertices);
    gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, made.indices);
    gl.VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(vertex), (void *)offsetof(vertex, position));
    gl.VertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(vertex), (void *)offsetof(vertex, normal));
    gl.VertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(vertex), (void *)offsetof(vertex, color));
    gl.VertexAttribPointer(3, 2, GL_FLOAT, GL_FALSE, sizeof(vertex), (void *)offsetof(vertex, uv));
    for (GLuint attribute = 0; attribute < 4; attribute++) gl.EnableVertexAttribArray(attribute);
    return made;
}

/* Writes the vertices, and the indices too unless those in the buffer are still right. */
static void upload(exhibit *shown) {
    mk_mesh_info info;
    mk_mesh_get_info(shown->mesh, &info, sizeof info);
    gl.BindVertexArray(shown->array);
    gl.BindBuffer(GL_ARRAY_BUFFER, shown->vertices);

    size_t bytes = info.vertex_count * sizeof(vertex);
    vertex *first = map_anew(GL_ARRAY_BUFFER, bytes);
    mk_stream streams[] = {
        {MK_POSITION, MK_FLOAT32X3, first->position, bytes, sizeof(vertex)},
        {MK_NORMAL, MK_FLOAT32X3, first->normal, bytes - offsetof(vertex, normal), sizeof(vertex)},
        {MK_COLOR, MK_UNORM8X4, first->color, bytes - offsetof(vertex, color), sizeof(vertex)},
        {MK_UV0, MK_FLOAT32X2, first->uv, bytes - offsetof(vertex, uv), sizeof(vertex)},
    };
    must(mk_mesh_write(shown->mesh, streams, 4, &error));
    gl.UnmapBuffer(GL_ARRAY_BUFFER);

    if (shown->uploaded.index_count == 0 || info.topology != shown->uploaded.topology) {
        bytes = info.index_count * sizeof(uint32_t);
        mk_stream indices = {MK_INDEX, MK_UINT32, map_anew(GL_ELEMENT_ARRAY_BUFFER, bytes), bytes, 0};
        must(mk_mesh_write(shown->mesh, &indices, 1, &error));
        gl.UnmapBuffer(GL_ELEMENT_ARRAY_BUFFER);
    }
    shown->uploaded = info;
}

static mk_vec3 point(const engine *as, float up, float forward) {
    mk_vec3 u = as->up, f = as->forward;
    up *= as->metre, forward *= as->metre;
    return (mk_vec3){u.x * up + f.x * forward, u.y * up + f.y * forward, u.z * up + f.z * forward};
}

static void build_the_still_ones(exhibit *shown, const engine *as) {
    mk_pipe_desc pipe;
    mk_pipe_desc_init(&pipe, sizeof pipe);
    pipe.start = point(as, 0, 0), pipe.start_direction = as->up;
    pipe.end = point(as, 1, 3), pipe.end_direction = as->forward;
    pipe.start_lead = 0.6f, pipe.radius = 0.2f, pipe.caps = 1;
    must(mk_pipe_build(shown[PIPE].mesh, &pipe, 1, NULL, &error));

    mk_terrain_desc terrain;
    mk_terrain_desc_init(&terrain, sizeof terrain);
    must(mk_terrain_build(shown[TERRAIN].mesh, &terrain, &error));

    mk_voxel_grid pyramid;
    mk_voxel_grid_init(&pyramid, sizeof pyramid);
    mk_voxel_desc voxels;
    mk_voxel_desc_init(&voxels, sizeof voxels);
    must(mk_voxel_build(shown[VOXELS].mesh, &pyramid, &voxels, &error));

    mk_scene *scene = mk_scene_create();
    mk_ldraw_desc bricks;
    mk_ldraw_desc_init(&bricks, sizeof bricks);
    must(mk_ldraw_load_sample(scene, &bricks, &error));
    must(mk_scene_flatten(scene, shown[BRICKS].mesh, &error));
    mk_scene_destroy(scene);
}

static void build_water(exhibit *shown, float time) {
    mk_surface_desc water;
    mk_surface_desc_init(&water, sizeof water);
    water.formula = "0.05 sin(30 sqrt(x^2 + z^2) - 4t) + 0.2x";
    water.time = time;
    must(mk_surface_build(shown->mesh, &water, &error));
}

int main(int argc, char **argv) {
    static const float REACH[EXHIBITS] = {2, 0.8f, 19, 4, 0.1f};
    const char *picture = argc > 2 ? argv[2] : NULL;
    const engine *as = NULL;
    for (size_t i = 0; i < sizeof ENGINES / sizeof *ENGINES; i++) {
        if (strcmp(ENGINES[i].name, argc > 1 ? argv[1] : "gltf") == 0) as = &ENGINES[i];
    }
    require(as != NULL, "the engines are unity, gltf, godot and unreal");

    GLFWwindow *window = open_window(EXHIBITS * TILE, TILE, 33, GLFW_TRUE);
    GLuint program = start_drawing(as);

    mk_space space;
    mk_options options;
    mk_space_init(&space, sizeof space, as->preset);
    mk_options_init(&options, sizeof options);
    options.space = &space;
    exhibit shown[EXHIBITS];
    for (int i = 0; i < EXHIBITS; i++) shown[i] = new_exhibit(&options);
    build_the_still_ones(shown, as);

    for (int frame = 0; !glfwWindowShouldClose(window); frame++) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        build_water(&shown[SURFACE], picture ? (float)frame : (float)glfwGetTime());
        for (int i = 0, side = width / EXHIBITS; i < EXHIBITS; i++) {
            if (frame == 0 || i == SURFACE) upload(&shown[i]);
            gl.Viewport(i * side, (height - side) / 2, side, side);
            look_at(program, shown[i].uploaded.bounds, REACH[i]);
            gl.BindVertexArray(shown[i].array);
            gl.DrawElements(GL_TRIANGLES, (GLsizei)shown[i].uploaded.index_count, GL_UNSIGNED_INT, NULL);
        }
        require(gl.GetError() == GL_NO_ERROR, "OpenGL reported an error");
        if (picture && frame == 2) {
            save(picture, read_pixels(width, height), width, height);
            break;
        }
        glfwSwapBuffers(window);
        glfwPollEvents();
    }

    for (int i = 0; i < EXHIBITS; i++) mk_mesh_destroy(shown[i].mesh);
    glfwTerminate();
    return 0;
}
