using System;

namespace UnityEngine
{
    public partial struct Vector3Int : IEquatable<Vector3Int>
    {
        public static Vector3Int zero => default;
        public static Vector3Int one => new(1, 1, 1);
        public static Vector3Int up => new(0, 1, 0);

        public static Vector3Int operator +(Vector3Int a, Vector3Int b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3Int operator -(Vector3Int a, Vector3Int b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3Int operator *(Vector3Int a, int b) => new(a.x * b, a.y * b, a.z * b);
        public static bool operator ==(Vector3Int lhs, Vector3Int rhs) => lhs.Equals(rhs);
        public static bool operator !=(Vector3Int lhs, Vector3Int rhs) => !lhs.Equals(rhs);

        public static Vector3Int FloorToInt(Vector3 v) => new((int)MathF.Floor(v.x), (int)MathF.Floor(v.y), (int)MathF.Floor(v.z));

        public bool Equals(Vector3Int other) => x == other.x && y == other.y && z == other.z;
        public override bool Equals(object other) => other is Vector3Int cell && Equals(cell);
        public override int GetHashCode() => HashCode.Combine(x, y, z);
        public override string ToString() => $"({x}, {y}, {z})";
    }
}
