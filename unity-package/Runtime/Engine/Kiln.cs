using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// One-line calls that make or refill a Mesh, on the main thread. A new Mesh is yours to
    /// destroy. A call that throws has changed nothing. Warnings go to the Console.
    /// </summary>
    public static partial class Kiln
    {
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

        static Mesh NewMesh(KilnScene scene, string name)
        {
            using var flat = new KilnMesh();
            scene.Flatten(flat);
            var mesh = NewMesh(flat, name);
            WarningLog.Report(scene, mesh);
            return mesh;
        }

        static void Refill(KilnScene scene, Mesh mesh)
        {
            using var flat = new KilnMesh();
            scene.Flatten(flat);
            flat.ApplyTo(mesh, joinSubmeshes: true);
            WarningLog.Report(scene, mesh);
        }
    }
}
