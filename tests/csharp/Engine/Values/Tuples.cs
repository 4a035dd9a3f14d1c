using System;

namespace UnityEngine
{
    // These have all of Unity's implicit conversions, so a call that is ambiguous there is so here.
    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static Vector2 zero => default;
        public static Vector2 one => new Vector2(1, 1);

        public static implicit operator Vector2(Vector3 v) => new(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new(v.x, v.y, 0);

        public override string ToString() => $"({x}, {y})";
    }

    public struct Vector4
    {
        public float x, y, z, w;

        public Vector4(float x, float y, float z, float w) =>
            (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public static implicit operator Vector4(Vector2 v) => new(v.x, v.y, 0, 0);
        public static implicit operator Vector4(Vector3 v) => new(v.x, v.y, v.z, 0);
        public static implicit operator Vector2(Vector4 v) => new(v.x, v.y);
        public static implicit operator Vector3(Vector4 v) => new(v.x, v.y, v.z);
    }

    public struct Vector2Int
    {
        public Vector2Int(int x, int y) => (this.x, this.y) = (x, y);

        public int x { get; set; }
        public int y { get; set; }

        public static implicit operator Vector2(Vector2Int v) => new(v.x, v.y);
    }

    public partial struct Vector3Int
    {
        public Vector3Int(int x, int y, int z) => (this.x, this.y, this.z) = (x, y, z);

        public int x { get; set; }
        public int y { get; set; }
        public int z { get; set; }

        public static implicit operator Vector3(Vector3Int v) => new(v.x, v.y, v.z);
    }

    public struct Color
    {
        public float r, g, b, a;

        public Color(float r, float g, float b, float a) =>
            (this.r, this.g, this.b, this.a) = (r, g, b, a);

        public static Color operator *(Color a, float b) => new(a.r * b, a.g * b, a.b * b, a.a * b);

        public static implicit operator Vector4(Color c) => new(c.r, c.g, c.b, c.a);
        public static implicit operator Color(Vector4 v) => new(v.x, v.y, v.z, v.w);
    }

    public struct Color32
    {
        public byte r, g, b, a;

        public Color32(byte r, byte g, byte b, byte a) =>
            (this.r, this.g, this.b, this.a) = (r, g, b, a);

        public static implicit operator Color(Color32 c) =>
            new Color(c.r / 255f, c.g / 255f, c.b / 255f, c.a / 255f);

        public static implicit operator Color32(Color c) => new(Byte(c.r), Byte(c.g), Byte(c.b), Byte(c.a));

        public override string ToString() => $"RGBA({r}, {g}, {b}, {a})";

        static byte Byte(float share) => (byte)Math.Round(Math.Clamp(share, 0, 1) * 255);
    }
}
