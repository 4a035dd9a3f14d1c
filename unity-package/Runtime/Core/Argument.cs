using System;

namespace Meshkiln
{
    static class Argument
    {
        public static T NotNull<T>(T value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        /// <summary>For a field that C has as an unsigned number, where a negative one would read as a huge one.</summary>
        public static uint Count(int value, string field) => value >= 0
            ? (uint)value
            : throw new MeshkilnException(ErrorCode.InvalidArgument, $"{field} is {value}; it must be at least 0");
    }
}
