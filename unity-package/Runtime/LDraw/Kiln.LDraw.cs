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
        public static Mesh LDraw(string path, LDrawLibrary library = null, LDrawDesc desc = null)
        {
            using var scene = new KilnScene();
            scene.LoadLDraw(path, library, desc?.ForOneMesh());
            return NewMesh(scene, Path.GetFileNameWithoutExtension(path));
        }

        /// <summary>Refills <paramref name="mesh"/> with an LDraw file.</summary>
        public static void LDraw(string path, LDrawLibrary library, Mesh mesh, LDrawDesc desc = null)
        {
            using var scene = new KilnScene();
            scene.LoadLDraw(path, library, desc?.ForOneMesh());
            Refill(scene, mesh);
        }

        /// <summary>Makes one mesh of an LDraw file's content.</summary>
        public static Mesh LDraw(byte[] model, LDrawLibrary library = null, LDrawDesc desc = null)
        {
            using var scene = new KilnScene();
            scene.LoadLDraw(Argument.NotNull(model, nameof(model)), "Model", library, desc?.ForOneMesh());
            return NewMesh(scene, "Model");
        }

        /// <summary>Refills <paramref name="mesh"/> with an LDraw file's content.</summary>
        public static void LDraw(byte[] model, LDrawLibrary library, Mesh mesh, LDrawDesc desc = null)
        {
            using var scene = new KilnScene();
            scene.LoadLDraw(Argument.NotNull(model, nameof(model)), "Model", library, desc?.ForOneMesh());
            Refill(scene, mesh);
        }
    }
}
