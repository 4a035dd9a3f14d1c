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
            try
            {
                var pack = scene.PackLDraw(path, library, desc);
                var missing = scene.GetMissingFiles();
                if (library != null || missing.Length == 0) return pack;
                throw NoLibrary($"Not found: {string.Join(", ", missing.Take(5))} ({missing.Length} in all)");
            }
            catch (MeshkilnException exception) when (library == null && exception.Code == ErrorCode.IO)
            {
                throw NoLibrary(exception.Message);
            }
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

        static IOException NoLibrary(string lack) =>
            new IOException($"it needs the LDraw parts library, and this computer has none. {Cure}.\n{lack}");
    }
}
