using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// Lays pipes between the <see cref="KilnPort"/>s of the open scenes, and keeps them up to date in
    /// each LateUpdate, in edit mode too. Neither the pipes nor the connections are saved.
    /// </summary>
    [ExecuteAlways]
    [DefaultExecutionOrder(KilnPipe.AfterTheGround)]
    [AddComponentMenu("Meshkiln/Kiln Pipe Network")]
    public sealed class KilnPipeNetwork : MonoBehaviour
    {
        static readonly List<KilnPipeNetwork> Running = new List<KilnPipeNetwork>();

        /// <summary>The kind of port that it serves. If empty, every kind that has no network of its own.</summary>
        [Tooltip("The kind of port that it serves. If empty, every kind that has no network of its own.")]
        public string Kind = "";

        /// <summary>The greatest distance between a pipe's ends, in metres.</summary>
        [Tooltip("The greatest distance between a pipe's ends, in metres."), Min(0)]
        public float Range = 12;

        /// <summary>Whether a port with no free partner in range joins the nearest matching pipe.</summary>
        [Tooltip("Let a port with no free partner in range join the nearest matching pipe.")]
        public bool Junctions = true;

        /// <summary>If set, the pipes lie on this terrain in place of the colliders.</summary>
        [Tooltip("If set, the pipes lie on this terrain in place of the colliders, and follow its changes.")]
        public KilnTerrain Terrain;

        /// <summary>The pipes' material. If null, <see cref="Kiln.Material"/>.</summary>
        [Tooltip("The pipes' material. If empty, the package's.")]
        public Material Material;

        /// <summary>What the pipes look like. Its ends, waypoints, loop and tee are not used.</summary>
        public PipeDesc Description = new PipeDesc { Style = PipeStyle.Rigid, Routed = true, Flanges = true };

        /// <summary>What routed pipes avoid besides the machines. When one moves, all pipes are rebuilt.</summary>
        [Tooltip("Colliders to keep clear of, besides the machines. When one moves, all pipes are rebuilt.")]
        public List<Collider> Obstacles = new List<Collider>();

        readonly Queue<(PipeConnection Pipe, bool IsNew)> news = new();

        // A script reload carries even private fields over, unless they say otherwise.
        [NonSerialized] PipeGraph graph;
        [NonSerialized] bool isDirty, isAnnouncing;

        /// <summary>Raised for a new connection, after the frame's pipes are built.</summary>
        public event Action<PipeConnection> Connected;

        /// <summary>Raised for a connection that is gone. Its ports may have been destroyed.</summary>
        public event Action<PipeConnection> Disconnected;

        /// <summary>Its pipes, from the oldest on. The list changes only in its LateUpdate.</summary>
        public IReadOnlyList<PipeConnection> Connections =>
            graph?.Connections ?? (IReadOnlyList<PipeConnection>)Array.Empty<PipeConnection>();

        /// <summary>Whether an older network serves its kind, so that it gets no port.</summary>
        internal bool IsShadowed => Running.Contains(this) && For(Kind) != this;

        /// <summary>Rebuilds all its pipes at the end of this frame. Call it after changing a field, or the ground.</summary>
        public void MarkDirty()
        {
            isDirty = true;
            EditMode.RequestFrame();
        }

        /// <summary>The network that serves a kind, or null.</summary>
        internal static KilnPipeNetwork For(string kind)
        {
            KilnPipeNetwork general = null;
            foreach (var network in Running)
            {
                if (string.IsNullOrEmpty(network.Kind)) general ??= network;
                else if (network.Kind == kind) return network;
            }
            return general;
        }

        /// <summary>Refills <paramref name="found"/> with the pipes of every network that are up to date.</summary>
        internal static void FindPipes(Area within, List<PipeConnection> found)
        {
            found.Clear();
            foreach (var network in Running)
            {
                if (network.graph == null) continue;
                foreach (var pipe in network.graph.Laid.Find(within)) found.Add(pipe);
            }
        }

        /// <summary>Destroys all that was made. An enabled component makes it again in its next frame.</summary>
        internal void Release()
        {
            graph?.Destroy();
            graph = null;
            Announce();
        }

        void OnEnable()
        {
            if (!EditMode.IsApart(this)) Running.Add(this);
            MarkDirty();
        }

        // Undo and redo come here too. Unity forbids making objects in it.
        void OnValidate() => MarkDirty();

        void LateUpdate()
        {
            if (Description == null || KilnBehaviour.IsGroundOnItsWay(Terrain)) return;
            if (graph is { IsLost: true })
            {
                graph.Destroy();
                graph = null;
            }
            var rebuildsAll = isDirty || graph == null;
            isDirty = false;
            graph ??= new PipeGraph(this, news);
            graph.Update(rebuildsAll);
            Announce();
        }

        // This also runs before a script reload, and before the component is destroyed.
        void OnDisable()
        {
            Running.Remove(this);
            Release();
            EditMode.RequestFrame();
        }

        /// <summary>A listener may disable the network, whose farewells then wait their turn.</summary>
        void Announce()
        {
            if (isAnnouncing) return;
            isAnnouncing = true;
            while (news.TryDequeue(out var item)) Listeners.Tell(item.IsNew ? Connected : Disconnected, item.Pipe, this);
            isAnnouncing = false;
        }
    }
}
