using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>The content of a MagicaVoxel file. Each imported .vox file holds one.</summary>
    public sealed class VoxAsset : ScriptableObject
    {
        // Not the object's name, which only the main thread may read.
        [SerializeField, HideInInspector] string fileName = "";
        [SerializeField, HideInInspector] byte[] content = Array.Empty<byte>();

        /// <summary>Wraps a file's content, without a copy. The asset is yours to destroy.</summary>
        /// <param name="bytes">A .vox file.</param>
        /// <param name="name">What messages call it.</param>
        public static VoxAsset Create(byte[] bytes, string name)
        {
            Argument.NotNull(bytes, nameof(bytes));
            Argument.NotNull(name, nameof(name));
            var asset = CreateInstance<VoxAsset>();
            (asset.name, asset.fileName, asset.content) = (name, name, bytes);
            return asset;
        }

        /// <summary>Loads the file into <paramref name="scene"/>, on any thread.</summary>
        public void LoadInto(KilnScene scene, VoxDesc desc = null) =>
            Argument.NotNull(scene, nameof(scene)).LoadVox(content, fileName, desc);
    }
}
