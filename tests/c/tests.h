/* The list of C tests. Each is given a mesh that holds the default terrain. */
#ifndef TESTS_H
#define TESTS_H

#include "check.h"

enum { TERRAIN_VERTICES = 26 * 26, TERRAIN_INDICES = 25 * 25 * 6 };

#define TESTS(X)                                       \
    X(nulls_are_named)                                 \
    X(an_older_description_gets_defaults)              \
    X(a_newer_description_must_ask_for_nothing_new)    \
    X(an_older_or_newer_info_is_filled_to_its_size)    \
    X(bad_options_are_named)                           \
    X(gaps_in_a_vertex_are_not_touched)                \
    X(bad_streams_are_named_and_nothing_is_written)    \
    X(a_space_holds_for_what_is_already_built)         \
    X(a_mesh_is_read_from_any_layout)                  \
    X(a_bad_mesh_is_named_and_the_last_one_stays)      \
    X(a_mesh_of_your_own_is_welded_and_simplified)     \
    X(a_bad_edit_is_named_and_changes_nothing)         \
    X(a_function_stands_in_for_a_formula)              \
    X(a_formula_lists_its_parameters)                  \
    X(rays_go_out_in_one_batch_or_in_two_calls)        \
    X(a_failing_callback_keeps_the_last_mesh)          \
    X(a_callback_cannot_use_the_busy_mesh)             \
    X(a_callback_may_destroy_the_mesh)                 \
    X(the_hosts_float_mode_changes_nothing)            \
    X(each_generator_builds_its_sample)                \
    X(bad_input_to_each_generator_keeps_the_last_mesh) \
    X(a_terrains_arrays_cross_the_boundary)            \
    X(a_terrains_bad_fields_are_named)                 \
    X(a_terrain_answers_points_and_rays)               \
    X(a_bad_query_is_named_and_writes_nothing)         \
    X(a_pipe_rests_on_a_terrain)                       \
    X(many_pipes_make_one_mesh)                        \
    X(older_pipe_descriptions_are_read_at_their_size)  \
    X(a_pipes_bad_arguments_are_named)                 \
    X(a_rigid_pipe_is_sampled_along_its_elbow)         \
    X(a_pipe_goes_around_or_says_it_cannot)            \
    X(block_types_cross_the_boundary)                  \
    X(neighbors_and_regions_hide_faces)                \
    X(bad_voxel_arguments_are_named)                   \
    X(a_world_is_edited_meshed_and_saved)              \
    X(a_world_takes_terrain_and_arrays)                \
    X(a_worlds_bad_arguments_are_named)                \
    X(a_library_can_be_read_through_a_callback)        \
    X(a_mesh_is_unwrapped_as_its_atlas_says)           \
    X(a_bad_unwrap_is_named_and_changes_nothing)       \
    X(a_pack_loads_with_no_library)                    \
    X(a_library_is_searched_and_lists_its_colours)     \
    X(a_builder_edits_undoes_and_tells_what_changed)   \
    X(a_builders_submodels_are_saved_opened_and_drawn) \
    X(a_builder_picks_and_snaps_in_its_space)          \
    X(a_builders_bad_arguments_are_named)              \
    X(a_hierarchy_becomes_lines_and_has_its_origins)   \
    X(a_thumbnail_shows_the_scene)                     \
    X(a_callback_may_destroy_its_builder)              \
    X(a_vox_file_gives_its_layers_and_tracks)          \
    X(each_field_of_the_optimiser_crosses_the_boundary)\
    X(levels_and_colliders_are_in_the_scenes_space)    \
    X(the_optimisers_bad_fields_are_named)             \
    X(optimising_stops_at_each_progress_call)          \
    X(a_scenes_nodes_add_up_to_its_totals)             \
    X(a_broken_file_is_named_and_keeps_the_last_scene)

/* Each of these runs on 1 thread and on 8. */
#define GOLDEN_TESTS(X)                        \
    X(a_simplified_mesh_has_the_same_bits)     \
    X(a_pipe_has_the_same_bits_everywhere)     \
    X(a_surface_has_the_same_bits_everywhere)  \
    X(every_kind_of_surface_has_the_same_bits) \
    X(a_seed_gives_the_same_bits_everywhere)   \
    X(every_kind_of_terrain_has_the_same_bits) \
    X(voxels_have_the_same_bits_everywhere)    \
    X(a_world_has_the_same_bits_everywhere)    \
    X(a_model_has_the_same_bits_everywhere)    \
    X(an_optimised_model_has_the_same_bits)    \
    X(a_baked_model_has_the_same_bits)         \
    X(an_atlas_has_the_same_bits_everywhere)

/* Those that the test's mesh has. */
extern mk_options test_options;

#define DECLARE(test) void test(mk_mesh *mesh);
TESTS(DECLARE)
GOLDEN_TESTS(DECLARE)

#endif
