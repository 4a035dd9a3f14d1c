using System;
using StandIn;

namespace UnityEngine
{
    public enum FocusType { Passive = 2 }

    public partial class GUIContent
    {
        public GUIContent(Texture image, string tooltip) => (this.image, this.tooltip) = (image, tooltip);

        public Texture image { get; set; }
        public string tooltip { get; set; }

        /// <summary>A control with no text goes by its tooltip.</summary>
        internal string Name => string.IsNullOrEmpty(text) ? tooltip : text;

        internal bool Draw()
        {
            if (image is not null) Gui.Pictures[Name] = ((Texture2D)image).GetPixels32();
            if (image is not null && image == null) throw new MissingReferenceException("A control's picture is destroyed.");
            return Gui.Control(Name, out _);
        }
    }

    public partial class GUIUtility
    {
        public static int GetControlID(FocusType focus) => 7;
    }

    public partial class GUI
    {
        public static bool Button(Rect position, GUIContent content) => content.Draw();
        public static void Label(Rect position, string text) { }
    }

    public class GUILayoutUtility
    {
        public static Rect GetRect(float width, float height) => new Rect(0, 0, width, height);
    }

    public partial class GUILayout
    {
        public static void BeginHorizontal(params GUILayoutOption[] options) => Gui.OpenGroups++;
        public static void EndHorizontal() => Gui.OpenGroups--;
        public static void BeginArea(Rect screenRect) => Gui.OpenGroups++;
        public static void EndArea() => Gui.OpenGroups--;

        public static string TextField(string text, params GUILayoutOption[] options) =>
            Gui.Control("Text", out var input) ? (string)input : text;

        public static int SelectionGrid(int selected, GUIContent[] content, int xCount, params GUILayoutOption[] options)
        {
            for (var i = 0; i < content.Length; i++)
                if (content[i].Draw()) selected = i;
            return selected;
        }
    }
}
