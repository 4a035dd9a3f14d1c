using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>The way in which things pass through a <see cref="KilnPort"/>.</summary>
    public enum PortFlow
    {
        /// <summary>It connects to any port of its kind.</summary>
        Either = 0,

        /// <summary>Into the machine. It does not connect to another inlet.</summary>
        In = 1,

        /// <summary>Out of the machine. It does not connect to another outlet.</summary>
        Out = 2,
    }

    /// <summary>
    /// Where a <see cref="KilnPipeNetwork"/> may join a pipe to a machine. The object's forward axis
    /// points out of the machine, for an inlet too.
    /// </summary>
    [ExecuteAlways]
    [DisallowMultipleComponent]
    [AddComponentMenu("Meshkiln/Kiln Port")]
    public sealed class KilnPort : MonoBehaviour
    {
        const float GizmoSize = 0.15f;

        /// <summary>Only ports of exactly the same kind connect.</summary>
        [Tooltip("Such as Water or Steam. Only ports of the same kind connect.")]
        public string Kind = "";

        /// <summary>Two inlets do not connect, nor do two outlets.</summary>
        [Tooltip("Two inlets do not connect, nor do two outlets.")]
        public PortFlow Flow;

        /// <summary>
        /// The object that the port belongs to. Its ports do not connect to each other, and its colliders
        /// are obstacles. If null, the port's parent, or the port itself under a terrain, a network or nothing.
        /// </summary>
        [Tooltip("The object that it belongs to, whose colliders the pipes go around. If empty, its parent.")]
        public Transform Machine;

        static int enablings;

        // A script reload carries even private fields over, unless they say otherwise.
        [NonSerialized] PipeConnection connection;
        [NonSerialized] int serial;

        /// <summary>Its pipe, or null while it is free.</summary>
        public PipeConnection Connection { get => connection; internal set => connection = value; }

        /// <summary>Every port that is enabled in an open scene.</summary>
        internal static HashSet<KilnPort> Running { get; } = new HashSet<KilnPort>();

        /// <summary>Lower for a port that was enabled earlier.</summary>
        internal int Serial => serial;

        internal Transform FindMachine()
        {
            if (Machine != null) return Machine;
            var parent = transform.parent;
            var isAlone = parent == null || parent.TryGetComponent(out KilnTerrain _) || parent.TryGetComponent(out KilnPipeNetwork _);
            return isAlone ? transform : parent;
        }

        void OnEnable()
        {
            serial = enablings++;
            if (!EditMode.IsApart(this)) Running.Add(this);
            EditMode.RequestFrame();
        }

        void OnValidate() => EditMode.RequestFrame();

        void OnDisable()
        {
            Running.Remove(this);
            EditMode.RequestFrame();
        }

        /// <summary>Yellow while free, green when connected, and red if its pipe could not be built.</summary>
        void OnDrawGizmos()
        {
            Gizmos.color = connection == null ? new Color(1, 0.8f, 0.1f, 1)
                : connection.Error == null ? new Color(0.2f, 0.9f, 0.3f, 1) : new Color(1, 0.2f, 0.2f, 1);
            Gizmos.DrawWireSphere(transform.position, GizmoSize);
            Gizmos.DrawLine(transform.position, transform.position + transform.forward * (4 * GizmoSize));
        }
    }
}
