using System;
using System.Collections.Generic;
using System.Threading;

namespace Meshkiln
{
    public sealed partial class KilnPipe
    {
        static readonly HashSet<KilnPipe> Visited = new HashSet<KilnPipe>();

        // Unity may run a component's field initialisers on its loading thread.
        static int pipesMade;

        readonly int serial = Interlocked.Increment(ref pipesMade);
        readonly ObstacleList builtObstacles = new ObstacleList(), seenObstacles = new ObstacleList();
        readonly PipeTrace trace = new PipeTrace();
        [NonSerialized] int tracedRevision;
        [NonSerialized] bool isAvoided;

        bool AvoidsPipes => Description is { Routed: true } && AvoidedPipes != null;

        /// <summary>Refills <paramref name="list"/> with the obstacles as they stand now.</summary>
        ObstacleList Gather(ObstacleList list)
        {
            list.Clear();
            if (Description.Routed) list.Add(Obstacles);
            if (!AvoidsPipes) return list;
            foreach (var other in AvoidedPipes)
                if (other != null && GivesWayTo(other)) list.Add(other.Capsules());
            return list;
        }

        /// <summary>Pipes that avoided each other in a circle would rebuild for ever, so the oldest goes first.</summary>
        bool GivesWayTo(KilnPipe other)
        {
            if (other.serial < serial) return true;
            var isCircle = other.LeadsTo(this);
            Visited.Clear();
            return !isCircle;
        }

        bool LeadsTo(KilnPipe target)
        {
            if (this == target) return true;
            if (!AvoidsPipes || !Visited.Add(this)) return false;
            foreach (var other in AvoidedPipes)
                if (other != null && other.LeadsTo(target)) return true;
            return false;
        }

        ObstacleList Capsules()
        {
            if (tracedRevision != Revision) trace.Follow(ShownSource);
            (tracedRevision, isAvoided) = (Revision, true);
            return trace.Capsules;
        }

        /// <summary>They may have had their turn in this frame, and edit mode runs no other unless asked.</summary>
        void WakeThoseThatAvoidIt()
        {
            if (isAvoided) EditMode.RequestFrame();
        }
    }
}
