using System;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>The palette and the tools for the brick model that was last selected.</summary>
    sealed class BrickWindow : EditorWindow
    {
        /// <summary>Unity's own tools, and then each <see cref="BrickTool"/>.</summary>
        static readonly string[] ToolNames = { "Select", "Place", "Move", "Paint", "Erase" };

        [SerializeField] KilnBricks model;
        [SerializeField] BrickChoice choice = new BrickChoice();

        [NonSerialized] BrickCursor cursor;
        [NonSerialized] BrickPalette palette;
        [NonSerialized] LDrawLibrary unreadable;
        [NonSerialized] string failure;
        [NonSerialized] int tool;

        /// <summary>What is on show. IMGUI needs the same controls from a layout to its repaint.</summary>
        [NonSerialized] (bool IsReady, string Notice, string[] Submodels) shown;

        bool IsReady => model != null && model.isActiveAndEnabled && model.Error == null && palette != null;

        [MenuItem("Window/Meshkiln/Brick Builder")]
        public static void Open() => GetWindow<BrickWindow>("Brick Builder");

        static KilnBricks Selected() => Selection.activeObject is GameObject selected && selected != null && !EditorUtility.IsPersistent(selected)
            ? selected.GetComponentInParent<KilnBricks>(true)
            : null;

        void OnEnable()
        {
            SceneView.duringSceneGui += DuringSceneGui;
            OnSelectionChange();
        }

        // This also runs before a script reload.
        void OnDisable()
        {
            SceneView.duringSceneGui -= DuringSceneGui;
            Use(model);
        }

        void OnSelectionChange()
        {
            var found = Selected();
            if (found != null && found != model) Use(found);
            Repaint();
        }

        // All that is slow or may fail happens here, where it cannot upset a layout.
        void Update()
        {
            var wasReady = shown.IsReady;
            // Play mode replaces the scene's objects, and the selection follows them unannounced.
            if (model == null) Use(Selected());
            else if (!model.isActiveAndEnabled) Use(model);
            else FollowLibrary();
            if (IsReady != wasReady || (IsReady && palette.Thumbnails.DrawSome())) Repaint();
        }

        void OnGUI()
        {
            if (Event.current.type == EventType.Layout)
            {
                if (model != null && model.isActiveAndEnabled) model.TryFlush();
                var isReady = IsReady && palette.Library == model.Library;
                shown = (isReady, Notice(), isReady ? model.Current.GetSubmodels() : null);
            }
            GUILayout.BeginHorizontal();
            if (GUILayout.Button("New")) Then(() => BrickFiles.Create("Brick Model"));
            if (GUILayout.Button("Open...")) Then(BrickFiles.Open);
            using (new EditorGUI.DisabledScope(!shown.IsReady))
            {
                if (GUILayout.Button("Export MPD...")) Then(() => BrickFiles.Export(model.gameObject, "mpd"));
                if (GUILayout.Button("Export LDR...")) Then(() => BrickFiles.Export(model.gameObject, "ldr"));
            }
            GUILayout.EndHorizontal();
            if (shown.Notice != null) EditorGUILayout.HelpBox(shown.Notice, MessageType.Info);
            if (!shown.IsReady) return;
            if (!IsReady) GUIUtility.ExitGUI();

            DrawModel(model.Current);
            SetTool(GUILayout.Toolbar(tool, ToolNames));
            if (palette.Draw(choice, new Vector2(position.width, position.height))) SetTool(1 + (int)BrickTool.Place);
        }

        void DuringSceneGui(SceneView view)
        {
            if (tool == 0 || !IsReady) return;
            (cursor.Tool, cursor.Part, cursor.Color) = ((BrickTool)(tool - 1), choice.Part, choice.Color);
            var isClick = Event.current.type == EventType.MouseDown;
            try
            {
                if (!BrickSceneInput.Handle(cursor)) SetTool(0);
                if (isClick) Repaint();
            }
            catch (MeshkilnException exception)
            {
                SetTool(0);
                failure = exception.Message;
            }
        }

        string Notice()
        {
            if (model == null) return "Select a brick model, make a new one, or open an LDraw file.";
            if (!model.isActiveAndEnabled) return $"{model.gameObject.name} is disabled.";
            if ((model.Error ?? failure) is string error) return error;
            return model.PartsFrom == BrickSource.BuiltIn
                ? "These are the built-in bricks. For all of LDraw's, get the library in Preferences > Meshkiln, and make a new model."
                : null;
        }

        void DrawModel(BrickBuilder builder)
        {
            EditorGUILayout.LabelField(model.gameObject.name, $"{builder.ItemCount} placed");
            if (shown.Submodels.Length > 1)
            {
                var open = Array.IndexOf(shown.Submodels, builder.Submodel);
                // A slash would open a submenu.
                var chosen = EditorGUILayout.Popup("Submodel", open, Array.ConvertAll(shown.Submodels, it => it.Replace('/', '\\')));
                var name = chosen != open ? shown.Submodels[chosen] : null;
                if (name != null) Then(() => Enter(name));
            }
            var step = (cursor.Step == BrickBuilder.LastStep ? builder.StepCount - 1 : cursor.Step) + 1;
            var typed = EditorGUILayout.IntField("Step", step);
            if (typed != step) cursor.Step = Math.Clamp(typed - 1, 0, builder.StepCount);
        }

        void Enter(string submodel)
        {
            if (!IsReady) return;
            model.Current.Enter(submodel);
            model.Flush();
            cursor.Step = BrickBuilder.LastStep;
        }

        void SetTool(int chosen)
        {
            if (chosen == tool) return;
            // Unity's handles would take the clicks that land on them.
            (tool, failure, Tools.hidden) = (chosen, null, chosen != 0);
            cursor?.Dispose();
            SceneView.RepaintAll();
            Repaint();
        }

        void Use(KilnBricks chosen)
        {
            SetTool(0);
            palette?.Dispose();
            (model, palette, cursor, failure) = (chosen, null, null, null);
        }

        void FollowLibrary()
        {
            model.TryFlush();
            if (model.Error != null) return;
            var library = model.Library;
            if (library == palette?.Library || library == unreadable) return;
            palette?.Dispose();
            (palette, cursor) = (null, cursor ?? new BrickCursor(model));
            try
            {
                palette = new BrickPalette(library);
                if (library.Search(choice.Part, null, 1).Length == 0) choice.Part = "";
            }
            catch (Exception exception) when (exception is MeshkilnException or OperationCanceledException)
            {
                var cause = exception is MeshkilnException ? exception.Message : "it was cancelled";
                (unreadable, failure) = (library, $"The library was not read: {cause}. Open this window again to retry.");
            }
            Repaint();
        }

        // A dialog or a new object in the middle of OnGUI would upset its layout.
        void Then(Action action) => EditorApplication.delayCall += () =>
        {
            action();
            if (this != null) OnSelectionChange();
        };
    }
}
