using System;
using UnityEngine;

namespace Meshkiln
{
    public sealed partial class KilnVoxelWorld
    {
        /// <summary>The saved cells while scripts reload in Play mode. At any other time it is empty.</summary>
        [SerializeField, HideInInspector] byte[] carried = Array.Empty<byte>();

        [NonSerialized] VoxelWorld world;
        [NonSerialized] string startError;
        [NonSerialized] bool isStartStale;

        /// <summary>
        /// The cells, to read and edit. The component owns them, and takes their changed chunks. In Play
        /// mode they last until it is destroyed. In edit mode a change of a field starts them again.
        /// </summary>
        public VoxelWorld World
        {
            get
            {
                if (world == null || (isStartStale && !Application.isPlaying)) StartOrLog();
                isStartStale = false;
                return world;
            }
        }

        /// <summary>Drops all edits, and fills the world as <see cref="StartFrom"/> says. If that throws, the cells stay.</summary>
        public void Restart()
        {
            if (world == null)
            {
                Fill(OwnWorld());
            }
            else
            {
                using var fresh = new VoxelWorld { MemoryBudget = world.MemoryBudget };
                Fill(fresh);
                world.Load(fresh.Save());
            }
            Started();
        }

        /// <summary>Writes the cells to a file. If that fails, an earlier file stays whole.</summary>
        public void Save(string path) => World.Save(path);

        /// <summary>Replaces the cells with a file's. If that throws, they stay.</summary>
        public void Load(string path)
        {
            World.Load(path);
            Started();
        }

        /// <summary>The cell that holds a point of world space.</summary>
        public Vector3Int WorldToCell(Vector3 point) => InCells(point) is var cells && float.IsFinite(cells.x + cells.y + cells.z)
            ? Vector3Int.FloorToInt(cells + Vector3.one / 2)
            : throw Argument.Invalid($"voxel world: the point {point} lies in no cell");

        /// <summary>A cell's centre in world space.</summary>
        public Vector3 CellToWorld(Vector3Int cell) =>
            transform.TransformPoint(Vector3.Scale(cell, Description.VoxelSize) + Description.Offset);

        /// <summary>
        /// Finds the first block along a ray of world space, shown or not, with no need of colliders. The hit's
        /// point and distance are in world space, and its normal is a step in cells.
        /// </summary>
        public bool Raycast(Ray ray, out VoxelHit hit, float maxDistance = float.PositiveInfinity)
        {
            var step = PerCell(transform.InverseTransformVector(ray.direction));
            var cellsToAMetre = step.magnitude;
            hit = default;
            // The ray has no direction, or the object has no volume.
            if (!float.IsNormal(cellsToAMetre)) return false;
            var inCells = new Ray(InCells(ray.origin), step / cellsToAMetre);
            if (!World.Raycast(inCells, out hit, maxDistance * cellsToAMetre, Description)) return false;
            var distance = hit.Distance / cellsToAMetre;
            hit = new VoxelHit(hit.Cell, hit.Normal, hit.Value, distance, ray.origin + ray.direction * distance);
            return true;
        }

        Vector3 InCells(Vector3 point) => PerCell(transform.InverseTransformPoint(point) - Description.Offset);

        Vector3 PerCell(Vector3 local) =>
            new Vector3(local.x / Description.VoxelSize.x, local.y / Description.VoxelSize.y, local.z / Description.VoxelSize.z);

        VoxelWorld OwnWorld()
        {
            if (world != null) return world;
            world = new VoxelWorld { IsShown = true };
#if UNITY_EDITOR
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += CarryOverReload;
#endif
            return world;
        }

        void Fill(VoxelWorld empty)
        {
            if (StartFrom == VoxelWorldStart.Terrain) empty.FillTerrain(Terrain, Vector3Int.zero, Strata);
            if (StartFrom != VoxelWorldStart.File) return;
            if (File == null) throw Argument.Invalid("voxel world: it starts from a file, but File is empty");
            empty.Load(File.bytes);
        }

        void Started()
        {
            (startError, isStartStale) = (null, false);
            if (isRunning) EditMode.RequestFrame();
        }

        void StartOrLog()
        {
            try
            {
                if (carried?.Length > 0 && Application.isPlaying) OwnWorld().Load(carried);
                else Restart();
            }
            catch (Exception exception) when (exception is MeshkilnException or ArgumentException)
            {
                Fail(ref startError, exception);
            }
            carried = Array.Empty<byte>();
        }

        void FreeWorld()
        {
#if UNITY_EDITOR
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload -= CarryOverReload;
#endif
            if (world != null) world.IsShown = false;
            world?.Dispose();
            (world, startError) = (null, null);
        }

#if UNITY_EDITOR
        void CarryOverReload()
        {
            if (Application.isPlaying && startError == null) carried = world.Save();
            Release();
            FreeWorld();
        }
#endif
    }
}
