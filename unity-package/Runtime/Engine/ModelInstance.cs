using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A scene as GameObjects, and the assets that they share.</summary>
    public sealed class ModelInstance : IDisposable
    {
        readonly List<Mesh> meshes = new List<Mesh>();
        readonly MaterialSet materials;
        readonly Lightmapper lightmapper;

        /// <summary><paramref name="lightmapper"/> may be null.</summary>
        internal ModelInstance(KilnScene scene, Transform parent, Material template, ModelLayout layout, Lightmapper lightmapper)
        {
            if (layout == ModelLayout.Instances) lightmapper?.SkipInstances();
            else this.lightmapper = lightmapper;
            materials = MaterialSet.Of(scene, template);
            try
            {
                switch (layout)
                {
                    case ModelLayout.Hierarchy: AddHierarchy(scene, parent); break;
                    case ModelLayout.OneMesh: AddFlattened(scene, parent); break;
                    case ModelLayout.Submodels: AddSubmodels(scene, parent); break;
                    case ModelLayout.Instances: AddInstances(scene, parent); break;
                    default: throw Argument.Invalid($"model: Layout is {layout}, which is no ModelLayout");
                }
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        /// <summary>The top of the model. Copies of it share the assets below.</summary>
        public GameObject Root { get; private set; }

        /// <summary>The scene's, in its order, or the merged ones if the layout merges parts.</summary>
        public IReadOnlyList<Mesh> Meshes => meshes;

        /// <summary>In the scene's order.</summary>
        public IReadOnlyList<Material> Materials => materials.Materials;

        /// <summary>In the scene's order.</summary>
        public IReadOnlyList<Texture2D> Textures => materials.Textures;

        /// <summary>Destroys the GameObjects, the meshes, the materials and the textures.</summary>
        public void Dispose()
        {
            Objects.Destroy(Root);
            Objects.DestroyAll(meshes);
            materials.Destroy();
        }

        static SceneNode[] NodesOf(KilnScene scene) =>
            Enumerable.Range(0, scene.Info.NodeCount).Select(scene.GetNode).ToArray();

        static int[] SlotsOf(KilnMesh flat) =>
            Enumerable.Range(0, flat.Info.SubmeshCount).Select(index => flat.GetSubmesh(index).Material).ToArray();

        /// <summary>The top object is the user's to place, so no track may move it.</summary>
        static bool NeedsHolder(KilnScene scene, SceneNode[] nodes) => scene.Info.RootCount != 1 || nodes[0].Track >= 0;

        static void AddBoxes(KilnScene scene, Func<int, Transform> objectOf)
        {
            for (int i = 0, count = scene.Info.ColliderCount; i < count; i++)
            {
                var box = scene.GetCollider(i);
                var added = objectOf(box.Node).gameObject.AddComponent<BoxCollider>();
                (added.center, added.size) = (box.Bounds.center, box.Bounds.size);
            }
        }

        void AddHierarchy(KilnScene scene, Transform parent)
        {
            AddMeshes(scene);
            var nodes = NodesOf(scene);
            if (NeedsHolder(scene, nodes)) parent = Add("Model", parent);
            var placed = new Transform[nodes.Length];
            for (var i = 0; i < placed.Length; i++)
            {
                var node = nodes[i];
                placed[i] = Place(node, node.Parent < 0 ? parent : placed[node.Parent]);
                if (node.Mesh >= 0) Show(placed[i].gameObject, meshes[node.Mesh], node.Materials);
                KilnPart.Tag(placed[i].gameObject, scene, i, node);
            }
            Equip(scene, nodes, placed);
        }

        void AddFlattened(KilnScene scene, Transform parent)
        {
            using var flat = new KilnMesh();
            scene.Flatten(flat);
            Show(Add("Model", parent).gameObject, AddMesh("Model", flat), SlotsOf(flat));
            AddBoxesAlone(scene);
        }

        void AddSubmodels(KilnScene scene, Transform parent)
        {
            var (info, nodes) = (scene.Info, NodesOf(scene));
            if (NeedsHolder(scene, nodes)) parent = Add("Model", parent);
            var submodels = new Submodels(nodes, info.Bounds);
            var placed = new Transform[nodes.Length];
            var merged = new Dictionary<int, (Mesh Mesh, int[] Slots)>();
            using var flat = new KilnMesh();
            for (var i = 0; i < nodes.Length; i++)
            {
                var node = nodes[i];
                if (Submodels.IsMerged(node)) continue;
                placed[i] = Place(node, node.Parent < 0 ? parent : placed[node.Parent]);
                var original = submodels.OriginalOf(i);
                if (original == i)
                {
                    scene.FlattenGroup(i, flat);
                    var name = node.Lod < 0 ? node.Name : $"{nodes[node.Parent].Name} {node.Name}";
                    merged[i] = (AddMesh(name, flat), SlotsOf(flat));
                }
                if (original >= 0) Show(placed[i].gameObject, merged[original].Mesh, merged[original].Slots);
            }
            Equip(scene, nodes, placed);
        }

        void AddInstances(KilnScene scene, Transform parent)
        {
            AddMeshes(scene);
            foreach (var material in Materials) material.enableInstancing = true;
            Add("Model", parent).gameObject.AddComponent<KilnInstances>().Fill(scene, Meshes, Materials);
            AddBoxesAlone(scene);
        }

        void Equip(KilnScene scene, SceneNode[] nodes, Transform[] placed)
        {
            if (scene.Info.TrackCount > 0) Root.AddComponent<KilnAnimation>().Fill(scene, nodes, placed);
            DetailLevels.AddGroups(nodes, placed);
            AddBoxes(scene, node => placed[node]);
        }

        /// <summary>For a layout of one object, which gains children for just the nodes that boxes need.</summary>
        void AddBoxesAlone(KilnScene scene)
        {
            var placed = new Dictionary<int, Transform> { [-1] = Root.transform };
            var missing = new Stack<int>();
            AddBoxes(scene, index =>
            {
                for (var above = index; !placed.ContainsKey(above); above = scene.GetNode(above).Parent) missing.Push(above);
                while (missing.TryPop(out var next))
                {
                    var node = scene.GetNode(next);
                    placed[next] = Place(node, placed[node.Parent]);
                }
                return placed[index];
            });
        }

        void AddMeshes(KilnScene scene)
        {
            using var source = new KilnMesh();
            for (int i = 0, count = scene.Info.MeshCount; i < count; i++) AddMesh(scene.GetMesh(i, source), source);
        }

        Mesh AddMesh(string name, KilnMesh source)
        {
            lightmapper?.Unwrap(source, name);
            var mesh = new Mesh { name = name };
            meshes.Add(mesh);
            source.ApplyTo(mesh);
            return mesh;
        }

        Transform Place(SceneNode node, Transform parent)
        {
            var transform = Add(node.Name, parent);
            transform.localPosition = node.Position;
            transform.localRotation = node.Rotation;
            transform.localScale = node.Scale;
            if (node.IsHidden) transform.gameObject.SetActive(false);
            return transform;
        }

        void Show(GameObject target, Mesh mesh, IEnumerable<int> slots)
        {
            target.AddComponent<MeshFilter>().sharedMesh = mesh;
            target.AddComponent<MeshRenderer>().sharedMaterials = slots.Select(index => Materials[index]).ToArray();
        }

        Transform Add(string name, Transform parent)
        {
            var added = new GameObject(name);
            if (Root == null) Root = added;
            added.transform.SetParent(parent, worldPositionStays: false);
            return added.transform;
        }
    }
}
