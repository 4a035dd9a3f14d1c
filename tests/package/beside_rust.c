/* Uses meshkiln and another Rust static library. That one panics while meshkiln is on the stack. */
#include <meshkiln.h>

int32_t neighbour_catches(void);

static int32_t ground(void *caught, const mk_ray *rays, mk_hit *hits, size_t count) {
    *(int32_t *)caught = neighbour_catches();
    for (size_t i = 0; i < count; i++) {
        hits[i].point = (mk_vec3){rays[i].origin.x, -2, rays[i].origin.z};
        hits[i].normal = (mk_vec3){0, 1, 0};
    }
    return 0;
}

int main(void) {
    int32_t caught = 0;
    mk_error error;
    mk_pipe_desc pipe;
    mk_pipe_desc_init(&pipe, sizeof pipe);
    mk_pipe_site site;
    mk_pipe_site_init(&site, sizeof site);
    site.ground = ground;
    site.ground_user = &caught;
    mk_mesh *mesh = mk_mesh_create();
    int32_t status = mk_pipe_build(mesh, &pipe, 1, &site, &error);
    mk_mesh_destroy(mesh);
    return status == MK_OK && caught ? 0 : 1;
}
