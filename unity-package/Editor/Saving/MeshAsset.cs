using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Meshkiln.Editor
{
    /// <summary>
    /// A mesh in an .asset file, with those of its materials and textures that are no assets yet.
    /// Saving over such a file changes its objects in place, so references to them hold.
    /// </summary>
    sealed class MeshAsset
    {
        readonly string path;
        readonly Dictionary<Object, Object> copies = new Dictionary<Object, Object>();

        /// <summary>The file's earlier sub-assets that nothing has taken over yet.</summary>
        readonly List<Object> spare;

        MeshAsset(string path)
        {
            this.path = path;
            var main = AssetDatabase.LoadMainAssetAtPath(path);
            spare = AssetDatabase.LoadAllAssetsAtPath(path)
                .Where(it => it is Material or Texture || (it is Mesh && it != main && it.name.EndsWith(" Collider", StringComparison.Ordinal)))
                .ToList();
        }

        public Mesh Mesh { get; private set; }

        /// <summary><see cref="Mesh"/>, or a copy in the same file without its lines.</summary>
        public Mesh ForCollider { get; private set; }

        /// <summary>For a renderer's slots.</summary>
        public Material[] Materials { get; private set; }

        public static MeshAsset Save(Mesh source, Material[] materials, string path)
        {
            var earlier = AssetDatabase.LoadMainAssetAtPath(path);
            if (earlier != null && !(earlier is Mesh))
                throw new ArgumentException($"{path} holds a {earlier.GetType().Name}, not a mesh. Choose another name.");
            var copy = Object.Instantiate(source);
            try
            {
                (copy.name, copy.hideFlags) = (Path.GetFileNameWithoutExtension(path), HideFlags.None);
                var asset = new MeshAsset(path);
                asset.Write(copy, (Mesh)earlier, materials);
                return asset;
            }
            finally
            {
                if (!EditorUtility.IsPersistent(copy)) Object.DestroyImmediate(copy);
            }
        }

        void Write(Mesh copy, Mesh earlier, Material[] materials)
        {
            if (earlier == null)
            {
                AssetDatabase.CreateAsset(Mesh = copy, path);
            }
            else
            {
                // Without this, renderers go on drawing the old buffers.
                earlier.Clear();
                Overwrite(Mesh = earlier, copy);
            }
            // A slot that is to keep one of the file's own objects keeps it as it is.
            spare.RemoveAll(it => materials.Any(slot => slot == it || TexturesOf(slot).Contains(it)));
            Materials = materials.Select((material, slot) => Store(material, slot, CopyMaterial)).ToArray();
            ForCollider = LineSubmeshes.AreIn(Mesh) ? StoreWithoutLines() : Mesh;
            foreach (var unused in spare) Object.DestroyImmediate(unused, true);
            EditorUtility.SetDirty(Mesh);
            AssetDatabase.SaveAssetIfDirty(Mesh);
        }

        Mesh StoreWithoutLines()
        {
            var solid = LineSubmeshes.CopyWithout(Mesh);
            var stored = Store(solid, 0, it => Object.Instantiate(it));
            Object.DestroyImmediate(solid);
            return stored;
        }

        static IEnumerable<Object> TexturesOf(Material material) => material == null
            ? Enumerable.Empty<Object>()
            : material.GetTexturePropertyNames().Select(name => material.GetTexture(name));

        Material CopyMaterial(Material source)
        {
            var copy = new Material(source);
            foreach (var name in source.GetTexturePropertyNames())
            {
                var number = copies.Keys.Count(it => it is Texture);
                copy.SetTexture(name, Store(source.GetTexture(name), number, it => Object.Instantiate(it)));
            }
            return copy;
        }

        /// <summary>
        /// Gives the asset that stands for <paramref name="source"/>. Its name begins with its number,
        /// by which the next save finds it: a renderer's third slot stays the third material.
        /// </summary>
        T Store<T>(T source, int number, Func<T, T> makeCopy) where T : Object
        {
            if (source == null || EditorUtility.IsPersistent(source)) return source;
            if (copies.TryGetValue(source, out var stored)) return (T)stored;
            var (copy, prefix) = (makeCopy(source), $"{number} ");
            (copy.name, copy.hideFlags) = (prefix + source.name, HideFlags.None);
            stored = spare.Find(it => it.GetType() == copy.GetType() && it.name.StartsWith(prefix, StringComparison.Ordinal));
            if (stored == null)
            {
                AssetDatabase.AddObjectToAsset(stored = copy, Mesh);
            }
            else
            {
                spare.Remove(stored);
                Overwrite(stored, copy);
                Object.DestroyImmediate(copy);
            }
            return (T)(copies[source] = stored);
        }

        static void Overwrite(Object asset, Object content)
        {
            EditorUtility.CopySerialized(content, asset);
            EditorUtility.SetDirty(asset);
        }
    }
}
