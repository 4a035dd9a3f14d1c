using System;
using System.Linq;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// The native copy of a Mesh that is displaced. It is made on the main thread and never changes,
    /// so any number of builds can share it.
    /// </summary>
    sealed class SourceMesh
    {
        static readonly ConditionalWeakTable<Mesh, SourceMesh> Copies = new();

        readonly Mesh original;
        readonly string name;
        readonly ((int, int, int) Counts, Vector3 Min, Vector3 Max) outline;

        /// <summary>Each submesh's indices. The library holds them as one list.</summary>
        readonly int[][] submeshes;

        bool isForgotten, isShared;

        SourceMesh(Mesh mesh)
        {
            (original, name, outline) = (mesh, mesh.name, OutlineOf(mesh));
            submeshes = KilnMesh.TrianglesOf(mesh, fault => Refusal(fault));
            IndexCount = submeshes.Sum(part => part.Length);
            Native = new KilnMesh();
            try
            {
                Native.Read(mesh, submeshes);
            }
            catch (MeshkilnException fault)
            {
                Native.Dispose();
                throw Refusal($"cannot be used: {fault.Message}", fault.Code);
            }
        }

        public KilnMesh Native { get; }

        public int SubmeshCount => submeshes.Length;

        public int IndexCount { get; }

        /// <summary>Unity tells no one of an edit, so one that keeps the counts and the bounds goes unseen.</summary>
        public bool IsCurrent => !isForgotten && original != null && OutlineOf(original) is var now
            && now.Counts == outline.Counts && now.Min.Equals(outline.Min) && now.Max.Equals(outline.Max);

        /// <summary>Null, without a call to Unity, unless the description displaces a Mesh.</summary>
        public static SourceMesh Of(SurfaceDesc desc)
        {
            if (desc.Kind != SurfaceKind.Displacement || desc.KilnSource != null || desc.Source == null) return null;
            if (Copies.TryGetValue(desc.Source, out var copy) && copy.IsCurrent) return copy;
            Forget(desc.Source);
            copy = new SourceMesh(desc.Source);
            Copies.Add(desc.Source, copy);
            return copy;
        }

        public static void Forget(Mesh mesh)
        {
            if (!Copies.TryGetValue(mesh, out var copy)) return;
            Copies.Remove(mesh);
            copy.isForgotten = true;
            if (!copy.isShared) copy.Native.Dispose();
        }

        public static void ForgetAll()
        {
            foreach (var entry in Copies.ToArray()) Forget(entry.Key);
        }

        /// <summary>A job may yet need it, so it is left for the garbage collector to free.</summary>
        public void Share() => isShared = true;

        public void RefuseAsTarget(Mesh target)
        {
            if (ReferenceEquals(target, original)) throw Refusal("is also the mesh to fill; fill another");
        }

        /// <summary>Gives where each submesh ends in <paramref name="kept"/>: some of the triangles, in their order.</summary>
        public void FindEnds(Span<int> ends, ReadOnlySpan<int> kept)
        {
            for (int i = 0, end = 0; i < ends.Length; ends[i++] = end)
            {
                var all = submeshes[i];
                for (var at = 0; at < all.Length && end < kept.Length; at += 3)
                    if (all[at] == kept[end] && all[at + 1] == kept[end + 1] && all[at + 2] == kept[end + 2]) end += 3;
            }
        }

        static ((int, int, int) Counts, Vector3 Min, Vector3 Max) OutlineOf(Mesh mesh)
        {
            var (indices, bounds) = (0, mesh.bounds);
            for (var i = mesh.subMeshCount - 1; i >= 0; i--) indices += mesh.GetSubMesh(i).indexCount;
            return ((mesh.vertexCount, mesh.subMeshCount, indices), bounds.min, bounds.max);
        }

        MeshkilnException Refusal(string fault, ErrorCode code = ErrorCode.InvalidArgument) =>
            new MeshkilnException(code, $"surface: the source mesh \"{name}\" {fault}");
    }
}
