using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A streamer's chunks, and the choice of which to build next. Points are in the streamer's frame.</summary>
    sealed class ChunkField
    {
        /// <summary>The most chunks under way, which bounds both memory and the work that can go stale.</summary>
        const int BuilderCount = 16;

        const int ObjectsStockedInAFrame = 8;

        readonly List<Chunk> chunks = new List<Chunk>();
        readonly ChunkBuilder[] builders = new ChunkBuilder[BuilderCount];
        readonly ChunkBuilder onMainThread;
        readonly HiddenRoot root;

        (Material Material, int Layer, string Tag) look;
        int stocked;

        /// <summary>The last point for which all was done, so that standing still costs nothing.</summary>
        Vector3? settledAt;

        public ChunkField(Transform owner)
        {
            root = new HiddenRoot(owner);
            for (var i = 0; i < builders.Length; i++) builders[i] = new ChunkBuilder(this, root.Flags);
            onMainThread = new ChunkBuilder(this, root.Flags);
        }

        public Transform Root => root.Transform;

        /// <summary>Whether the objects have gone with their scene, which the streamer has left.</summary>
        public bool IsLost => root.IsLost;

        /// <summary>A copy of the description. Workers read all of it but its origin.</summary>
        public TerrainDesc Land { get; private set; }

        public ChunkRings Rings { get; private set; }

        /// <summary>Why the first chunk that failed did.</summary>
        public Exception Failure { get; set; }

        /// <summary>The chunks that were still to be built or rebuilt at the last <see cref="Follow"/>.</summary>
        public int PendingCount { get; private set; }

        public (int Chunks, int Colliders, long Triangles) Count()
        {
            var (shown, solid, triangles) = (0, 0, 0L);
            foreach (var chunk in chunks)
            {
                shown += chunk.IsShown ? 1 : 0;
                solid += chunk.IsSolid ? 1 : 0;
                triangles += chunk.TriangleCount;
            }
            return (shown, solid, triangles);
        }

        /// <summary>Takes down all of the old land at once, since its chunks would not meet the new ones.</summary>
        public void Restart(TerrainDesc land, ChunkRings rings, Material material, GameObject owner)
        {
            (Land, Rings, look) = (land, rings, (material, owner.layer, owner.tag));
            (Failure, settledAt, stocked) = (null, null, 0);
            foreach (var chunk in chunks) chunk.Hide();
            while (chunks.Count < rings.Around.Length) chunks.Add(new Chunk());
            for (var last = chunks.Count - 1; last >= rings.Around.Length; last--)
            {
                chunks[last].Destroy();
                chunks.RemoveAt(last);
            }
            foreach (var chunk in chunks)
                if (chunk.Exists) chunk.Dress(look.Material, look.Layer, look.Tag);
        }

        /// <summary>Keeps the chunks where the streamer's children would be.</summary>
        public void Match(Transform owner) => root.Match(owner);

        /// <summary>
        /// Drops what is out of range of <paramref name="point"/>, and starts on the nearest of what is
        /// wanting. Missing ground right under it is built in this call, and so is more until the
        /// clock reads <paramref name="buildHereUntil"/>.
        /// </summary>
        public void Follow(Vector3 point, double buildHereUntil = 0)
        {
            if (settledAt is Vector3 last && last.Equals(point)) return;
            var cell = GridPoint.At(Land, point);
            var (column, row) = (ChunkRings.Remainder(cell.Column, Land.Columns), ChunkRings.Remainder(cell.Row, Land.Rows));
            var (homeX, homeZ) = ((cell.Column - column) / Land.Columns, (cell.Row - row) / Land.Rows);
            var (withinX, withinZ) = (column * (double)Land.CellSize + cell.Offset.x, row * (double)Land.CellSize + cell.Offset.z);

            var nextBuilder = PendingCount = 0;
            foreach (var step in Rings.Around)
            {
                var (x, z) = (homeX + step.X, homeZ + step.Z);
                var chunk = chunks[Rings.SlotOf(x, z)];
                if ((chunk.Column, chunk.Row) != (x * Land.Columns, z * Land.Rows))
                {
                    chunk.Hide();
                    (chunk.Column, chunk.Row) = (x * Land.Columns, z * Land.Rows);
                }
                var (gapX, gapZ) = (Gap(withinX, step.X, Rings.Width), Gap(withinZ, step.Z, Rings.Depth));
                var distance = Math.Sqrt(gapX * gapX + gapZ * gapZ);
                if (!Wants(chunk, distance)) continue;

                var (lod, isSolid) = (Rings.LodAt(distance), Rings.IsSolid(distance, wasSolid: false));
                var isMissingUnderfoot = distance <= Land.CellSize && (!chunk.IsShown || isSolid);
                if (isMissingUnderfoot || (buildHereUntil > 0 && Time.realtimeSinceStartupAsDouble < buildHereUntil))
                {
                    chunk.Builder?.Drop();
                    onMainThread.Run(Created(chunk), lod, isSolid);
                    continue;
                }
                PendingCount++;
                // A build under way is left to finish, or a fast target would never see one.
                if (chunk.Builder != null) continue;
                while (nextBuilder < builders.Length && builders[nextBuilder].IsBusy) nextBuilder++;
                if (nextBuilder < builders.Length) builders[nextBuilder].Start(Created(chunk), lod, isSolid);
            }
            settledAt = PendingCount == 0 ? point : null;
            if (PendingCount > 0) BuildPump.Require();
        }

        /// <summary>Makes a few of the objects that are yet to be needed, so that a turn or a jump later makes none.</summary>
        public void Stock()
        {
            var end = Math.Min(stocked + ObjectsStockedInAFrame, chunks.Count);
            while (stocked < end) Created(chunks[stocked++]);
        }

        public void ShiftOrigin(long columns, long rows)
        {
            (Land.OriginColumn, Land.OriginRow, settledAt) = (Land.OriginColumn + columns, Land.OriginRow + rows, null);
            foreach (var chunk in chunks)
                if (chunk.IsShown) chunk.Place(Land);
        }

        public void Destroy()
        {
            foreach (var builder in builders) builder.Destroy();
            onMainThread.Destroy();
            foreach (var chunk in chunks) chunk.Destroy();
            root.Destroy();
        }

        /// <summary>Along one axis, from a point within the target's chunk to the chunk that many steps on.</summary>
        static double Gap(double within, int steps, double side) =>
            Math.Max(Math.Max(steps * side - within, within - (steps + 1) * side), 0);

        /// <summary>Takes from a chunk what it no longer needs, and gives whether it needs a build.</summary>
        bool Wants(Chunk chunk, double distance)
        {
            if (!Rings.IsInView(distance, chunk.IsShown))
            {
                chunk.Hide();
                return false;
            }
            var isSolid = Rings.IsSolid(distance, chunk.IsSolid);
            if (!isSolid) chunk.RemoveCollider();
            var isRight = chunk.IsShown && chunk.IsSolid == isSolid && Rings.Suits(chunk.Lod, distance);
            if (isRight) chunk.Builder?.Drop();
            return !isRight && !chunk.HasFailed;
        }

        Chunk Created(Chunk chunk)
        {
            if (chunk.Exists) return chunk;
            chunk.Create(Root, root.Flags);
            chunk.Dress(look.Material, look.Layer, look.Tag);
            return chunk;
        }
    }
}
