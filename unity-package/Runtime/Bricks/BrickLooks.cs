using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>What draws one part or submodel in one colour. A missing part has no mesh.</summary>
    sealed class BrickLook
    {
        public Mesh Mesh;
        public Material[] Materials = System.Array.Empty<Material>();

        /// <summary><paramref name="first"/> takes the first slot, unless it is null.</summary>
        public void ShowOn(GameObject target, Material first = null)
        {
            if (!target.TryGetComponent(out MeshFilter filter)) filter = target.AddComponent<MeshFilter>();
            if (!target.TryGetComponent(out MeshRenderer renderer)) renderer = target.AddComponent<MeshRenderer>();
            filter.sharedMesh = Mesh;
            renderer.sharedMaterials = first == null ? Materials : Materials.Skip(1).Prepend(first).ToArray();
            if (target.TryGetComponent(out MeshCollider collider) && collider.sharedMesh == null) collider.sharedMesh = Mesh;
        }
    }

    /// <summary>The meshes and materials of a builder's items. A part has one mesh, whatever its colour.</summary>
    sealed class BrickLooks
    {
        /// <summary>Of every model, since a copied object has its original's.</summary>
        static readonly HashSet<Material> AllMaterials = new HashSet<Material>();

        readonly BrickBuilder builder;
        readonly Material template;
        readonly Object context;
        readonly Dictionary<(string Name, int Color, Matrix4x4 Shear), BrickLook> looks = new();
        readonly Dictionary<(string Name, Matrix4x4 Shear), Mesh> shared = new();
        readonly Dictionary<(string Name, int Color), Material> materials = new();
        readonly List<Object> made = new List<Object>();
        readonly HashSet<string> warnings = new HashSet<string>();

        public BrickLooks(BrickBuilder builder, Material template, Object context) =>
            (this.builder, this.template, this.context) = (builder, template, context);

        public static bool Made(Material material) => AllMaterials.Contains(material);

        public BrickLook Of(string name, int color) => Of(name, color, Matrix4x4.identity);

        public BrickLook Of(string name, int color, Matrix4x4 rest)
        {
            if (!Poses.Deforms(rest)) rest = Matrix4x4.identity;
            if (looks.TryGetValue((name, color, rest), out var look)) return look;
            looks[(name, color, rest)] = look = new BrickLook();
            try
            {
                using var scene = new KilnScene();
                builder.LoadPart(scene, name, color);
                foreach (var warning in scene.GetWarnings()) Warn(warning);
                Fill(look, scene, name, rest);
            }
            catch (MeshkilnException exception)
            {
                Warn(exception.Message);
            }
            return look;
        }

        public void Destroy()
        {
            Objects.DestroyAll(made);
            AllMaterials.RemoveWhere(it => it == null);
        }

        static void Deform(Mesh mesh, Matrix4x4 rest)
        {
            var (x, y, z) = (rest.MultiplyVector(Vector3.right), rest.MultiplyVector(Vector3.up), rest.MultiplyVector(Vector3.forward));
            var (yz, zx, xy) = (Vector3.Cross(y, z), Vector3.Cross(z, x), Vector3.Cross(x, y));
            mesh.SetVertices(System.Array.ConvertAll(mesh.vertices, it => rest.MultiplyVector(it)));
            mesh.SetNormals(System.Array.ConvertAll(mesh.normals, it => (yz * it.x + zx * it.y + xy * it.z).normalized));
            mesh.RecalculateBounds();
        }

        void Fill(BrickLook look, KilnScene scene, string name, Matrix4x4 rest)
        {
            using var source = new KilnMesh();
            // The top of the scene places the item, so a lone part is its second node and its last.
            var node = scene.GetNode(scene.Info.NodeCount - 1);
            var isPart = scene.Info.NodeCount <= 2 && node.IsPart && node.Mesh >= 0;
            if (isPart) scene.GetMesh(node.Mesh, source);
            else scene.Flatten(source);
            if (!isPart || !shared.TryGetValue((name, rest), out look.Mesh))
            {
                look.Mesh = Keep(new Mesh { name = name });
                source.ApplyTo(look.Mesh);
                if (Poses.Deforms(rest)) Deform(look.Mesh, rest);
                if (isPart) shared[(name, rest)] = look.Mesh;
            }
            var slots = isPart ? node.Materials : Enumerable.Range(0, source.Info.SubmeshCount).Select(it => source.GetSubmesh(it).Material);
            var own = MaterialsOf(scene);
            look.Materials = slots.Select(index => own[index]).ToArray();
        }

        /// <summary>In the scene's order. Equal ones are shared, so that parts of one colour batch.</summary>
        Material[] MaterialsOf(KilnScene scene)
        {
            var keys = Enumerable.Range(0, scene.Info.MaterialCount).Select(scene.GetMaterial)
                .Select(it => (it.Name, it.Color.r << 24 | it.Color.g << 16 | it.Color.b << 8 | it.Color.a)).ToArray();
            if (!keys.All(materials.ContainsKey))
            {
                var set = MaterialSet.Of(scene, template);
                set.Textures.ForEach(texture => Keep(texture));
                for (var i = 0; i < keys.Length; i++)
                {
                    AllMaterials.Add(Keep(set.Materials[i]));
                    materials.TryAdd(keys[i], set.Materials[i]);
                }
            }
            return System.Array.ConvertAll(keys, key => materials[key]);
        }

        T Keep<T>(T target) where T : Object
        {
            // Leaving Play mode may skip a delayed Destroy, and would then keep what is marked DontSave.
            if (!Application.isPlaying) target.hideFlags = HideFlags.DontSave;
            made.Add(target);
            return target;
        }

        void Warn(string message)
        {
            if (warnings.Add(message)) Debug.LogWarning(message, context);
        }
    }
}
