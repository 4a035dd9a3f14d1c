using System;
using System.Linq;

namespace UnityEngine
{
    public struct Keyframe
    {
        public Keyframe(float time, float value, float inTangent, float outTangent) =>
            (this.time, this.value, this.inTangent, this.outTangent) = (time, value, inTangent, outTangent);

        public float time { get; set; }
        public float value { get; set; }
        public float inTangent { get; set; }
        public float outTangent { get; set; }
    }

    /// <summary>Hermite pieces, which are level beyond the first and last keys.</summary>
    public class AnimationCurve
    {
        [SerializeField] Keyframe[] frames;

        public AnimationCurve() : this(new Keyframe[0]) { }

        public AnimationCurve(params Keyframe[] keys) => this.keys = keys;

        public int length => frames.Length;

        public Keyframe[] keys
        {
            get => frames.ToArray();
            set => frames = value.OrderBy(key => key.time).ToArray();
        }

        public static AnimationCurve EaseInOut(float timeStart, float valueStart, float timeEnd, float valueEnd) =>
            new AnimationCurve(new Keyframe(timeStart, valueStart, 0, 0), new Keyframe(timeEnd, valueEnd, 0, 0));

        public float Evaluate(float time)
        {
            if (length == 0) return 0;
            var next = 0;
            while (next < length && frames[next].time <= time) next++;
            if (next == 0 || next == length) return frames[Math.Max(next - 1, 0)].value;
            var (from, to) = (frames[next - 1], frames[next]);
            var span = to.time - from.time;
            var (t, rest) = ((time - from.time) / span, (to.time - time) / span);
            return rest * rest * ((1 + 2 * t) * from.value + t * span * from.outTangent)
                + t * t * ((1 + 2 * rest) * to.value - rest * span * to.inTangent);
        }
    }
}
