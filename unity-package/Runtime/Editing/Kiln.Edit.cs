using System;
using UnityEngine;

namespace Meshkiln
{
    public static partial class Kiln
    {
        /// <summary>As <see cref="KilnMesh.Weld"/>, on a readable Mesh of triangles, in place.</summary>
        public static void Weld(Mesh mesh, WeldDesc desc = null) => Edit(mesh, copy =>
        {
            copy.Weld(desc);
            return true;
        });

        /// <summary>As <see cref="KilnMesh.Simplify"/>, on a readable Mesh of triangles, in place.</summary>
        /// <returns>The error, in metres.</returns>
        public static float Simplify(Mesh mesh, SimplifyDesc desc = null) => Edit(mesh, copy => copy.Simplify(desc));

        /// <summary>Every submesh keeps its number, even an empty one, since the materials go by that.</summary>
        static T Edit<T>(Mesh mesh, Func<KilnMesh, T> edit)
        {
            using var copy = new KilnMesh();
            copy.Read(mesh);
            var result = edit(copy);
            var ends = new int[mesh.subMeshCount];
            for (var i = 0; i < copy.Info.SubmeshCount; i++)
            {
                var part = copy.GetSubmesh(i);
                ends.AsSpan(part.Material).Fill(part.FirstIndex + part.IndexCount);
            }
            if (ends.Length > copy.Info.SubmeshCount) copy.SubmeshEnds = ends;
            copy.ApplyTo(mesh);
            new WarningLog().Report(copy, mesh);
            return result;
        }
    }
}
