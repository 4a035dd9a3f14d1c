using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// An LDraw model with the parts that it places, so that it loads where there is no library.
    /// Each imported model holds one, as a pack with the resolution and stud logos of its import.
    /// </summary>
    public sealed class LDrawAsset : ScriptableObject
    {
        // Not the object's name, which only the main thread may read.
        [SerializeField, HideInInspector] string fileName = "";
        [SerializeField, HideInInspector] byte[] model = Array.Empty<byte>();
        [SerializeField, HideInInspector] byte[] parts = Array.Empty<byte>();

        /// <summary>Wraps a file's content, without a copy. The asset is yours to destroy.</summary>
        /// <param name="bytes">An .ldr, .mpd, .dat or .io file, or what <see cref="KilnScene.PackLDraw"/> gave.</param>
        /// <param name="name">What messages call it.</param>
        /// <param name="libraryZip">A zipped parts library, or null for a pack or the few built-in bricks.</param>
        public static LDrawAsset Create(byte[] bytes, string name, byte[] libraryZip = null)
        {
            Argument.NotNull(bytes, nameof(bytes));
            Argument.NotNull(name, nameof(name));
            var asset = CreateInstance<LDrawAsset>();
            (asset.name, asset.fileName) = (name, name);
            (asset.model, asset.parts) = (bytes, libraryZip ?? Array.Empty<byte>());
            return asset;
        }

        /// <summary>Loads the model into <paramref name="scene"/>, on any thread.</summary>
        public void LoadInto(KilnScene scene, LDrawDesc desc = null)
        {
            using var library = parts.Length == 0 ? null : new LDrawLibrary(parts);
            Argument.NotNull(scene, nameof(scene)).LoadLDraw(model, fileName, library, desc);
        }

        /// <summary>A builder that has opened the model.</summary>
        internal BrickBuilder OpenBuilder()
        {
            using var library = parts.Length == 0 ? null : new LDrawLibrary(parts);
            return BrickBuilder.Open(model, fileName, library);
        }
    }
}
