using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>The generators' entries in the GameObject menu and the Hierarchy's context menu.</summary>
    static class CreateMenu
    {
        const string Folder = "GameObject/Meshkiln/";

        /// <summary>Among Unity's own entries that create objects.</summary>
        const int Priority = 10;

        [MenuItem(Folder + "Pipe", false, Priority)]
        static void Pipe(MenuCommand command) => Create<KilnPipe>("Pipe", command);

        [MenuItem(Folder + "Pipe Network", false, Priority)]
        static void PipeNetwork(MenuCommand command) => Create<KilnPipeNetwork>("Pipe Network", command);

        [MenuItem(Folder + "Pipe Port", false, Priority)]
        static void PipePort(MenuCommand command) => Create<KilnPort>("Pipe Port", command);

        [MenuItem(Folder + "Surface", false, Priority)]
        static void Surface(MenuCommand command) => Create<KilnSurface>("Surface", command);

        [MenuItem(Folder + "Terrain", false, Priority)]
        static void Terrain(MenuCommand command) => Create<KilnTerrain>("Terrain", command);

        [MenuItem(Folder + "Terrain Streamer", false, Priority)]
        static void TerrainStreamer(MenuCommand command) => Create<KilnTerrainStreamer>("Terrain Streamer", command);

        [MenuItem(Folder + "Voxels", false, Priority)]
        static void Voxels(MenuCommand command) => Create<KilnVoxels>("Voxels", command);

        [MenuItem(Folder + "Voxel World", false, Priority)]
        static void VoxelWorld(MenuCommand command) => Create<KilnVoxelWorld>("Voxel World", command);

        [MenuItem(Folder + "LDraw Model", false, Priority)]
        static void LDraw(MenuCommand command) => Create<KilnLDraw>("LDraw Model", command);

        // The factory records the undo and applies the user's presets. It places the object as it does
        // a cube, in Prefab Mode too.
        public static T Create<T>(string name, MenuCommand command) where T : MonoBehaviour
        {
            var created = ObjectFactory.CreateGameObject(name, typeof(T));
            ObjectFactory.PlaceGameObject(created, command.context as GameObject);
            GameObjectUtility.EnsureUniqueNameForSibling(created);
            Selection.activeObject = created;
            return created.GetComponent<T>();
        }
    }
}
