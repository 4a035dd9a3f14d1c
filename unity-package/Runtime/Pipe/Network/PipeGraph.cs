using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Decides which of a network's ports are connected, and which pipes a change has outdated.</summary>
    sealed class PipeGraph
    {
        readonly KilnPipeNetwork network;
        readonly Queue<(PipeConnection Pipe, bool IsNew)> news;
        readonly PipeLayer layer;
        readonly Dictionary<KilnPort, PortNode> nodes = new Dictionary<KilnPort, PortNode>();
        readonly AreaGrid<PortNode> freePorts = new AreaGrid<PortNode>();

        /// <summary>The ports that may have a new partner: all other free ports have none in range.</summary>
        readonly List<PortNode> seekers = new List<PortNode>();

        readonly List<PortNode> moved = new List<PortNode>(), gone = new List<PortNode>();
        readonly HashSet<PortNode> bystanders = new HashSet<PortNode>();
        readonly Stack<PortNode> chain = new Stack<PortNode>();
        readonly List<PipeConnection> wave = new List<PipeConnection>();
        int now;

        public PipeGraph(KilnPipeNetwork network, Queue<(PipeConnection, bool)> news) =>
            (this.network, this.news, layer) = (network, news, new PipeLayer(network));

        public List<PipeConnection> Connections { get; } = new List<PipeConnection>();

        public AreaGrid<PipeConnection> Laid => layer.Laid;

        public bool IsLost => layer.Objects.IsLost;

        public void Update(bool rebuildsAll)
        {
            now++;
            rebuildsAll |= layer.Begin();
            freePorts.Resize(network.Range);
            ReadPorts(rebuildsAll);
            foreach (var node in moved) Follow(node);
            foreach (var pipe in Connections)
            {
                if (rebuildsAll) pipe.Dress(layer.Objects);
                if (!pipe.IsGone && !pipe.IsDirty && pipe.Error != null && layer.MayHaveRouteNow(pipe)) Outdate(pipe);
            }
            LayTrunks();

            // A branch ends on its trunk, so its rays are known only when that is built.
            if (!PlaceBranches()) LayTrunks();
            foreach (var node in seekers) Branch(node);
            foreach (var node in bystanders) Branch(node);
            Lay(branches: true);

            Connections.RemoveAll(pipe => pipe.IsGone);
            moved.Clear();
            seekers.Clear();
            bystanders.Clear();
            wave.Clear();
        }

        public void Destroy()
        {
            foreach (var pipe in Connections) Disconnect(pipe);
            Connections.Clear();
            layer.Destroy();
        }

        void ReadPorts(bool movesAll)
        {
            foreach (var port in KilnPort.Running)
            {
                var machine = port.FindMachine();
                layer.Machines.See(machine, now, movesAll);
                if (!ReferenceEquals(KilnPipeNetwork.For(port.Kind), network)) continue;
                if (nodes.TryGetValue(port, out var node) && !node.IsCurrent(machine)) Remove(node);
                var isNew = node == null || node.IsGone;
                if (isNew) nodes.Add(port, node = new PortNode(port, machine));
                var (position, forward) = (port.transform.position, port.transform.forward);
                if (isNew || movesAll || !position.Equals(node.Position) || !forward.Equals(node.Forward)) moved.Add(node);
                (node.Position, node.Forward, node.SeenAt) = (position, forward, now);
            }
            layer.Machines.ForgetUnseen(now);
            foreach (var node in nodes.Values)
                if (node.SeenAt != now) gone.Add(node);
            foreach (var node in gone) Remove(node);
            gone.Clear();
        }

        void Remove(PortNode node)
        {
            node.IsGone = true;
            nodes.Remove(node.Port);
            freePorts.Remove(node);
            if (node.Pipe != null) Disconnect(node.Pipe);
        }

        void Follow(PortNode node)
        {
            if (node.Pipe is not { } pipe) Seek(node);
            else if (pipe.Trunk == null ? IsInRange(pipe.Start, pipe.End.Position) : network.Junctions) Outdate(pipe);
            else Disconnect(pipe);
        }

        bool IsInRange(PortNode node, Vector3 point) => Vector3.Distance(node.Position, point) <= network.Range;

        void Seek(PortNode node)
        {
            freePorts.Put(node, Area.Around(node.Position));
            seekers.Add(node);
        }

        /// <summary>
        /// Goes from each port to its nearest partner until two are each other's, and connects those. So
        /// the closest pairs connect first, in whatever order the ports came.
        /// </summary>
        void Pair(PortNode seeker)
        {
            if (seeker.IsFree) chain.Push(seeker);
            while (chain.TryPop(out var node))
            {
                chain.TryPeek(out var previous);
                if (NearestPartner(node, previous) is not { } partner) continue;
                if (partner == previous)
                {
                    var leads = node.Flow == partner.Flow ? node.Serial < partner.Serial
                        : node.Flow == PortFlow.Out || partner.Flow == PortFlow.In;
                    chain.Pop();
                    Connect(leads ? new PipeConnection(node, partner, null) : new PipeConnection(partner, node, null));
                    continue;
                }
                chain.Push(node);
                chain.Push(partner);
            }
        }

        /// <summary><paramref name="nearest"/> is one that is known to suit, or null.</summary>
        PortNode NearestPartner(PortNode node, PortNode nearest)
        {
            var least = nearest == null ? network.Range : Vector3.Distance(node.Position, nearest.Position);
            foreach (var other in freePorts.Find(Area.Around(node.Position, network.Range)))
            {
                var distance = Vector3.Distance(node.Position, other.Position);
                var isNearer = distance < least || (distance == least && (nearest == null || other.Serial < nearest.Serial));
                if (isNearer && node.Matches(other)) (nearest, least) = (other, distance);
            }
            return nearest;
        }

        /// <summary>Pairs the seekers and builds the pipes between ports. The free ports near those may then branch.</summary>
        void LayTrunks()
        {
            foreach (var node in seekers) Pair(node);
            Lay(branches: false);
            foreach (var trunk in wave)
            {
                if (trunk.Length == 0) continue;
                foreach (var node in freePorts.Find(trunk.Trace.Capsules.Area.Grown(network.Range))) bystanders.Add(node);
            }
        }

        /// <summary>Slides each outdated branch along its trunk, and gives whether all still reach it.</summary>
        bool PlaceBranches()
        {
            var allHold = true;
            foreach (var pipe in Connections)
            {
                if (pipe.IsGone || !pipe.IsDirty) continue;
                pipe.TrunkDistance = Junction.Place(pipe.Trunk, pipe.Start, network.Description, layer.Machines);
                if (IsInRange(pipe.Start, pipe.Trunk.Sample(pipe.TrunkDistance).Position)) continue;
                Disconnect(pipe);
                allHold = false;
            }
            return allHold;
        }

        void Branch(PortNode node)
        {
            if (!network.Junctions || !node.IsFree || node.BranchedAt == now) return;
            node.BranchedAt = now;
            var (nearest, place, least) = ((PipeConnection)null, 0f, network.Range);
            foreach (var trunk in layer.Laid.Find(Area.Around(node.Position, network.Range)))
            {
                if (!node.MayJoin(trunk)) continue;
                var along = Junction.Place(trunk, node, network.Description, layer.Machines);
                var distance = Vector3.Distance(node.Position, trunk.Sample(along).Position);
                if (distance <= least) (nearest, place, least) = (trunk, along, distance);
            }
            if (nearest != null) Connect(new PipeConnection(node, null, nearest) { TrunkDistance = place });
        }

        void Lay(bool branches)
        {
            wave.Clear();
            foreach (var pipe in Connections)
                if (pipe.IsDirty && !pipe.IsGone && (pipe.Trunk != null) == branches) wave.Add(pipe);
            layer.Lay(wave);
        }

        /// <summary>Until it is rebuilt, its old course is in no other pipe's way.</summary>
        void Outdate(PipeConnection pipe)
        {
            if (pipe.IsDirty) return;
            pipe.IsDirty = true;
            layer.Laid.Remove(pipe);
            foreach (var branch in pipe.Branches) Outdate(branch);
        }

        void Connect(PipeConnection pipe)
        {
            Occupy(pipe.Start, pipe);
            Occupy(pipe.End, pipe);
            pipe.Trunk?.Branches.Add(pipe);
            pipe.IsDirty = true;
            Connections.Add(pipe);
            news.Enqueue((pipe, true));
        }

        void Occupy(PortNode node, PipeConnection pipe)
        {
            if (node == null) return;
            node.Pipe = node.Port.Connection = pipe;
            freePorts.Remove(node);
        }

        void Disconnect(PipeConnection pipe)
        {
            if (pipe.IsGone) return;
            while (pipe.Branches.Count > 0) Disconnect(pipe.Branches[^1]);
            pipe.Trunk?.Branches.Remove(pipe);
            layer.Laid.Remove(pipe);
            pipe.Destroy();
            Free(pipe.Start);
            Free(pipe.End);
            news.Enqueue((pipe, false));
        }

        void Free(PortNode node)
        {
            if (node == null) return;
            // A port whose kind has changed may have a pipe of another network by now.
            if (node.Port.Connection == node.Pipe) node.Port.Connection = null;
            node.Pipe = null;
            if (!node.IsGone) Seek(node);
        }
    }
}
