using System;

namespace Meshkiln
{
    static class Argument
    {
        public static T NotNull<T>(T value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        /// <summary>The same for an engine object, which can also be destroyed.</summary>
        public static T Alive<T>(T value, string name) where T : UnityEngine.Object =>
            value != null ? value : throw new ArgumentNullException(name, "It is null or destroyed.");

        public static MeshkilnException Invalid(string message) => new MeshkilnException(ErrorCode.InvalidArgument, message);

        /// <summary>Refuses a span of <paramref name="room"/> items for <paramref name="count"/> answers.</summary>
        public static void RequireRoom(int room, int count, string what)
        {
            if (room < count) throw new MeshkilnException(ErrorCode.BufferTooSmall, $"{what} has room for {room}; {count} are needed");
        }

        /// <summary>Refuses a distance or a time that is below 0, or NaN.</summary>
        public static float Amount(float value, string field) =>
            value >= 0 ? value : throw Invalid(FormattableString.Invariant($"{field} is {value}; it must be at least 0"));

        /// <summary>For a field that C has as an unsigned number, where a negative one would read as a huge one.</summary>
        public static uint Count(int value, string field) => value >= 0
            ? (uint)value
            : throw new MeshkilnException(ErrorCode.InvalidArgument, $"{field} is {value}; it must be at least 0");
    }
}
