using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// Shows an LDraw model as one mesh, with a material for each colour or, if it is optimised, for
    /// each finish. With no file it shows a built-in sample.
    /// </summary>
    [AddComponentMenu("Meshkiln/Kiln LDraw")]
    public sealed class KilnLDraw : KilnBehaviour
    {
        /// <summary>The model, with its parts. Each imported .ldr or .mpd file holds one.</summary>
        [Tooltip("An imported .ldr or .mpd file. It brings its parts into builds. None: a sample.")]
        public LDrawAsset File;

        /// <summary>How to load it.</summary>
        public LDrawDesc Description = LDrawDesc.ForGames();

        /// <summary>What its materials are copied from, or null for the package's own.</summary>
        [Tooltip("What its materials are copied from. None: the package's own.")]
        public Material Template;

        private protected override Material MaterialTemplate => Template;

        private protected override bool HasFile => true;

        private protected override void Load(KilnScene scene)
        {
            var desc = Description?.ForOneMesh();
            if (File != null) File.LoadInto(scene, desc);
            else scene.LoadLDrawSample(desc);
        }

        private protected override Recipe Snapshot() =>
            File != null ? Recipe.LDraw(File, Description) : Recipe.LDrawSample(Description);
    }
}
