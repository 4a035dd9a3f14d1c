/* What both viewers need: a window, mapped buffers, pictures, and a way to give up. */
#ifndef VIEWER_COMMON_H
#define VIEWER_COMMON_H

#include <meshkiln.h>
#include <stdio.h>
#include <stdlib.h>

#include "gl.h"

static mk_error error;

static void require(int holds, const char *message) {
    if (holds) return;
    fprintf(stderr, "viewer: %s\n", message);
    exit(1);
}

static void must(int32_t status) { require(status == MK_OK, error.message); }

/* `version` is 33 for OpenGL 3.3. */
static GLFWwindow *open_window(int width, int height, int version, int is_visible) {
    require(glfwInit(), "there is no display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, version / 10);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, version % 10);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_VISIBLE, is_visible);
    GLFWwindow *window = glfwCreateWindow(width, height, "meshkiln", NULL, NULL);
    require(window != NULL, "a newer OpenGL is needed");
    glfwMakeContextCurrent(window);
    load_gl();
    return window;
}

static void *map_anew(GLenum target, size_t bytes) {
    gl.BufferData(target, (GLsizeiptr)bytes, NULL, GL_DYNAMIC_DRAW);
    void *mapped = gl.MapBufferRange(target, 0, (GLsizeiptr)bytes, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    require(mapped != NULL, "a buffer could not be mapped");
    return mapped;
}

/* RGB, row after row from the bottom. The caller frees it. */
static uint8_t *read_pixels(int width, int height) {
    uint8_t *pixels = malloc((size_t)width * (size_t)height * 3);
    require(pixels != NULL, "there is too little memory");
    gl.PixelStorei(GL_PACK_ALIGNMENT, 1);
    gl.ReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    return pixels;
}

/* Writes what read_pixels gave as a PPM, and frees it. */
static void save(const char *path, uint8_t *pixels, int width, int height) {
    size_t row = (size_t)width * 3;
    FILE *file = fopen(path, "wb");
    require(file != NULL, "the picture could not be saved");
    fprintf(file, "P6 %d %d 255\n", width, height);
    for (size_t y = (size_t)height; y-- > 0;) fwrite(pixels + y * row, 1, row, file);
    require(fclose(file) == 0, "the picture could not be saved");
    free(pixels);
}

#endif
