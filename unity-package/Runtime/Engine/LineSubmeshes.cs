using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// Unity's physics fails on a mesh that has a submesh of lines. In our meshes
    /// those come after all the triangles.
    /// </summary>
    static class LineSubmeshes
    {
        public static bool AreIn(Mesh mesh) => First(mesh) < mesh.subMeshCount;

        /// <summary>Where the lines begin, which is the number of submeshes of triangles.</summary>
        public static int First(Mesh mesh)
        {
            var first = mesh.subMeshCount;
            while (first > 0 && mesh.GetSubMesh(first - 1).topology == MeshTopology.Lines) first--;
            return first;
        }

        /// <summary>A new mesh, which the caller owns.</summary>
        public static Mesh CopyWithout(Mesh mesh)
        {
            var copy = Object.Instantiate(mesh);
            (copy.name, copy.hideFlags) = ($"{mesh.name} Collider", mesh.hideFlags);
            copy.subMeshCount = First(mesh);
            return copy;
        }
    }
}
