using System;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    [CustomEditor(typeof(KilnTerrain)), CanEditMultipleObjects]
    sealed class KilnTerrainEditor : KilnEditor
    {
        /// <summary>A drag towards the horizon would ask for millions. The Inspector takes more.</summary>
        const int MostCellsByDragging = 1024;

        protected override void DrawOwnControls() =>
            LayerPreset.Draw<KilnTerrain>(targets, it => it.Description, it => it.MarkDirty());

        void OnSceneGUI()
        {
            var terrain = (KilnTerrain)target;
            var (handles, desc) = (new LocalHandles(terrain), terrain.Description);
            var (column, row) = (Vector3.right * desc.CellSize, Vector3.forward * desc.CellSize);
            var (width, depth) = (column * desc.Columns, row * desc.Rows);
            handles.Box(Vector3.zero, width + depth + Vector3.up * desc.Height);
            Cells(handles, depth / 2, column, ref desc.Columns);
            Cells(handles, width / 2, row, ref desc.Rows);
            if (!handles.Steps("Change Terrain Height", (width + depth) / 2, Vector3.up, desc.Height, out var height))
                return;
            desc.Height = Math.Max(height, 0);
            handles.Apply();
        }

        static void Cells(LocalHandles handles, Vector3 origin, Vector3 cell, ref int count)
        {
            if (!handles.Steps("Resize Terrain", origin, cell, count, out var dragged)) return;
            count = (int)Math.Clamp(Math.Round(dragged), 1, Math.Max(count, MostCellsByDragging));
            handles.Apply();
        }
    }
}
