using System;
using System.Runtime.InteropServices;

namespace Meshkiln
{
    /// <summary>Casts the rays of several pipes at once, and then stands in for the ground in the build of each.</summary>
    sealed class RayBatch : IGround
    {
        readonly SpanList<GroundRay> rays = new SpanList<GroundRay>();
        readonly SpanList<GroundHit> hits = new SpanList<GroundHit>();
        readonly SpanList<Range> shares = new SpanList<Range>();
        GroundRay[] planned;
        IGround ground;
        Range share;

        public void Clear()
        {
            rays.Clear();
            hits.Clear();
            shares.Clear();
        }

        public void Add(KilnMesh planner, PipeDesc desc, in PipeCourse course, ReadOnlySpan<PipeObstacle> obstacles)
        {
            var first = rays.Count;
            try
            {
                var count = planner.GetPipeRays(desc, course, ref planned, obstacles);
                rays.Add(planned.AsSpan(0, count));
            }
            catch (MeshkilnException)
            {
                // Its build fails in the same way, and reports it.
            }
            shares.Add(first..rays.Count);
        }

        public void CastOn(IGround real) => (ground = real).Cast(rays.Span, hits.Extend(rays.Count));

        /// <summary>The ground for the pipe that was added at <paramref name="index"/>, until the next call.</summary>
        public IGround GroundOf(int index)
        {
            share = shares.Span[index];
            return this;
        }

        /// <summary>A build that asks for other rays than were planned gets them from the real ground.</summary>
        void IGround.Cast(ReadOnlySpan<GroundRay> asked, Span<GroundHit> answers)
        {
            if (MemoryMarshal.AsBytes(asked).SequenceEqual(MemoryMarshal.AsBytes(rays.Span[share]))) hits.Span[share].CopyTo(answers);
            else ground.Cast(asked, answers);
        }
    }
}
