using UnityEngine;

namespace Meshkiln.Samples
{
    /// <summary>Loads an LDraw model while the game runs, as a GameObject for each part or as one LOD Group, and turns it.</summary>
    public sealed class ModelLoader : MonoBehaviour
    {
        [SerializeField, Tooltip("An .ldr or .mpd file, with .bytes after its name.")]
        TextAsset file = null;

        [SerializeField, Tooltip("LDraw.org's complete.zip, or an ldraw folder. Empty: the built-in bricks.")]
        string libraryPath = "";

        [SerializeField, Tooltip("Keep only what can be seen, in levels of detail, with boxes to collide with.")]
        bool optimize = false;

        [SerializeField, Tooltip("In degrees a second.")]
        float turnSpeed = 20;

        ModelInstance model;

        void OnEnable()
        {
            using var library = libraryPath == "" ? null : new LDrawLibrary(libraryPath);
            using var scene = new KilnScene();
            var desc = LDrawDesc.ForGames();
            desc.Optimize = optimize;
            desc.Optimization = new OptimizeDesc { LodCount = 5, ColliderBoxes = 8 };
            // The bytes may as well come from a download or a saved game.
            scene.LoadLDraw(file.bytes, file.name, library, desc);
            model = Kiln.Instantiate(scene, transform);
        }

        void Update() => transform.localRotation = Quaternion.Euler(0, turnSpeed * Time.time, 0);

        // This frees the model's meshes and materials too.
        void OnDisable() => model?.Dispose();
    }
}
