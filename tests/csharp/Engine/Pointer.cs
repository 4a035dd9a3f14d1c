using StandIn;

namespace UnityEngine
{
    public enum KeyCode { None = 0, Escape = 27, A = 97, D = 100, S = 115, W = 119, UpArrow = 273, DownArrow, RightArrow, LeftArrow }

    public struct Rect
    {
        readonly float left, top, right, bottom;

        public Rect(float x, float y, float width, float height) => (left, top, right, bottom) = (x, y, x + width, y + height);

        public float x => left;
        public float y => top;
        public float width => right - left;
        public float height => bottom - top;

        public bool Contains(Vector2 point) => point.x >= left && point.x < right && point.y >= top && point.y < bottom;
    }

    public sealed partial class Event
    {
        public Vector2 mousePosition { get; set; }

        public int button { get; set; }

        public bool alt { get; set; }

        public KeyCode keyCode { get; set; }

        public void Use() => type = EventType.Used;
    }

    public partial class GUI
    {
        public static bool changed
        {
            get => Gui.HasChanged;
            set => Gui.HasChanged = value;
        }
    }

    public partial class GUILayout
    {
        public static bool Button(string text, params GUILayoutOption[] options) => Gui.Control(text, out _);

        public static int Toolbar(int selected, string[] texts, params GUILayoutOption[] options)
        {
            for (var i = 0; i < texts.Length; i++)
                if (Gui.Control(texts[i], out _)) selected = i;
            return selected;
        }

        public static void Label(string text, params GUILayoutOption[] options) => Gui.Control(text, out _);
    }
}
