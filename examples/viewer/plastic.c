/* Draws an LDraw model with the Unity package's plastic shader, turning in a window or into a PPM.
 * Usage: plastic SHADERS MODEL [NAME=VALUE]..., with the names in `settings`.
 * `cargo xtask plastic` translates the shaders, builds this and runs it. */
#include <string.h>

#include "bricks.h"

static struct {
    const char *library, *picture;
    float width, height;
    float samples;            /* The frames that a picture is the mean of, for soft edges and shadows. */
    float turn, tilt, zoom;   /* Of the camera, in degrees. */
    float rise;               /* How far it looks above the middle, as a share of the model's radius. */
    float sun_turn, sun_tilt; /* The same, from the camera's turn: at 180 it shines from behind. */
    float sun, sky, backdrop; /* How bright they are. */
    float across;             /* Above 0: a parallel view of so many LDraw units around the origin, with no floor. */
    float scale, gap, bake, optimize;
} settings = {NULL, NULL, 960, 540, 16, -30, 24, 1, 0, 52, 42, 1.15f, 1, 0.06f, 0, 0.0004f, 0.5f, 1, 0};

static void read_setting(const char *word) {
#define NUMBER(name) if (sscanf(word, #name "=%f", &settings.name) == 1) return;
    NUMBER(width) NUMBER(height) NUMBER(samples) NUMBER(turn) NUMBER(tilt) NUMBER(zoom) NUMBER(sun_turn) NUMBER(sun_tilt)
    NUMBER(rise) NUMBER(sun) NUMBER(sky) NUMBER(backdrop) NUMBER(across) NUMBER(scale) NUMBER(gap) NUMBER(bake) NUMBER(optimize)
    int is_library = strncmp(word, "library=", 8) == 0;
    require(is_library || strncmp(word, "picture=", 8) == 0, "a setting is unknown: the top of plastic.c lists them");
    *(is_library ? &settings.library : &settings.picture) = word + 8;
}

static bricks load(const char *path) {
    mk_ldraw_library *library = NULL;
    if (settings.library) must(mk_ldraw_library_open(settings.library, &library, &error));
    mk_optimize_desc optimize;
    mk_optimize_desc_init(&optimize, sizeof optimize);
    mk_ldraw_desc desc;
    mk_ldraw_desc_init(&desc, sizeof desc);
    desc.scale = settings.scale, desc.gap = settings.gap, desc.bake = settings.bake > 0;
    desc.optimize = settings.optimize > 0 ? &optimize : NULL;
    mk_scene *scene = mk_scene_create();
    must(mk_ldraw_load_file(scene, library, path, &desc, &error));
    bricks model = upload_bricks(scene);
    mk_scene_destroy(scene);
    mk_ldraw_library_destroy(library);
    return model;
}

static GLuint new_floor(mk_vec3 middle, float height, float reach) {
    GLuint array = new_array();
    vertex corners[4];
    for (int i = 0; i < 4; i++) {
        float x = middle.x + (i & 2 ? reach : -reach), z = middle.z + (i & 1 ? reach : -reach);
        corners[i] = (vertex){.position = {x, height, z}, .normal = {0, 1, 0}};
    }
    gl.BufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    return array;
}

/* From -0.5 to 0.5, and 0 at first. The `step`s are irrational, so that the frames spread evenly. */
static float spread(int frame, float step) { return fmodf(0.5f + (float)frame * step, 1) - 0.5f; }

/* Each frame moves the camera within a pixel, and the lights across their width. */
static studio set_up(mk_vec3 middle, float radius, float turn, int frame) {
    float reach = radius / settings.zoom, light = settings.backdrop, aspect = settings.height / settings.width;
    if (settings.across > 0) reach = settings.across * settings.scale / 2;
    else if (aspect < 1) reach /= sqrtf(aspect);
    studio made = {.backdrop = {0.85f * light, light, 1.25f * light, 1}, .sun_level = settings.sun, .sky_level = settings.sky};
    mk_vec3 target = settings.across > 0 ? (mk_vec3){0, 0, 0} : sum(middle, (mk_vec3){0, settings.rise * radius, 0});
    made.camera = aim(target, turn, settings.tilt, (mk_vec3){reach, reach * aspect, 3 * radius});
    made.camera.perspective = settings.across > 0 ? 0 : 0.7f;
    mk_vec3 aside = scaled(made.camera.right.way, spread(frame, 0.7548777f));
    mk_vec3 above = scaled(made.camera.up.way, spread(frame, 0.5698403f) * aspect);
    made.camera.middle = sum(made.camera.middle, scaled(sum(aside, above), 2 * reach * reach / settings.width));

    mk_vec3 all = {radius, radius, 4 * radius};
    float sun_turn = turn + settings.sun_turn + 22 * spread(frame, 0.4142136f);
    made.sun = aim(middle, sun_turn, settings.sun_tilt + 16 * spread(frame, 0.7320508f), all);
    made.sky = aim(middle, 360 * spread(frame, 0.618034f), 88 - 48 * sqrtf((float)frame / settings.samples), all);
    return made;
}

