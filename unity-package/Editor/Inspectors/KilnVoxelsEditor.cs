using System;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    [CustomEditor(typeof(KilnVoxels)), CanEditMultipleObjects]
    sealed class KilnVoxelsEditor : KilnEditor
    {
        protected override bool Shows(string propertyPath) => propertyPath switch
        {
            nameof(KilnVoxels.Grid) or nameof(KilnVoxels.Description) or nameof(KilnVoxels.Materials) => AnyLacks(nameof(KilnVoxels.File)),
            nameof(KilnVoxels.FileDescription) or nameof(KilnVoxels.Template) => AnyHas(nameof(KilnVoxels.File)),
            "FileDescription." + nameof(VoxDesc.KeepHidden) or "FileDescription." + nameof(VoxDesc.Animated) => false,
            _ => true,
        };

        void OnSceneGUI()
        {
            var voxels = (KilnVoxels)target;
            if (voxels.File != null) return;
            var (handles, desc, cells) = (new LocalHandles(voxels), voxels.Description, voxels.Grid.Size);
            var size = Vector3.Scale(new Vector3(cells.x, cells.y, cells.z), desc.VoxelSize);
            var first = desc.Offset + Vector3.Scale(desc.FirstCell, desc.VoxelSize);
            var corner = first - desc.VoxelSize / 2;
            handles.Box(corner, size);

            // At the corner, since an offset of zero would put it under the object's own handle.
            if (handles.Point("Move Voxels", corner, out var moved))
            {
                desc.Offset += moved - corner;
                handles.Apply();
            }
            var middle = corner + size / 2;
            FarFace(handles, new Vector3(first.x, middle.y, middle.z), Vector3.right, cells.x, ref desc.VoxelSize.x);
            FarFace(handles, new Vector3(middle.x, first.y, middle.z), Vector3.up, cells.y, ref desc.VoxelSize.y);
            FarFace(handles, new Vector3(middle.x, middle.y, first.z), Vector3.forward, cells.z, ref desc.VoxelSize.z);
        }

        /// <summary>The first cell's centre stays. A mirrored axis stays mirrored.</summary>
        static void FarFace(LocalHandles handles, Vector3 origin, Vector3 axis, int cells, ref float voxelSize)
        {
            var sign = voxelSize < 0 ? -1 : 1;
            var step = axis * (sign * (cells - 0.5f));
            if (cells < 1 || !handles.Steps("Resize Voxels", origin, step, sign * voxelSize, out var dragged)) return;
            voxelSize = sign * Math.Max(dragged, Limits.LeastLength);
            handles.Apply();
        }
    }
}
