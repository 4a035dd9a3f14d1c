using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEngine;

namespace Meshkiln.Samples
{
    /// <summary>Lets the player search for parts, build with them, and export the result. It never touches a mesh.</summary>
    [RequireComponent(typeof(KilnBricks))]
    public sealed class Workshop : MonoBehaviour
    {
        const int MostParts = 20, Columns = 4;

        static readonly Rect Panel = new Rect(8, 8, 300, 580);
        static readonly string[] ToolNames = System.Enum.GetNames(typeof(BrickTool));
        static readonly string[] ColorNames = { "Red", "Blue", "Yellow", "White", "Glass" };
        static readonly int[] ColorCodes = { 4, 1, 14, 15, 43 };

        [SerializeField, Tooltip("The exported file's name, in Application.persistentDataPath: .mpd or .ldr.")]
        string fileName = "Bricks.mpd";

        readonly List<Texture2D> pictures = new List<Texture2D>();
        KilnBricks model;
        BrickCursor cursor;
        LDrawPart[] parts;
        GUIContent[] tiles;
        string query = "", status = "Click to build. Right-click to turn the part.";

        string SavePath => Path.Combine(Application.persistentDataPath, fileName);

        void OnEnable()
        {
            model = GetComponent<KilnBricks>();
            cursor = new BrickCursor(model);
            Search();
            if (model.Builder.ItemCount > 0 || model.PartsFrom != BrickSource.BuiltIn) return;
            // Something to build on. A plate hangs 8 units below its origin.
            foreach (var side in new[] { -40, 40 })
                model.Builder.Add("plate-4x6.dat", 2, Matrix4x4.Translate(new Vector3(0, 8, side) * KilnBricks.Unit));
            model.Builder.ClearHistory();
        }

        void OnDisable()
        {
            cursor.Dispose();
            DestroyPictures();
        }

        // IMGUI's events arrive with either input backend.
        void OnGUI()
        {
            GUILayout.BeginArea(Panel);
            DrawPanel();
            GUILayout.EndArea();

            var (input, view) = (Event.current, Camera.main);
            var pointer = view.ScreenPointToRay(new Vector3(input.mousePosition.x, view.pixelHeight - input.mousePosition.y, 0));
            if (Panel.Contains(input.mousePosition)) cursor.Hide();
            else if (input.type == EventType.Repaint) cursor.Aim(pointer);
            else if (input.type == EventType.MouseDown && input.button == 0) cursor.Click(pointer);
            else if (input.type == EventType.MouseDown) cursor.Rotation = Quaternion.Euler(0, 90, 0) * cursor.Rotation;
        }

        void DrawPanel()
        {
            GUILayout.Label(status);
            GUILayout.BeginHorizontal();
            if (GUILayout.Button("Undo")) model.Builder.Undo();
            if (GUILayout.Button("Redo")) model.Builder.Redo();
            if (GUILayout.Button("Export")) Try(() => model.Save(SavePath), "Exported to");
            if (GUILayout.Button("Load")) Try(() => model.Load(File.ReadAllBytes(SavePath), fileName), "Loaded");
            GUILayout.EndHorizontal();
            cursor.Tool = (BrickTool)GUILayout.Toolbar((int)cursor.Tool, ToolNames);
            var (color, typed) = (ColorCodes[GUILayout.Toolbar(System.Array.IndexOf(ColorCodes, cursor.Color), ColorNames)], GUILayout.TextField(query));
            var chosen = GUILayout.SelectionGrid(System.Array.FindIndex(parts, it => it.Name == cursor.Part), tiles, Columns);
            if (chosen >= 0) cursor.Part = parts[chosen].Name;
            if (color == cursor.Color && typed == query) return;
            (cursor.Color, query) = (color, typed);
            Search();
        }

        void Search()
        {
            DestroyPictures();
            parts = model.Library.Search(query, limit: MostParts);
            using var scene = new KilnScene();
            foreach (var part in parts)
            {
                model.Builder.LoadPart(scene, part.Name, cursor.Color);
                pictures.Add(Kiln.Thumbnail(scene, 56));
            }
            tiles = parts.Select((part, index) => new GUIContent(pictures[index], part.Title)).ToArray();
            if (parts.Length > 0 && parts.All(it => it.Name != cursor.Part)) cursor.Part = parts[0].Name;
        }

        void DestroyPictures()
        {
            pictures.ForEach(picture => Destroy(picture));
            pictures.Clear();
        }

        void Try(System.Action useFile, string done)
        {
            try
            {
                useFile();
                status = $"{done} {SavePath}";
            }
            catch (System.Exception failure) when (failure is MeshkilnException or IOException)
            {
                status = failure.Message;
            }
        }
    }
}
