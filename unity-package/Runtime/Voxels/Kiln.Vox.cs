using System.IO;
using UnityEngine;

namespace Meshkiln
{
    public static partial class Kiln
    {
        /// <summary>
        /// Makes one mesh of a MagicaVoxel file, with its colours in the vertices. For objects and
        /// materials, see <see cref="Instantiate"/>.
        /// </summary>
        public static Mesh Vox(string path, VoxDesc desc = null) =>
            NewMesh(Recipe.Vox(path, desc), Path.GetFileNameWithoutExtension(path));

        /// <summary>The same from a file's content.</summary>
        public static Mesh Vox(byte[] bytes, VoxDesc desc = null) => NewMesh(Recipe.Vox(bytes, desc), "Voxels");

        /// <summary>The same from an imported file.</summary>
        public static Mesh Vox(VoxAsset file, VoxDesc desc = null) => NewMesh(Recipe.Vox(file, desc), file.name);

        /// <summary>Refills <paramref name="mesh"/> with a MagicaVoxel file.</summary>
        public static bool Vox(string path, Mesh mesh, VoxDesc desc = null) => Refill(Recipe.Vox(path, desc), mesh);

        /// <summary>The same from a file's content.</summary>
        public static bool Vox(byte[] bytes, Mesh mesh, VoxDesc desc = null) => Refill(Recipe.Vox(bytes, desc), mesh);

        /// <summary>The same from an imported file.</summary>
        public static bool Vox(VoxAsset file, Mesh mesh, VoxDesc desc = null) => Refill(Recipe.Vox(file, desc), mesh);
    }
}
