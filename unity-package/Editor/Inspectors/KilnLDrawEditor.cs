using UnityEditor;

namespace Meshkiln.Editor
{
    [CustomEditor(typeof(KilnLDraw)), CanEditMultipleObjects]
    sealed class KilnLDrawEditor : KilnEditor
    {
        protected override bool Shows(string propertyPath) =>
            !FieldList.NeedsObjects(propertyPath) && propertyPath != "Description.Optimization." + nameof(OptimizeDesc.ColliderBoxes);
    }
}
