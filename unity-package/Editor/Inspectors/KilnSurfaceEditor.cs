using System;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    [CustomEditor(typeof(KilnSurface)), CanEditMultipleObjects]
    sealed class KilnSurfaceEditor : KilnEditor
    {
        static readonly GUIContent PreviewLabel =
            new GUIContent("Preview Motion", "Let t run in edit mode, while this is selected. Nothing is saved.");

        static readonly GUIContent CellsULabel = new GUIContent("Cells U", "Cells along u. In a script it is CellsX.");
        static readonly GUIContent CellsVLabel = new GUIContent("Cells V", "Cells along v. In a script it is CellsZ.");

        readonly ParameterFields parameters = new ParameterFields();

        [NonSerialized] bool isPreviewing;
        [NonSerialized] double previewStart;

        /// <summary>Unity forbids reading <c>targets</c> in some callbacks, so the preview keeps its own.</summary>
        [NonSerialized] KilnSurface[] previewed = Array.Empty<KilnSurface>();

        KilnSurface[] Surfaces => targets.OfType<KilnSurface>().Where(it => it != null).ToArray();

        public override void OnInspectorGUI()
        {
            var surfaces = Surfaces;
            SurfacePresetMenu.Draw(surfaces);
            var before = Array.ConvertAll(surfaces, FormulaOf);
            base.OnInspectorGUI();
            for (var i = 0; i < surfaces.Length; i++)
                if (FormulaOf(surfaces[i]) != before[i]) ParameterFields.FollowFormula(surfaces[i]);
        }

        protected override bool Shows(string propertyPath) =>
            Surfaces.Any(it => Uses(it.Description.Kind, FieldName(propertyPath)));

        protected override void DrawField(SerializedProperty field)
        {
            var (fieldName, surfaces) = (FieldName(field.propertyPath), Surfaces);
            var isParametric = surfaces.All(it => it.Description.Kind == SurfaceKind.Parametric);
            if (fieldName == nameof(SurfaceDesc.Parameters)) parameters.Draw(surfaces, field);
            else if (isParametric && fieldName == nameof(SurfaceDesc.CellsX)) EditorGUILayout.PropertyField(field, CellsULabel);
            else if (isParametric && fieldName == nameof(SurfaceDesc.CellsZ)) EditorGUILayout.PropertyField(field, CellsVLabel);
            else base.DrawField(field);
            if (fieldName == nameof(SurfaceDesc.Formula)) DrawErrors();
        }

        protected override void Rebuild(KilnBehaviour component)
        {
            var source = ((KilnSurface)component).Description.Source;
            if (source != null) Kiln.MarkSourceDirty(source);
            base.Rebuild(component);
        }

        protected override void DrawOwnControls()
        {
            using (new EditorGUI.DisabledScope(Application.isPlaying))
                SetPreview(EditorGUILayout.Toggle(PreviewLabel, isPreviewing));
        }

        static (SurfaceKind, string) FormulaOf(KilnSurface surface) => (surface.Description.Kind, surface.Description.Formula);

        static string FieldName(string propertyPath) => propertyPath.Substring(propertyPath.LastIndexOf('.') + 1);

        static bool Uses(SurfaceKind kind, string field) => field switch
        {
            nameof(SurfaceDesc.Source) => kind == SurfaceKind.Displacement,
            nameof(SurfaceDesc.CellsX) or nameof(SurfaceDesc.CellsZ) => kind != SurfaceKind.Displacement,
            nameof(SurfaceDesc.CellsY) or nameof(SurfaceDesc.SizeY) => kind == SurfaceKind.Implicit,
            nameof(SurfaceDesc.SizeX) or nameof(SurfaceDesc.SizeZ) => kind is SurfaceKind.Height or SurfaceKind.Implicit,
            nameof(SurfaceDesc.URange) or nameof(SurfaceDesc.VRange) => kind == SurfaceKind.Parametric,
            nameof(SurfaceDesc.Upright) => kind == SurfaceKind.Height,
            _ => true,
        };

        void OnDisable() => SetPreview(false);

        void SetPreview(bool isOn)
        {
            if (isOn == isPreviewing) return;
            (isPreviewing, previewStart) = (isOn, EditorApplication.timeSinceStartup);
            if (isOn)
            {
                previewed = targets.Cast<KilnSurface>().ToArray();
                EditorApplication.update += Advance;
            }
            else
            {
                EditorApplication.update -= Advance;
                ShowTime(0);
            }
        }

        void Advance() => ShowTime((float)(EditorApplication.timeSinceStartup - previewStart));

        void ShowTime(float seconds)
        {
            foreach (var surface in previewed) surface.PreviewTime = seconds;
            EditorApplication.QueuePlayerLoopUpdate();
        }

        void OnSceneGUI() => SurfaceHandles.Draw((KilnSurface)target);
    }
}
