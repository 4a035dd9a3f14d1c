using System.IO;
using UnityEngine;

namespace Meshkiln
{
    public static partial class Kiln
    {
        /// <summary>
        /// Makes one mesh of an LDraw file, with its colours in the vertices. For parts and
        /// materials, see <see cref="Instantiate"/>. A null library is the few built-in bricks.
        /// </summary>
        public static Mesh LDraw(string path, LDrawLibrary library = null, LDrawDesc desc = null) =>
            NewMesh(Recipe.LDraw(path, library, desc), Path.GetFileNameWithoutExtension(path));

        /// <summary>The same from a file's content.</summary>
        public static Mesh LDraw(byte[] bytes, LDrawLibrary library = null, LDrawDesc desc = null) =>
            NewMesh(Recipe.LDraw(bytes, library, desc), "Model");

        /// <summary>The same from an imported file, which holds its parts.</summary>
        public static Mesh LDraw(LDrawAsset file, LDrawDesc desc = null) => NewMesh(Recipe.LDraw(file, desc), file.name);

        /// <summary>Refills <paramref name="mesh"/> with an LDraw file.</summary>
        public static bool LDraw(string path, Mesh mesh, LDrawLibrary library = null, LDrawDesc desc = null) =>
            Refill(Recipe.LDraw(path, library, desc), mesh);

        /// <summary>The same from a file's content.</summary>
        public static bool LDraw(byte[] bytes, Mesh mesh, LDrawLibrary library = null, LDrawDesc desc = null) =>
            Refill(Recipe.LDraw(bytes, library, desc), mesh);

        /// <summary>The same from an imported file.</summary>
        public static bool LDraw(LDrawAsset file, Mesh mesh, LDrawDesc desc = null) => Refill(Recipe.LDraw(file, desc), mesh);
    }
}
