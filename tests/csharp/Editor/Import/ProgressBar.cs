using System;
using System.Collections.Generic;
using StandIn;

namespace StandIn
{
    /// <summary>The Editor's modal progress bar, and the hand on its Cancel button.</summary>
    static class ProgressBar
    {
        public static readonly List<(string Title, string Info, float Share)> Updates = new();

        /// <summary>Runs at each update, and gives whether Cancel was pressed.</summary>
        public static Func<bool> IsCancelled = () => false;

        public static bool IsOpen;

        static ProgressBar() => Engine.Resetting += () =>
        {
            Updates.Clear();
            (IsCancelled, IsOpen) = (() => false, false);
        };
    }
}

namespace UnityEditor
{
    public partial class EditorUtility
    {
        public static bool DisplayCancelableProgressBar(string title, string info, float progress)
        {
            using var call = Engine.Enter();
            ProgressBar.Updates.Add((title, info, progress));
            ProgressBar.IsOpen = true;
            return ProgressBar.IsCancelled();
        }

        public static void ClearProgressBar()
        {
            using (Engine.Enter()) ProgressBar.IsOpen = false;
        }
    }
}
