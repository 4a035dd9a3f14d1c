namespace UnityEngine
{
    /// <summary>Keeps the text itself, which tells apart all that a hash would.</summary>
    public struct Hash128 : System.IEquatable<Hash128>
    {
        internal string Text;

        public static Hash128 Compute(string data) => new Hash128 { Text = data };

        public bool Equals(Hash128 obj) => Text == obj.Text;
    }
}
