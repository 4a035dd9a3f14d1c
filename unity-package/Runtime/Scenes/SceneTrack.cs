using System;
using Meshkiln.Native;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>How nodes change from frame to frame: in their pose, or in whether they show.</summary>
    [Serializable]
    public sealed class SceneTrack
    {
        [SerializeField] bool isVisibility;
        [SerializeField] bool loops;
        [SerializeField] Key[] keys;

        SceneTrack() { }

        internal static SceneTrack Of(mk_track track, Key[] keys) => new SceneTrack
        {
            isVisibility = track.kind == NativeMethods.MK_TRACK_VISIBILITY,
            loops = track.loops != 0,
            keys = keys,
        };

        /// <summary>Poses <paramref name="target"/>, or makes it active or inactive.</summary>
        /// <param name="target">What stands for a node that follows this track.</param>
        /// <param name="frame">It may lie between two frames. The position moves evenly, and all else holds.</param>
        public void ApplyTo(Transform target, double frame)
        {
            Argument.Alive(target, nameof(target));
            if (loops)
            {
                var period = keys[keys.Length - 1].Frame - keys[0].Frame + 1.0;
                frame -= Math.Floor((frame - keys[0].Frame) / period) * period;
            }
            var index = LastKeyAt(frame);
            var from = keys[index];
            if (isVisibility)
            {
                if (target.gameObject.activeSelf == from.IsHidden) target.gameObject.SetActive(!from.IsHidden);
                return;
            }
            if (index + 1 < keys.Length && frame > from.Frame)
            {
                var to = keys[index + 1];
                from.Position += (to.Position - from.Position) * (float)((frame - from.Frame) / (to.Frame - from.Frame));
            }
            (target.localPosition, target.localRotation, target.localScale) = (from.Position, from.Rotation, from.Scale);
        }

        /// <summary>The last key that is not after <paramref name="frame"/>, or else the first.</summary>
        int LastKeyAt(double frame)
        {
            var (low, high) = (0, keys.Length);
            while (high - low > 1)
            {
                var middle = (low + high) / 2;
                (low, high) = keys[middle].Frame <= frame ? (middle, high) : (low, middle);
            }
            return low;
        }

        [Serializable]
        internal struct Key
        {
            public int Frame;
            public bool IsHidden;
            public Vector3 Position;
            public Quaternion Rotation;
            public Vector3 Scale;

            public unsafe Key(mk_key* key)
            {
                (Frame, IsHidden) = ((int)key->frame, key->is_hidden != 0);
                (Position, Rotation, Scale) = (key->position.ToUnity(), *(Quaternion*)key->rotation, key->scale.ToUnity());
            }
        }
    }
}
