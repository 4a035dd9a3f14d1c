using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>Makes a loaded scene the prefab and the sub-assets of an import.</summary>
    static class Prefab
    {
        public static void Add(ModelImport import, KilnScene scene, KilnImporter settings, Lightmapper lightmapper)
        {
            var (isOneMesh, isInstanced) = (settings.Layout == ModelLayout.OneMesh, settings.Layout == ModelLayout.Instances);
            // Instances have no objects to put colliders on, so they get one for the whole model.
            // It is planned first, since a model too large for that must fail with nothing made.
            using var whole = isInstanced && settings.GenerateColliders ? new KilnMesh() : null;
            if (whole != null) scene.Flatten(whole);
            var model = new ModelInstance(scene, parent: null, settings.Template, settings.Layout, lightmapper);
            var offset = settings.StandOnOrigin ? -Underside(scene.Info.Bounds) : Vector3.zero;
            var root = model.Root;
            if (isOneMesh)
            {
                Move(model.Meshes[0], offset);
                model.Meshes[0].name = import.Name;
                // It has children only to hold its boxes.
                for (var i = 0; i < root.transform.childCount; i++) root.transform.GetChild(i).localPosition += offset;
            }
            else
            {
                // The root stays at the origin, since an instance overrides its place.
                root = new GameObject();
                model.Root.name = "Model";
                model.Root.transform.SetParent(root.transform, worldPositionStays: false);
                model.Root.transform.localPosition += offset;
            }
            NameChildrenApart(model.Root.transform, import);
            root.name = import.Name;

            var coarse = CoarseMeshes(root);
            var solids = new Dictionary<Mesh, Mesh>();
            foreach (var mesh in model.Meshes)
            {
                var id = isOneMesh ? "mesh" : $"mesh/{WithoutFileName(mesh.name, import)}";
                var hasFaces = mesh.vertexCount > 0 && LineSubmeshes.First(mesh) > 0;
                var collides = settings.GenerateColliders && hasFaces && !isInstanced && !coarse.Contains(mesh);
                if (collides) solids[mesh] = LineSubmeshes.AreIn(mesh) ? LineSubmeshes.CopyWithout(mesh) : mesh;
                if (!settings.Readable && !collides) mesh.UploadMeshData(markNoLongerReadable: true);
                import.Add(id, mesh);
                if (collides && solids[mesh] != mesh) import.Add($"collider/{id}", solids[mesh]);
            }
            foreach (var material in model.Materials) import.Add($"material/{material.name}", material);
            foreach (var texture in model.Textures) import.Add($"texture/{texture.name}", texture);
            foreach (var filter in root.GetComponentsInChildren<MeshFilter>(includeInactive: true))
                if (solids.TryGetValue(filter.sharedMesh, out var solid))
                    MeshDisplay.ColliderOf(filter, add: true).sharedMesh = solid;
            if (whole?.TriangleCount > 0) AddCollider(model.Root, whole, import);
            settings.Complete(model);
            import.AddRoot(root);
        }

        static void AddCollider(GameObject target, KilnMesh whole, ModelImport import)
        {
            var mesh = new Mesh { name = $"{import.Name} Collider" };
            import.Add("collider", mesh);
            whole.ApplyTo(mesh, joinSubmeshes: true);
            mesh.subMeshCount = LineSubmeshes.First(mesh);
            target.AddComponent<MeshCollider>().sharedMesh = mesh;
        }

        static Vector3 Underside(Bounds box) => new Vector3(box.center.x, box.min.y, box.center.z);

        /// <summary>Those of every level of detail but the first.</summary>
        static HashSet<Mesh> CoarseMeshes(GameObject root) => new HashSet<Mesh>(
            from lodGroup in root.GetComponentsInChildren<LODGroup>(includeInactive: true)
            from level in lodGroup.GetLODs().Skip(1)
            from renderer in level.renderers
            select renderer.GetComponent<MeshFilter>().sharedMesh);

        /// <summary>A model's own faces, levels and cells are named after its file, which the user may rename.</summary>
        static string WithoutFileName(string name, ModelImport import) =>
            $"{name} ".StartsWith($"{import.FileName} ", StringComparison.Ordinal) ? name.Substring(import.FileName.Length).TrimStart() : name;

        static void Move(Mesh mesh, Vector3 offset)
        {
            if (mesh.vertexCount == 0) return;
            var vertices = mesh.vertices;
            for (var i = 0; i < vertices.Length; i++) vertices[i] += offset;
            mesh.SetVertices(vertices);
            mesh.RecalculateBounds();
        }

        /// <summary>Unity makes the id of an object in an imported prefab from its path of names.</summary>
        static void NameChildrenApart(Transform top, ModelImport import)
        {
            var waiting = new Stack<Transform>(new[] { top });
            while (waiting.TryPop(out var parent))
            {
                var names = new UniqueNames();
                for (var i = 0; i < parent.childCount; i++)
                {
                    var child = parent.GetChild(i);
                    var name = WithoutFileName(child.gameObject.name, import).Replace('/', '\\');
                    child.gameObject.name = names.For(name == "" ? "Node" : name);
                    waiting.Push(child);
                }
            }
        }
    }
}
