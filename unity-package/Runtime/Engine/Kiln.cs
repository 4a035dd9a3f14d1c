using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// One-line calls that make or refill a Mesh, on the main thread. A new Mesh is yours to
    /// destroy. A refill gives whether the topology changed, so that the indices were replaced too.
    /// A call that throws has changed nothing. Warnings go to the Console.
    /// </summary>
    public static partial class Kiln
    {
        /// <summary>
        /// A lit material that shows any mesh made here in its colours, in the current render
        /// pipeline. It is a shared asset: to change it, make a copy.
        /// </summary>
        public static Material Material => StockMaterial.Plain;

        /// <summary>
        /// Frees the native memory that these calls keep, one build's worth for each generator, to
        /// make the next call quick, and the copies of displaced meshes.
        /// </summary>
        public static void FreeMemory()
        {
            Workbench.FreeAll();
            SourceMesh.ForgetAll();
        }

        static Mesh NewMesh(KilnMesh source, string name)
        {
            var mesh = new Mesh { name = name };
            try
            {
                // One submesh, since the caller has no list of materials to match several.
                source.ApplyTo(mesh, joinSubmeshes: true);
                return mesh;
            }
            catch
            {
                Objects.Destroy(mesh);
                throw;
            }
        }

        static Mesh NewMesh(Workbench bench, string name)
        {
            var mesh = NewMesh(bench.Mesh, name);
            bench.Warnings.Report(bench.Mesh, mesh);
            return mesh;
        }

        static bool Refill(Workbench bench, Mesh mesh)
        {
            var topologyChanged = bench.Mesh.ApplyTo(mesh, joinSubmeshes: true);
            bench.Warnings.ReportIfNew(bench.Mesh, mesh);
            return topologyChanged;
        }

        static Mesh NewMesh(Recipe file, string name)
        {
            using var scene = new KilnScene();
            using var flat = new KilnMesh();
            file.Run(flat, scene);
            var mesh = NewMesh(flat, name);
            WarningLog.Report(scene, mesh);
            return mesh;
        }

        static bool Refill(Recipe file, Mesh mesh)
        {
            using var scene = new KilnScene();
            using var flat = new KilnMesh();
            file.Run(flat, scene);
            var topologyChanged = flat.ApplyTo(mesh, joinSubmeshes: true);
            WarningLog.Report(scene, mesh);
            return topologyChanged;
        }
    }
}
