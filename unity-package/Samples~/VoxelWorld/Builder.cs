using System.IO;
using System.Linq;
using UnityEngine;

namespace Meshkiln.Samples
{
    /// <summary>Lets the player dig, build, save and load. It never touches a mesh: the component sees the edits.</summary>
    [RequireComponent(typeof(KilnVoxelWorld))]
    public sealed class Builder : MonoBehaviour
    {
        [SerializeField, Tooltip("The save file's name, in Application.persistentDataPath.")]
        string fileName = "VoxelWorld.bytes";

        KilnVoxelWorld land;
        string[] blockNames;
        string status = "Click to dig, right-click to build, middle-click to pick. W and S walk, A and D turn.";
        int block = 4;

        string SavePath => Path.Combine(Application.persistentDataPath, fileName);

        void Awake()
        {
            land = GetComponent<KilnVoxelWorld>();
            blockNames = land.Description.Blocks.Select(type => type.Name).ToArray();
        }

        // IMGUI's events arrive with either input backend. A click on a button is used up by it.
        void OnGUI()
        {
            GUILayout.Label(status);
            block = 1 + GUILayout.Toolbar(block - 1, blockNames);
            if (GUILayout.Button("Save")) Try(land.Save, "Saved to");
            if (GUILayout.Button("Load")) Try(land.Load, "Loaded");

            var (input, view) = (Event.current, Camera.main);
            if (input.type != EventType.MouseDown) return;
            var pointer = view.ScreenPointToRay(new Vector3(input.mousePosition.x, view.pixelHeight - input.mousePosition.y, 0));
            if (!land.Raycast(pointer, out var hit)) return;
            var before = hit.Cell + hit.Normal;
            if (input.button == 0) land.World[hit.Cell] = 0;
            else if (input.button == 2) block = hit.Value;
            else if (before != land.WorldToCell(view.transform.position)) land.World[before] = block;
        }

        void Try(System.Action<string> useFile, string done)
        {
            try
            {
                useFile(SavePath);
                status = $"{done} {SavePath}";
            }
            catch (MeshkilnException failure)
            {
                status = failure.Message;
            }
        }
    }
}
