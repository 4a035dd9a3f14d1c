using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    [CustomEditor(typeof(KilnPipeNetwork)), CanEditMultipleObjects]
    sealed class KilnPipeNetworkEditor : UnityEditor.Editor
    {
        const int MostMessages = 5;

        /// <summary>The ports decide these.</summary>
        static readonly string[] Hidden =
        {
            "Description.Start", "Description.StartDirection", "Description.End", "Description.EndDirection",
            "Description.Waypoints", "Description.Closed", "Description.TeeAxis", "Description.TeeRadius",
        };

        static readonly GUIContent RebuildLabel = new GUIContent("Rebuild", "Build all pipes again, such as after the ground has changed.");

        /// <summary>The status on show. IMGUI needs the same controls from a layout to its repaint.</summary>
        (string Text, MessageType Type)[] messages = Array.Empty<(string, MessageType)>();

        int shownState;

        KilnPipeNetwork[] Networks => targets.OfType<KilnPipeNetwork>().Where(it => it != null).ToArray();

        public override void OnInspectorGUI()
        {
            var networks = Networks;
            serializedObject.Update();
            bool Shows(string path) => !Hidden.Contains(path) && networks.Any(it => PipeFields.Applies(path, it.Description, it.Terrain != null));
            FieldList.Draw(serializedObject, Shows, field => EditorGUILayout.PropertyField(field, true));
            serializedObject.ApplyModifiedProperties();

            if (Event.current.type == EventType.Layout)
                (messages, shownState) = (networks.SelectMany(MessagesOf).Take(MostMessages).ToArray(), StateOf(networks));
            foreach (var (text, type) in messages) EditorGUILayout.HelpBox(text, type);
            FieldList.DrawCount("Pipes", networks.Sum(it => it.Connections.Count));
            if (GUILayout.Button(RebuildLabel))
                foreach (var network in networks) network.MarkDirty();
        }

        public override bool RequiresConstantRepaint() => StateOf(Networks) != shownState;

        static IEnumerable<(string, MessageType)> MessagesOf(KilnPipeNetwork network)
        {
            if (network.IsShadowed) yield return ("Another network serves this kind, so this one gets no ports.", MessageType.Warning);
            foreach (var pipe in network.Connections.Where(it => it.Error != null))
                yield return ($"{NameOf(pipe)}: {pipe.Error}", MessageType.Error);
            foreach (var pipe in network.Connections)
                foreach (var warning in pipe.Warnings)
                    yield return ($"{NameOf(pipe)}: {warning}", MessageType.Warning);
        }

        static string NameOf(PipeConnection pipe)
        {
            static string End(KilnPort port) => port != null ? port.FindMachine().name : "a junction";
            return $"From {End(pipe.From)} to {End(pipe.To)}";
        }

        static int StateOf(KilnPipeNetwork[] networks) =>
            networks.SelectMany(it => it.Connections).Aggregate(0, (state, it) => (state, it.Error, it.Length).GetHashCode());
    }
}
