using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A built pipe as a few straight pieces: what other pipes avoid, and where they join it.</summary>
    sealed class PipeTrace
    {
        const int MostSamples = 512;

        /// <summary>How far a piece may stray from the centre line, in radii.</summary>
        const float Slack = 0.25f;

        readonly SpanList<(Vector3 Position, float Distance, float Radius)> corners = new();

        public ObstacleList Capsules { get; } = new ObstacleList();

        /// <summary>The ends of the pieces, how far along the pipe each lies, and the radius of the piece before it.</summary>
        public ReadOnlySpan<(Vector3 Position, float Distance, float Radius)> Corners => corners.Span;

        /// <summary>Traces the one pipe of <paramref name="built"/>, or nothing if that is null.</summary>
        public void Follow(KilnMesh built)
        {
            corners.Clear();
            Capsules.Clear();
            if (built == null) return;
            var (length, radius) = (built.GetPipeLength(), built.SamplePipe(0).Radius);
            var count = 1 + (int)Math.Min(Math.Ceiling(length / (2 * radius + Limits.LeastLength)), MostSamples - 1);
            Span<float> distances = stackalloc float[count];
            Span<PipeStation> stations = stackalloc PipeStation[count];
            for (var i = 1; i < count; i++) distances[i] = length * i / (count - 1);
            built.SamplePipe(distances, stations);

            corners.Add((stations[0].Position, 0, radius));
            for (int first = 0, last = 1; last < count; last++)
            {
                if (last + 1 < count && IsStraight(stations[first..(last + 2)])) continue;
                var widest = 0f;
                foreach (var station in stations[first..(last + 1)]) widest = Math.Max(widest, station.Radius);
                Capsules.AddCapsule(stations[first].Position, stations[last].Position, widest * (1 + Slack));
                corners.Add((stations[last].Position, distances[last], widest));
                first = last;
            }
        }

        /// <summary>Whether its wall comes within <paramref name="gap"/> of the other's.</summary>
        public bool ComesNear(PipeTrace other, float gap)
        {
            if (!Capsules.Area.Grown(gap).Overlaps(other.Capsules.Area)) return false;
            ReadOnlySpan<(Vector3 Position, float, float Radius)> ours = Corners, theirs = other.Corners;
            for (var i = 1; i < ours.Length; i++)
            {
                for (var k = 1; k < theirs.Length; k++)
                {
                    var distance = Between(ours[i - 1].Position, ours[i].Position, theirs[k - 1].Position, theirs[k].Position);
                    if (distance < ours[i].Radius + theirs[k].Radius + gap) return true;
                }
            }
            return false;
        }

        /// <summary>The distance between the segment from a to b and that from c to d.</summary>
        static float Between(Vector3 a, Vector3 b, Vector3 c, Vector3 d)
        {
            static float Share(float part, float whole) => whole > 0 ? Math.Clamp(part / whole, 0, 1) : 0;
            static Vector3 Nearest(Vector3 point, Vector3 from, Vector3 step) =>
                from + step * Share(Vector3.Dot(point - from, step), step.sqrMagnitude);
            var (ab, cd) = (b - a, d - c);
            var normal = Vector3.Cross(ab, cd);
            var guess = a + ab * Share(Vector3.Dot(Vector3.Cross(c - a, cd), normal), normal.sqrMagnitude);
            var onSecond = Nearest(guess, c, cd);
            return Vector3.Distance(onSecond, Nearest(onSecond, a, ab));
        }

        static bool IsStraight(ReadOnlySpan<PipeStation> run)
        {
            var (from, step) = (run[0].Position, (run[^1].Position - run[0].Position) / (run.Length - 1));
            for (var i = 1; i < run.Length - 1; i++)
                if (Vector3.Distance(run[i].Position, from + step * i) > Slack * run[i].Radius) return false;
            return true;
        }
    }
}
