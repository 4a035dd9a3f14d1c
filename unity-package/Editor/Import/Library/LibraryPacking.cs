using System.IO;
using System.Linq;

namespace Meshkiln.Editor
{
    /// <summary>Packs a model with this computer's library, and says what to do where that is lacking.</summary>
    static class LibraryPacking
    {
        const string Cure = "Open Edit > Preferences > Meshkiln (on a Mac, Unity > Settings > Meshkiln) and press "
            + "Download, or choose a library that you have. Models in the project then import again by themselves";

        /// <summary>Loads the model into <paramref name="scene"/>, and gives its pack.</summary>
        public static byte[] Pack(KilnScene scene, string path, LDrawDesc desc)
        {
            using var library = Open();
            var pack = TryPack(scene, path, library, desc, out var lack);
            if (lack == null) return pack;
            if (library == null)
                throw new IOException($"it needs the LDraw parts library, and this computer has none. {Cure}.\n{lack}");

            // A library lacks the built-in bricks, so a model that is made of those goes without it.
            using var trial = new KilnScene();
            var quick = desc.Copy();
            quick.Optimize = false;
            TryPack(trial, path, null, quick, out lack);
            if (lack == null) return scene.PackLDraw(path, null, desc);
            return pack ?? scene.PackLDraw(path, library, desc);
        }

        static LDrawLibrary Open()
        {
            try
            {
                return LibraryLocator.Current.Open();
            }
            catch (MeshkilnException exception)
            {
                throw new IOException($"the LDraw parts library does not open. {Cure}.\n{exception.Message}");
            }
        }

        /// <summary>Gives null if too much is missing. <paramref name="lack"/> tells what is, or is null.</summary>
        static byte[] TryPack(KilnScene scene, string path, LDrawLibrary library, LDrawDesc desc, out string lack)
        {
            try
            {
                var pack = scene.PackLDraw(path, library, desc);
                var missing = scene.GetMissingFiles();
                lack = missing.Length == 0 ? null : $"Not found: {string.Join(", ", missing.Take(5))} ({missing.Length} in all)";
                return pack;
            }
            catch (MeshkilnException exception) when (exception.Code == ErrorCode.IO)
            {
                lack = exception.Message;
                return null;
            }
        }
    }
}