static struct {
    GLuint lit, depth_only, picture, shadows, floor;
    bricks model;
    int width, height;
} stage;

static void draw(studio lights) {
    gl.BindFramebuffer(GL_FRAMEBUFFER, stage.shadows);
    gl.UseProgram(stage.depth_only);
    gl.Clear(GL_DEPTH_BUFFER_BIT);
    for (int side = 0; side < 2; side++) {
        studio from_light = {.camera = side ? lights.sky : lights.sun};
        set_block(STUDIO_BLOCK, &from_light, sizeof from_light);
        gl.Viewport(side * SHADOW_SIDE, 0, SHADOW_SIDE, SHADOW_SIDE);
        draw_bricks(&stage.model, 0);
    }

    gl.BindFramebuffer(GL_FRAMEBUFFER, stage.picture);
    gl.UseProgram(stage.lit);
    gl.Viewport(0, 0, stage.width, stage.height);
    gl.Enable(GL_FRAMEBUFFER_SRGB);
    gl.ClearColor(lights.backdrop[0], lights.backdrop[1], lights.backdrop[2], 1);
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (settings.across <= 0) {
        studio on_floor = lights;
        on_floor.is_floor = 1;
        set_block(STUDIO_BLOCK, &on_floor, sizeof on_floor);
        gl.BindVertexArray(stage.floor);
        gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    set_block(STUDIO_BLOCK, &lights, sizeof lights);
    draw_bricks(&stage.model, 0);
    gl.Enable(GL_BLEND);
    gl.DepthMask(GL_FALSE);
    draw_bricks(&stage.model, 1);
    gl.DepthMask(GL_TRUE);
    gl.Disable(GL_BLEND);
    gl.Disable(GL_FRAMEBUFFER_SRGB);
    require(gl.GetError() == GL_NO_ERROR, "OpenGL reported an error");
}

/* Saves the mean of the frames. Squares stand for linear light. */
static void photograph(mk_vec3 middle, float radius) {
    size_t count = (size_t)stage.width * (size_t)stage.height * 3;
    uint32_t *squares = calloc(count, sizeof *squares), frames = (uint32_t)settings.samples;
    require(squares != NULL, "there is too little memory");
    uint8_t *pixels = NULL;
    for (uint32_t frame = 0; frame < frames; frame++) {
        draw(set_up(middle, radius, settings.turn, (int)frame));
        free(pixels);
        pixels = read_pixels(stage.width, stage.height);
        for (size_t i = 0; i < count; i++) squares[i] += (uint32_t)pixels[i] * pixels[i];
    }
    for (size_t i = 0; i < count; i++) pixels[i] = (uint8_t)(sqrtf((float)squares[i] / (float)frames) + 0.5f);
    save(settings.picture, pixels, stage.width, stage.height);
    free(squares);
}

int main(int argc, char **argv) {
    require(argc >= 3, "usage: plastic SHADERS MODEL [NAME=VALUE]...");
    for (int i = 3; i < argc; i++) read_setting(argv[i]);
    float counts[] = {settings.width, settings.height, settings.samples};
    for (int i = 0; i < 3; i++) require(counts[i] >= 1 && counts[i] <= 8192, "width, height and samples go from 1 to 8192");
    stage.width = (int)settings.width, stage.height = (int)settings.height;

    GLFWwindow *window = open_window(stage.width, stage.height, 41, settings.picture == NULL);
    stage.lit = load_program(argv[1], 1), stage.depth_only = load_program(argv[1], 0);
    stage.model = load(argv[2]);
    mk_bounds box = stage.model.bounds;
    mk_vec3 middle = scaled(sum(box.min, box.max), 0.5f);
    float radius = length(sum(box.max, scaled(middle, -1)));
    stage.floor = new_floor(middle, box.min.y, 3 * radius);
    GLuint color = new_texture(GL_SRGB8_ALPHA8, stage.width, stage.height, NULL, GL_NEAREST);
    stage.picture = new_target(color, new_texture(GL_DEPTH_COMPONENT24, stage.width, stage.height, NULL, GL_NEAREST));
    gl.ActiveTexture(GL_TEXTURE1);
    stage.shadows = new_target(0, new_texture(GL_DEPTH_COMPONENT24, 2 * SHADOW_SIDE, SHADOW_SIDE, NULL, GL_LINEAR));
    gl.ActiveTexture(GL_TEXTURE0);
    gl.Enable(GL_DEPTH_TEST);
    gl.Enable(GL_CULL_FACE);
    gl.FrontFace(GL_CW);
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

    if (settings.picture) photograph(middle, radius);
    while (!settings.picture && !glfwWindowShouldClose(window)) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        draw(set_up(middle, radius, settings.turn + 15 * (float)glfwGetTime(), 0));
        gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        gl.BlitFramebuffer(0, 0, stage.width, stage.height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    free(stage.model.batches);
    glfwTerminate();
    return 0;
}
