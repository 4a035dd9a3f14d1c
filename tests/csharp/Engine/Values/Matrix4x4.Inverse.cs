namespace UnityEngine
{
    public partial struct Matrix4x4
    {
        /// <summary>As in Unity, one that has no inverse gives zeros.</summary>
        public Matrix4x4 inverse
        {
            get
            {
                var volume = Vector3.Dot(X, Vector3.Cross(Y, Z));
                if (volume == 0) return default;
                var (a, b, c) = (Vector3.Cross(Y, Z) / volume, Vector3.Cross(Z, X) / volume, Vector3.Cross(X, Y) / volume);
                Vector3 Undo(Vector3 v) => new Vector3(Vector3.Dot(a, v), Vector3.Dot(b, v), Vector3.Dot(c, v));
                return new Matrix4x4(Undo(Vector3.right), Undo(Vector3.up), Undo(Vector3.forward), -Undo(Origin));
            }
        }

        public static Matrix4x4 Rotate(Quaternion q) => TRS(Vector3.zero, q, Vector3.one);
        public static Matrix4x4 Scale(Vector3 vector) => TRS(Vector3.zero, Quaternion.identity, vector);
        public static Matrix4x4 Translate(Vector3 vector) => TRS(vector, Quaternion.identity, Vector3.one);

        public override bool Equals(object other) => other is Matrix4x4 matrix && Equals(matrix);
        public override int GetHashCode() => System.HashCode.Combine(X, Y, Z, Origin);
    }
}
