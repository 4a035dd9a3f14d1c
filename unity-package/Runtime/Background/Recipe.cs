using System;
using System.Runtime.ExceptionServices;
using Unity.Collections;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A build whose input was copied on the main thread, so that any thread can run it later.</summary>
    sealed class Recipe
    {
        Action<KilnMesh> build;

        /// <summary>Null unless the mesh comes from a file.</summary>
        public Action<KilnScene> Load { get; private set; }

        /// <summary>Whether it reads the caller's native memory in place, or runs the caller's code.</summary>
        public bool Borrows { get; private set; }

        /// <summary>How the result is unwrapped, or null.</summary>
        public UnwrapDesc Lightmap { get; set; }

        /// <summary>Whether its owner will query the generator's plan, which unwrapping replaces.</summary>
        public bool KeepsPlan { get; set; }

        public static Recipe Terrain(TerrainDesc desc)
        {
            desc = Argument.NotNull(desc, nameof(desc)).Copy();
            return new Recipe { build = mesh => mesh.Build(desc) };
        }

        /// <summary>Reads a Mesh to displace now, since that serves the main thread alone.</summary>
        public static Recipe Surface(SurfaceDesc desc, float addedTime, Mesh target)
        {
            desc = Argument.NotNull(desc, nameof(desc)).Copy();
            try
            {
                var source = SourceMesh.Of(desc);
                source?.RefuseAsTarget(target);
                source?.Share();
                var borrows = desc.KilnSource != null || desc.Function != null;
                return new Recipe { build = mesh => mesh.Build(desc, addedTime, source), Borrows = borrows };
            }
            catch (MeshkilnException refusal)
            {
                return Failing(refusal);
            }
        }

        /// <summary>Casts the rays now, since Unity's physics serves the main thread alone.</summary>
        public static Recipe Pipe(
            PipeDesc desc, PipeCourse course, IGround ground, Matrix4x4? placement,
            ReadOnlySpan<PipeObstacle> obstacles = default)
        {
            desc = desc.Copy();
            course.Waypoints = course.Waypoints?.ConvertAll(point => point);
            var around = obstacles.ToArray();
            if (!desc.Grounded) return new Recipe { build = mesh => mesh.Build(desc, course, null, placement, around) };
            using var planner = new KilnMesh();
            try
            {
                GroundRay[] rays = null;
                var hits = new GroundHit[planner.GetPipeRays(desc, course, ref rays, around)];
                ground.Cast(rays.AsSpan(0, hits.Length), hits);
                return new Recipe { build = mesh => mesh.BuildOnHits(desc, course, hits, placement, around) };
            }
            catch (MeshkilnException refusal)
            {
                return Failing(refusal);
            }
        }

        public static Recipe Voxels(int[,,] cells, VoxelDesc desc) => OwnedVoxels(new VoxelGrid(cells), desc);

        public static Recipe Voxels(VoxelGrid grid, VoxelDesc desc) => OwnedVoxels(
            new VoxelGrid { Size = Argument.NotNull(grid, nameof(grid)).Size, Cells = (int[])grid.Cells?.Clone() },
            desc);

        public static Recipe Voxels<TCell>(NativeArray<TCell> cells, Vector3Int size, VoxelDesc desc)
            where TCell : unmanaged
        {
            desc = desc?.Copy();
            return new Recipe { build = mesh => mesh.Build(cells, size, desc), Borrows = true };
        }

        public static Recipe Vox(VoxAsset file, VoxDesc desc)
        {
            Argument.NotNull(file, nameof(file));
            desc = desc?.Copy();
            return new Recipe { Load = scene => file.LoadInto(scene, desc) };
        }

        public static Recipe Vox(string path, VoxDesc desc)
        {
            Argument.NotNull(path, nameof(path));
            desc = desc?.Copy();
            return new Recipe { Load = scene => scene.LoadVox(path, desc) };
        }

        /// <summary>The bytes are not copied.</summary>
        public static Recipe Vox(byte[] bytes, VoxDesc desc)
        {
            Argument.NotNull(bytes, nameof(bytes));
            desc = desc?.Copy();
            return new Recipe { Load = scene => scene.LoadVox(bytes, "Voxels", desc) };
        }

        public static Recipe LDraw(LDrawAsset file, LDrawDesc desc)
        {
            Argument.NotNull(file, nameof(file));
            desc = desc?.ForOneMesh();
            return new Recipe { Load = scene => file.LoadInto(scene, desc) };
        }

        public static Recipe LDraw(string path, LDrawLibrary library, LDrawDesc desc)
        {
            Argument.NotNull(path, nameof(path));
            desc = desc?.ForOneMesh();
            return new Recipe { Load = scene => scene.LoadLDraw(path, library, desc) };
        }

        /// <summary>The bytes are not copied.</summary>
        public static Recipe LDraw(byte[] bytes, LDrawLibrary library, LDrawDesc desc)
        {
            Argument.NotNull(bytes, nameof(bytes));
            desc = desc?.ForOneMesh();
            return new Recipe { Load = scene => scene.LoadLDraw(bytes, "Model", library, desc) };
        }

        public static Recipe LDrawSample(LDrawDesc desc)
        {
            desc = desc?.ForOneMesh();
            return new Recipe { Load = scene => scene.LoadLDrawSample(desc) };
        }

        /// <summary><paramref name="scene"/> is needed only for a file.</summary>
        public void Run(KilnMesh mesh, KilnScene scene)
        {
            build?.Invoke(mesh);
            if (Load == null) return;
            Load(scene);
            scene.Flatten(mesh);
        }

        /// <summary>A bad field fails the job, even if it is found before that starts.</summary>
        static Recipe Failing(MeshkilnException refusal) =>
            new Recipe { build = _ => ExceptionDispatchInfo.Capture(refusal).Throw() };

        static Recipe OwnedVoxels(VoxelGrid grid, VoxelDesc desc)
        {
            desc = desc?.Copy();
            return new Recipe { build = mesh => mesh.Build(grid, desc) };
        }
    }
}
