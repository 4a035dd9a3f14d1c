using System;
using System.Linq;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// Plays a model's frames, in Play mode. An animated model comes with one. It makes no native
    /// calls, and its serialized fields hold all that a prefab or a copy needs.
    /// </summary>
    [AddComponentMenu("")]
    public sealed class KilnAnimation : MonoBehaviour
    {
        internal const float DefaultRate = 10;

        /// <summary>Below 0 plays backward.</summary>
        [Tooltip("How fast it plays. Below 0 plays backward.")]
        public float FramesPerSecond = DefaultRate;

        /// <summary>Whether it moves on by itself.</summary>
        [Tooltip("Move on by itself in Play mode. Off: a script sets the frame.")]
        public bool Playing = true;

        /// <summary>Whether it starts again after the last frame.</summary>
        [Tooltip("Start again after the last frame. Off: stay there.")]
        public bool Loop = true;

        [SerializeField, HideInInspector] double frame;
        [SerializeField, HideInInspector] int frameCount = 1;
        [SerializeField, HideInInspector] Binding[] bindings = Array.Empty<Binding>();

        /// <summary>At least 1.</summary>
        public int FrameCount => frameCount;

        /// <summary>What it shows, from 0, with the share of a frame that has passed. Setting it shows that at once.</summary>
        public double Frame
        {
            get => frame;
            set
            {
                if (!double.IsFinite(value)) throw Argument.Invalid("animation: Frame must be finite");
                frame = Loop ? value - Math.Floor(value / frameCount) * frameCount : Math.Clamp(value, 0, frameCount - 1);
                foreach (var binding in bindings)
                    foreach (var target in binding.Targets)
                        if (target != null) binding.Track.ApplyTo(target, frame);
            }
        }

        /// <summary>Takes a scene's tracks, for the objects that stand for its nodes, in the scene's order.</summary>
        internal void Fill(KilnScene scene, SceneNode[] nodes, Transform[] placed)
        {
            frameCount = scene.Info.FrameCount;
            bindings = Enumerable.Range(0, nodes.Length)
                .Where(index => nodes[index].Track >= 0)
                .GroupBy(index => nodes[index].Track, index => placed[index])
                .Select(alike => new Binding { Track = scene.GetTrack(alike.Key), Targets = alike.ToArray() })
                .ToArray();
        }

        void Update()
        {
            if (Playing && float.IsFinite(FramesPerSecond)) Frame += (double)Time.deltaTime * FramesPerSecond;
        }

        [Serializable]
        sealed class Binding
        {
            public SceneTrack Track;
            public Transform[] Targets;
        }
    }
}
