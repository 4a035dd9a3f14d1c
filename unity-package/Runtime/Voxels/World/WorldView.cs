using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>The objects that show a world, and the choice of which chunk to mesh next. Points are in the component's frame.</summary>
    sealed class WorldView
    {
        /// <summary>The most chunks that an edit no wider than a chunk can change. So many are meshed whatever the budget.</summary>
        const int EditedInAFrame = 27;

        readonly Dictionary<Vector3Int, Entry> entries = new Dictionary<Vector3Int, Entry>();
        readonly List<Entry> queue = new List<Entry>();
        readonly List<ChunkObject> objects = new List<ChunkObject>();
        readonly Stack<ChunkObject> spare = new Stack<ChunkObject>();
        readonly Vector3Int[] changed = new Vector3Int[256];
        readonly KilnMesh built = new KilnMesh();
        readonly HiddenRoot root;

        VoxelBox[] boxes = new VoxelBox[256];
        VoxelDesc desc;
        WorldRanges ranges;
        BlockMaterials materials;
        (int Layer, string Tag) label;

        bool isListed;

        /// <summary>Where the target was when all chunks were last looked at.</summary>
        Vector3? surveyedAt;

        public WorldView(Transform owner) => root = new HiddenRoot(owner);

        public bool IsLost => root.IsLost;
        public bool IsStyled => materials != null;
        public int PendingCount => queue.Count;

        /// <summary>The chunks that edits have changed, for the owner to take.</summary>
        public Queue<Vector3Int> Edited { get; } = new Queue<Vector3Int>();

        /// <summary>Why the first chunk that failed did.</summary>
        public Exception Failure { get; private set; }

        public (int Chunks, int Colliders, long Triangles) Count()
        {
            var (colliders, triangles) = (0, 0L);
            foreach (var shown in objects) (colliders, triangles) = (colliders + shown.ColliderCount, triangles + shown.TriangleCount);
            return (objects.Count - spare.Count, colliders, triangles);
        }

        public void Match(Transform owner) => root.Match(owner);

        /// <summary>Takes <paramref name="style"/> for its own. Chunks keep their old meshes until their turn comes.</summary>
        public void Restyle(VoxelDesc style, WorldRanges distances, VoxelMaterials settings, GameObject owner)
        {
            var last = materials;
            materials = new BlockMaterials(settings, style, root.Flags);
            (desc, ranges, label, surveyedAt, Failure) = (style, distances, (owner.layer, owner.tag), null, null);
            foreach (var shown in objects)
            {
                shown.Dress(materials);
                shown.Label(label.Layer, label.Tag);
            }
            last?.Destroy();
            foreach (var entry in entries.Values) entry.IsStale = true;
        }

        /// <summary>
        /// Meshes what is wanting, nearest first, until the clock reads <paramref name="deadline"/>. The nearest
        /// chunk, the ground underfoot and small edits do not wait.
        /// </summary>
        public void Follow(VoxelWorld world, Vector3 point, double deadline)
        {
            if (!isListed) List(world);
            if (surveyedAt is not Vector3 last || Vector3.Distance(last, point) > ranges.Slack) Survey(point);
            TakeEdits(world);

            for (var meshed = 0; queue.Count > 0; meshed++)
            {
                var next = FindNext();
                var entry = queue[next];
                var isUrgent = meshed == 0 || IsUnderfoot(entry) || (entry.IsEdited && meshed < EditedInAFrame);
                if (!isUrgent && Time.realtimeSinceStartupAsDouble >= deadline) break;
                queue[next] = queue[queue.Count - 1];
                queue.RemoveAt(queue.Count - 1);
                Build(world, entry);
            }
            // The rest of a large edit takes its turn within the budget.
            foreach (var entry in queue) entry.IsEdited = false;
        }

        public void Destroy()
        {
            foreach (var shown in objects) shown.Destroy();
            materials?.Destroy();
            built.Dispose();
            root.Destroy();
        }

        /// <summary>Notes every chunk. From then on, the changed ones are enough.</summary>
        void List(VoxelWorld world)
        {
            while (world.Take(changed) > 0) { }
            foreach (var chunk in world.GetChunks()) entries.Add(chunk, new Entry { Chunk = chunk });
            isListed = true;
        }

        void Survey(Vector3 point)
        {
            surveyedAt = point;
            queue.Clear();
            foreach (var entry in entries.Values)
            {
                entry.IsQueued = false;
                Consider(entry);
            }
        }

        void TakeEdits(VoxelWorld world)
        {
            for (int count; (count = world.Take(changed)) > 0;)
            {
                foreach (var chunk in changed.AsSpan(0, count))
                {
                    if (!entries.TryGetValue(chunk, out var entry)) entries.Add(chunk, entry = new Entry { Chunk = chunk });
                    entry.IsStale = true;
                    Edited.Enqueue(chunk);
                    Consider(entry);
                    entry.IsEdited = entry.IsQueued;
                }
            }
        }

        /// <summary>Takes from a chunk what it no longer needs, and queues it if it needs a build.</summary>
        void Consider(Entry entry)
        {
            var distance = entry.Distance = ranges.Distance(surveyedAt.Value, entry.Chunk);
            if (entry.IsQueued) return;
            if (!ranges.IsInView(distance, entry.IsBuilt))
            {
                Hide(entry);
                return;
            }
            var isSolid = ranges.IsSolid(distance, entry.IsSolid);
            if (!isSolid) entry.Shown?.RemoveColliders();
            entry.IsSolid &= isSolid;
            if (entry.IsBuilt && !entry.IsStale && entry.IsSolid == isSolid && ranges.Suits(entry.Lod, distance)) return;
            entry.IsQueued = true;
            queue.Add(entry);
        }

        bool IsUnderfoot(Entry entry) => !entry.IsSolid && entry.Distance <= 2 * ranges.Slack && ranges.IsSolid(entry.Distance, false);

        /// <summary>The nearest of what is underfoot, or else of what was edited, or else of all.</summary>
        int FindNext()
        {
            var (best, bestRank, bestDistance) = (0, int.MaxValue, 0f);
            for (var i = 0; i < queue.Count; i++)
            {
                var entry = queue[i];
                var rank = entry.IsEdited ? 1 : 2;
                if (rank > bestRank && entry.Distance > 2 * ranges.Slack) continue;
                if (IsUnderfoot(entry)) rank = 0;
                if (rank < bestRank || (rank == bestRank && entry.Distance < bestDistance)) (best, bestRank, bestDistance) = (i, rank, entry.Distance);
            }
            return best;
        }

        /// <summary>A chunk that fails keeps its last mesh, and is not tried again until something changes.</summary>
        void Build(VoxelWorld world, Entry entry)
        {
            (entry.IsQueued, entry.IsEdited, entry.IsStale, entry.IsBuilt) = (false, false, false, true);
            (entry.Lod, entry.IsSolid) = (ranges.LodAt(entry.Distance), ranges.IsSolid(entry.Distance, entry.IsSolid));
            var first = entry.Chunk * VoxelWorld.ChunkSide;
            // Under one matrix, two chunks' shared corners reach the screen as the same bits.
            (desc.Lod, desc.FirstCell) = (entry.Lod, desc.Watertight ? first : Vector3Int.zero);
            try
            {
                built.Build(world, entry.Chunk, desc);
                if (built.Info.SubmeshCount == 0)
                {
                    Shelve(entry);
                    return;
                }
                entry.Shown ??= Take();
                entry.Shown.Show(built, Vector3.Scale(first - desc.FirstCell, desc.VoxelSize), materials);
                if (!entry.IsSolid) return;
                var count = world.GetBoxes(entry.Chunk, ref boxes, desc);
                entry.Shown.SetColliders(boxes.AsSpan(0, count), desc);
            }
            catch (MeshkilnException exception)
            {
                Failure ??= exception;
            }
        }

        ChunkObject Take()
        {
            if (spare.Count > 0) return spare.Pop();
            var made = new ChunkObject(root.Transform, root.Flags);
            made.Label(label.Layer, label.Tag);
            objects.Add(made);
            return made;
        }

        void Hide(Entry entry)
        {
            Shelve(entry);
            (entry.IsBuilt, entry.IsSolid, entry.IsEdited) = (false, false, false);
        }

        void Shelve(Entry entry)
        {
            if (entry.Shown == null) return;
            entry.Shown.Hide();
            spare.Push(entry.Shown);
            entry.Shown = null;
        }

        /// <summary>A chunk that has, or had, faces.</summary>
        sealed class Entry
        {
            public Vector3Int Chunk;

            /// <summary>Null if it is out of view, yet to be built, or has no faces.</summary>
            public ChunkObject Shown;

            public float Distance;
            public int Lod;
            public bool IsBuilt, IsStale, IsSolid, IsQueued, IsEdited;
        }
    }
}
