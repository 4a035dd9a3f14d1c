using System;
using Meshkiln.Native;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class VoxelWorld
    {
        /// <summary>Finds the first block along a ray, but for those that are passable in <paramref name="desc"/>.</summary>
        public bool Raycast(Ray ray, out VoxelHit hit, float maxDistance = float.PositiveInfinity, VoxelDesc desc = null)
        {
            using var world = Lease();
            var native = ray.ToNative();
            var passable = NativeVoxels.Passable(desc);
            mk_voxel_hit found;
            mk_error error;
            fixed (uint* values = passable)
                Status.Check(mk_voxel_world_raycast(world.Pointer, &native, maxDistance, values, (nuint)passable.Length, &found, (nuint)sizeof(mk_voxel_hit), &error), &error);
            hit = found.value == 0 ? default : new VoxelHit(
                *(Vector3Int*)&found.cell, *(Vector3Int*)&found.normal, (int)found.value, found.distance,
                ray.origin + ray.direction * found.distance);
            return found.value != 0;
        }

        /// <summary>Takes as many as fit of the chunks whose mesh may have changed, and gives how many. The rest wait.</summary>
        /// <exception cref="InvalidOperationException">It is a component's world.</exception>
        public int TakeChanged(Span<Vector3Int> chunks) => IsShown
            ? throw new InvalidOperationException("The KilnVoxelWorld takes this world's changed chunks. Listen to its ChunkChanged instead.")
            : Take(chunks);

        internal int Take(Span<Vector3Int> chunks)
        {
            using var world = Lease();
            nuint count;
            mk_error error;
            fixed (Vector3Int* data = chunks)
                Status.Check(mk_voxel_world_take_changed(world.Pointer, (mk_int3*)data, (nuint)chunks.Length, &count, &error), &error);
            return (int)count;
        }

        /// <summary>Searches for the least box around the cells that are not empty. With none, it is all zeros.</summary>
        public VoxelBox GetBounds()
        {
            using var world = Lease();
            VoxelBox bounds;
            mk_error error;
            Status.Check(mk_voxel_world_get_bounds(world.Pointer, (mk_voxel_box*)&bounds, &error), &error);
            return bounds;
        }

        /// <summary>Lists every chunk that may have faces.</summary>
        public Vector3Int[] GetChunks()
        {
            using var world = Lease();
            for (var chunks = Array.Empty<Vector3Int>(); ;)
            {
                nuint count;
                mk_error error;
                fixed (Vector3Int* data = chunks)
                {
                    var status = mk_voxel_world_get_chunks(world.Pointer, (mk_int3*)data, (nuint)chunks.Length, &count, &error);
                    if (Status.Fits(status, &error, count, ref chunks)) return (int)count == chunks.Length ? chunks : chunks.AsSpan(0, (int)count).ToArray();
                }
            }
        }

        /// <summary>
        /// Covers a chunk's blocks with merged boxes, counted from its first cell, and gives how many. Those that
        /// are passable in <paramref name="desc"/> are left out. An array that is null or too short is replaced.
        /// </summary>
        public int GetBoxes(Vector3Int chunk, ref VoxelBox[] boxes, VoxelDesc desc = null)
        {
            using var world = Lease();
            var passable = NativeVoxels.Passable(desc);
            for (boxes ??= Array.Empty<VoxelBox>(); ;)
            {
                nuint count;
                mk_error error;
                fixed (uint* values = passable)
                fixed (VoxelBox* data = boxes)
                {
                    var status = mk_voxel_world_get_chunk_boxes(
                        world.Pointer, (mk_int3*)&chunk, values, (nuint)passable.Length, (mk_voxel_box*)data, (nuint)boxes.Length, &count, &error);
                    if (Status.Fits(status, &error, count, ref boxes)) return (int)count;
                }
            }
        }
    }
}
