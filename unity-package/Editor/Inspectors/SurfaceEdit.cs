using System;
using UnityEditor;

namespace Meshkiln.Editor
{
    /// <summary>A change to a surface's fields that can be undone, and is an override on a prefab's instance.</summary>
    static class SurfaceEdit
    {
        public static void Make(KilnSurface surface, string undoName, Action change)
        {
            Undo.RecordObject(surface, undoName);
            change();
            PrefabUtility.RecordPrefabInstancePropertyModifications(surface);
            surface.MarkDirty();
        }
    }
}
