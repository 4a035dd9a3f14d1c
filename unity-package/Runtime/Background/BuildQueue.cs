using System;
using Unity.Collections;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// <see cref="Kiln"/>'s calls, built off the main thread and applied within a budget for each
    /// frame. Call it on the main thread. Each call copies its description, cancels an older job
    /// for the same Mesh, and gives the mesh to the collider, if there is one, once it is cooked.
    /// </summary>
    public static class BuildQueue
    {
        /// <summary>
        /// The main thread's time for results in each frame. One step is taken however small this
        /// is, and a step is never split. Default 2.
        /// </summary>
        public static float BudgetMilliseconds { get; set; } = 2;

        /// <summary>
        /// The most jobs that are worked on at once. With 0, as always on the web, the main thread
        /// builds them within its budget. Default: one fewer than the cores, from 1 to 8.
        /// </summary>
        public static int WorkerCount
        {
            get => Workers.Limit;
            set => Workers.Limit = (int)Argument.Count(value, "queue: WorkerCount");
        }

        /// <summary>The jobs that are not done.</summary>
        public static int PendingCount => Scheduler.PendingCount;

        /// <summary>Refills <paramref name="mesh"/> with a terrain.</summary>
        public static BuildJob Terrain(TerrainDesc desc, Mesh mesh, MeshCollider collider = null) =>
            Submit(Recipe.Terrain(desc), mesh, collider);

        /// <summary>Refills <paramref name="mesh"/> with a formula's surface.</summary>
        public static BuildJob Surface(SurfaceDesc desc, Mesh mesh, MeshCollider collider = null) =>
            Submit(Recipe.Surface(desc, addedTime: 0, mesh), mesh, collider);

        /// <summary>
        /// Refills <paramref name="mesh"/> with a pipe, whose ports are in world space and whose
        /// vertices are in the frame of <paramref name="owner"/>. Its rays are cast in this call.
        /// </summary>
        public static BuildJob Pipe(
            PipeDesc desc, Mesh mesh, Transform owner = null, ReadOnlySpan<PipeObstacle> obstacles = default,
            MeshCollider collider = null)
        {
            var ground = new PhysicsGround().For(desc, owner, mesh, new PortHolders().Of(desc));
            var placement = owner != null ? owner.localToWorldMatrix : (Matrix4x4?)null;
            return Submit(Recipe.Pipe(desc, PipeCourse.Of(desc), ground, placement, obstacles), mesh, collider);
        }

        /// <summary>Refills <paramref name="mesh"/> with a copy of <c>cells[y, z, x]</c>.</summary>
        public static BuildJob Voxels(int[,,] cells, Mesh mesh, VoxelDesc desc = null, MeshCollider collider = null) =>
            Submit(Recipe.Voxels(cells, desc), mesh, collider);

        /// <summary>Refills <paramref name="mesh"/> with a copy of a grid.</summary>
        public static BuildJob Voxels(VoxelGrid grid, Mesh mesh, VoxelDesc desc = null, MeshCollider collider = null) =>
            Submit(Recipe.Voxels(grid, desc), mesh, collider);

        /// <summary>
        /// Refills <paramref name="mesh"/> with cells of 1, 2 or 4 bytes, in which X runs fastest,
        /// then Z, then Y. They are read in place: neither change nor dispose them until the job is done.
        /// </summary>
        public static BuildJob Voxels<TCell>(
            NativeArray<TCell> cells, Vector3Int size, Mesh mesh, VoxelDesc desc = null, MeshCollider collider = null)
            where TCell : unmanaged => Submit(Recipe.Voxels(cells, size, desc), mesh, collider);

        /// <summary>Refills <paramref name="mesh"/> with a .vox file, with its colours in the vertices.</summary>
        public static BuildJob Vox(VoxAsset file, Mesh mesh, VoxDesc desc = null, MeshCollider collider = null) =>
            Submit(Recipe.Vox(file, desc), mesh, collider);

        /// <summary>The same for a file on disk.</summary>
        public static BuildJob Vox(string path, Mesh mesh, VoxDesc desc = null, MeshCollider collider = null) =>
            Submit(Recipe.Vox(path, desc), mesh, collider);

        /// <summary>Refills <paramref name="mesh"/> with an LDraw model, with its colours in the vertices.</summary>
        public static BuildJob LDraw(LDrawAsset file, Mesh mesh, LDrawDesc desc = null, MeshCollider collider = null) =>
            Submit(Recipe.LDraw(file, FitFor(collider, desc)), mesh, collider);

        /// <summary>The same for a file on disk. Keep the library open until the job is done.</summary>
        public static BuildJob LDraw(
            string path, Mesh mesh, LDrawLibrary library = null, LDrawDesc desc = null, MeshCollider collider = null) =>
            Submit(Recipe.LDraw(path, library, FitFor(collider, desc)), mesh, collider);

        /// <summary>
        /// Cancels the jobs for <paramref name="mesh"/>, and waits if a worker is cooking it. Call
        /// this before you change or destroy a mesh that was queued with a collider.
        /// </summary>
        public static void Cancel(Mesh mesh)
        {
            Scheduler.RequireMainThread();
            Scheduler.Cancel(Argument.NotNull(mesh, nameof(mesh)));
        }

        /// <summary>Finishes every job now, whatever the budget: behind a loading screen, say.</summary>
        public static void Flush() => Scheduler.Flush();

        /// <summary>The collider gets the caller's own mesh, so that can have no lines.</summary>
        static LDrawDesc FitFor(MeshCollider collider, LDrawDesc desc) => collider != null && desc is { EdgeLines: true }
            ? throw Argument.Invalid("ldraw: a collider takes no EdgeLines. Queue a second mesh without them for it")
            : desc;

        static BuildJob Submit(Recipe recipe, Mesh mesh, MeshCollider collider)
        {
            Argument.Alive(mesh, nameof(mesh));
            return Scheduler.Submit(new BuildJob(recipe, mesh, collider, owner: null));
        }
    }
}
