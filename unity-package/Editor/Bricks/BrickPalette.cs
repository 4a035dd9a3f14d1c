using System;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>What the user has chosen to build with. A window keeps it through a script reload.</summary>
    [Serializable]
    sealed class BrickChoice
    {
        public string Query = "", Category = "", Part = "";
        public int Color = 4;
    }

    /// <summary>One library's colours and parts, to search and choose from.</summary>
    sealed class BrickPalette : IDisposable
    {
        const float TileWidth = 76, TileHeight = 96, SwatchSide = 16, ScrollBar = 18;
        const string AllCategories = "All";

        static readonly Color Highlight = new Color(0.24f, 0.49f, 0.91f, 1);

        readonly LDrawColor[] colors;
        readonly string[] categories;
        LDrawPart[] found;
        (string Query, string Category) searched;
        Vector2 scroll;

        public BrickPalette(LDrawLibrary library)
        {
            using (var progress = new ImportProgress("the titles of the parts")) library.ReadCatalog(progress.For("Reading"));
            Library = library;
            colors = library.GetColors().Where(it => it.Code is not (16 or 24)).OrderBy(it => it.Material.Finish).ToArray();
            categories = library.GetCategories().Prepend(AllCategories).ToArray();
            Thumbnails = new Thumbnails(library);
        }

        public LDrawLibrary Library { get; }

        public Thumbnails Thumbnails { get; }

        /// <summary>Gives whether a part was clicked.</summary>
        public bool Draw(BrickChoice choice, Vector2 size)
        {
            DrawColors(choice, size.x);
            choice.Query = EditorGUILayout.TextField("Search", choice.Query);
            var category = EditorGUILayout.Popup("Category", Math.Max(Array.IndexOf(categories, choice.Category), 0), categories);
            choice.Category = category > 0 ? categories[category] : "";
            if (searched != (choice.Query, choice.Category))
            {
                (searched, scroll) = ((choice.Query, choice.Category), Vector2.zero);
                found = Library.Search(choice.Query, category > 0 ? choice.Category : null);
                choice.Part = choice.Part == "" && found.Length > 0 ? found[0].Name : choice.Part;
            }
            EditorGUILayout.LabelField("Part", found.Length == 0 ? "None matches" : choice.Part);
            return DrawParts(choice, size);
        }

        public void Dispose() => Thumbnails.Dispose();

        static Rect Inset(Rect rect, float by) => new Rect(rect.x + by, rect.y + by, rect.width - 2 * by, rect.height - 2 * by);

        /// <summary>Reserves a grid's room, and gives its columns and the place of each of its cells.</summary>
        static (int Columns, Func<int, Rect> Cell) Grid(int count, float room, float width, float height)
        {
            var columns = Math.Max((int)(room / width), 1);
            var area = GUILayoutUtility.GetRect(columns * width, (count + columns - 1) / columns * height);
            return (columns, index => new Rect(area.x + index % columns * width, area.y + index / columns * height, width, height));
        }

        void DrawColors(BrickChoice choice, float room)
        {
            var (_, cell) = Grid(colors.Length, room, SwatchSide, SwatchSide);
            for (var i = 0; i < colors.Length; i++)
            {
                var (code, look) = (colors[i].Code, colors[i].Material);
                if (GUI.Button(cell(i), new GUIContent("", $"{look.Name} ({code})"))) choice.Color = code;
                if (code == choice.Color) EditorGUI.DrawRect(cell(i), Highlight);
                EditorGUI.DrawRect(Inset(cell(i), code == choice.Color ? 3 : 1), look.Color);
            }
            EditorGUILayout.LabelField("Color", colors.FirstOrDefault(it => it.Code == choice.Color)?.Material.Name ?? $"{choice.Color}");
        }

        /// <summary>Of many thousand tiles, only the rows that can be in view are drawn.</summary>
        bool DrawParts(BrickChoice choice, Vector2 size)
        {
            scroll = EditorGUILayout.BeginScrollView(scroll);
            var (columns, cell) = Grid(found.Length, size.x - ScrollBar, TileWidth, TileHeight);
            var first = (int)(scroll.y / TileHeight) * columns;
            var end = Math.Min(first + ((int)(size.y / TileHeight) + 2) * columns, found.Length);
            var isClicked = false;
            Thumbnails.BeginRepaint();
            for (var i = first; i < end; i++)
            {
                var (part, tile) = (found[i], cell(i));
                if (part.Name == choice.Part) EditorGUI.DrawRect(tile, Highlight);
                var picture = new GUIContent(Thumbnails.Request(part.Name, choice.Color), $"{part.Title} ({part.Name})");
                if (GUI.Button(Inset(new Rect(tile.x, tile.y, TileWidth, TileWidth), 2), picture)) (choice.Part, isClicked) = (part.Name, true);
                GUI.Label(new Rect(tile.x, tile.y + TileWidth, TileWidth, TileHeight - TileWidth), part.Name.Replace(".dat", ""));
            }
            EditorGUILayout.EndScrollView();
            return isClicked;
        }
    }
}
