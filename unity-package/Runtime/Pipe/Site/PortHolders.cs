using UnityEngine;

namespace Meshkiln
{
    /// <summary>Tells machines from the ground where ports are only points: a machine has a port in it or on its wall.</summary>
    sealed class PortHolders : PhysicsGround.IFilter
    {
        /// <summary>How far off its wall a port may be, in metres.</summary>
        const float Margin = 0.01f;

        readonly SpanList<(Vector3 Start, Vector3 End)> pipes = new();
        readonly ObstacleList solid = new();

        /// <summary>Forgets the pipes before <paramref name="desc"/>.</summary>
        public PortHolders Of(PipeDesc desc)
        {
            pipes.Clear();
            Add(desc);
            return this;
        }

        public void Add(PipeDesc desc)
        {
            if (desc != null && !desc.Closed) pipes.Add((desc.Start, desc.End));
        }

        public bool Ignores(Collider collider)
        {
            // Any other kind has no inside, or is likely to be a piece of the land.
            if (collider is not (BoxCollider or SphereCollider or CapsuleCollider)) return false;
            solid.Clear();
            solid.Add(collider);
            // What a port only stands on is ground, and so is what stretches under both ends.
            var (shape, up, covered) = (solid.Shapes[0], Vector3.up * (2 * Margin), Area.Under(collider));
            var holds = false;
            foreach (var (start, end) in pipes.Span)
            {
                if (covered.Overlaps(Area.Around(start)) && covered.Overlaps(Area.Around(end))) return false;
                holds |= shape.Holds(start + up, Margin) || shape.Holds(end + up, Margin);
            }
            return holds;
        }
    }
}
