using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Builds a network's pipes on its ground, among its machines and its other pipes.</summary>
    sealed class PipeLayer
    {
        readonly KilnPipeNetwork network;
        readonly PhysicsGround physics = new PhysicsGround();
        readonly RayBatch batch = new RayBatch();
        readonly ObstacleList obstacles = new ObstacleList();
        readonly List<PipeConnection> neighbours = new List<PipeConnection>();
        readonly PipeTrace draftTrace = new PipeTrace();
        ObstacleList scenery = new ObstacleList(), lastScenery = new ObstacleList();
        KilnMesh draft = new KilnMesh();
        TerrainWatch terrain;
        string loggedError;

        public PipeLayer(KilnPipeNetwork network)
        {
            (this.network, Objects) = (network, new PipeObjects(network));
            physics.Filter = Machines;
        }

        public PipeObjects Objects { get; }

        public Machines Machines { get; } = new Machines();

        /// <summary>The pipes that are built and up to date.</summary>
        public AreaGrid<PipeConnection> Laid { get; } = new AreaGrid<PipeConnection>();

        /// <summary>Starts an update, and gives whether the terrain or the listed obstacles have changed.</summary>
        public bool Begin()
        {
            Objects.StayAtOrigin();
            Machines.Vacated.Clear();
            Machines.Resize(network.Range);
            Laid.Resize(network.Range);
            (scenery, lastScenery) = (lastScenery, scenery);
            scenery.Clear();
            if (network.Description.Routed) scenery.Add(network.Obstacles);
            var hasChanged = !terrain.StillSees(network.Terrain) || !scenery.IsSameAs(lastScenery);
            terrain = new TerrainWatch(network.Terrain);
            return hasChanged;
        }

        /// <summary>Whether a machine near the pipe has left its place in this update.</summary>
        public bool MayHaveRouteNow(PipeConnection pipe)
        {
            var surroundings = Surroundings(pipe);
            foreach (var area in Machines.Vacated)
                if (area.Overlaps(surroundings)) return true;
            return false;
        }

        /// <summary>Builds pipes on one batch of rays. Each avoids those before it.</summary>
        public void Lay(List<PipeConnection> pipes)
        {
            if (pipes.Count == 0) return;
            physics.Layers = network.Description.GroundLayers;
            // A terrain answers at once, and needs no batch.
            var isBatched = network.Terrain == null && network.Description.Grounded;
            if (isBatched)
            {
                batch.Clear();
                foreach (var pipe in pipes) batch.Add(draft, network.Description, CourseOf(pipe), SolidsNear(pipe).Shapes);
                batch.CastOn(physics);
            }
            for (var i = 0; i < pipes.Count; i++)
                Lay(pipes[i], isBatched ? batch.GroundOf(i) : network.Terrain != null ? network.Terrain : null);
        }

        public void Destroy()
        {
            Objects.Destroy();
            draft.Dispose();
        }

        void Lay(PipeConnection pipe, IGround ground)
        {
            pipe.IsDirty = false;
            try
            {
                Draft(pipe, ground);
                pipe.Show(ref draft, Objects);
            }
            catch (MeshkilnException refusal)
            {
                pipe.Error = refusal.Message;
                // A player who drags a machine into a corner has made no mistake for the Console.
                if (refusal.Code != ErrorCode.NoRoute && pipe.Error != loggedError) Debug.LogError(loggedError = pipe.Error, network);
            }
            if (pipe.Length > 0) Laid.Put(pipe, pipe.Trace.Capsules.Area);
        }

        PipeCourse CourseOf(PipeConnection pipe)
        {
            var course = new PipeCourse { Start = pipe.Start.Position, StartDirection = pipe.Start.Forward, EndLead = network.Description.EndLead };
            if (pipe.End != null) (course.End, course.EndDirection) = (pipe.End.Position, -pipe.End.Forward);
            if (pipe.Trunk != null) Junction.End(ref course, pipe.Trunk.Sample(pipe.TrunkDistance));
            return course;
        }

        /// <summary>
        /// A grounded pipe climbs over every pipe that it is told of, even one that arches over it, so two
        /// that are dragged in turn would rise for ever. It is told only of those that a draft has met.
        /// </summary>
        void Draft(PipeConnection pipe, IGround ground)
        {
            var (desc, course) = (network.Description, CourseOf(pipe));
            SolidsNear(pipe);
            neighbours.Clear();
            if (desc.Routed) KilnPipeNetwork.FindPipes(Surroundings(pipe), neighbours);
            neighbours.Remove(pipe.Trunk);
            if (!desc.Grounded) AvoidNeighbours(nearDraftOnly: false);
            do
            {
                draft.Build(desc, course, ground, null, obstacles.Shapes);
                if (neighbours.Count > 0) draftTrace.Follow(draft);
            }
            while (AvoidNeighbours(nearDraftOnly: true));
        }

        /// <summary>Moves neighbours to the obstacles, and gives whether there were any.</summary>
        bool AvoidNeighbours(bool nearDraftOnly)
        {
            var count = neighbours.Count;
            for (var i = count - 1; i >= 0; i--)
            {
                if (nearDraftOnly && !draftTrace.ComesNear(neighbours[i].Trace, network.Description.Clearance)) continue;
                obstacles.Add(neighbours[i].Trace.Capsules);
                neighbours.RemoveAt(i);
            }
            return neighbours.Count < count;
        }

        /// <summary>Refills the obstacles with all but pipes.</summary>
        ObstacleList SolidsNear(PipeConnection pipe)
        {
            obstacles.Clear();
            if (!network.Description.Routed) return obstacles;
            var surroundings = Surroundings(pipe);
            obstacles.Add(scenery, surroundings);
            Machines.AddTo(obstacles, surroundings);
            return obstacles;
        }

        /// <summary>Where its obstacles are looked for: within the network's range of its ends.</summary>
        Area Surroundings(PipeConnection pipe)
        {
            var end = pipe.End?.Position ?? pipe.Trunk.Sample(pipe.TrunkDistance).Position;
            return Area.Around(pipe.Start.Position).With(Area.Around(end)).Grown(network.Range);
        }
    }
}
