using UnityEngine;

namespace Meshkiln
{
    /// <summary>A port as its network last saw it.</summary>
    sealed class PortNode
    {
        public readonly KilnPort Port;
        public readonly string Kind;
        public readonly PortFlow Flow;
        public readonly Transform Machine;

        /// <summary>Breaks ties: between ports at one distance, and over which end is upstream.</summary>
        public readonly int Serial;

        public Vector3 Position, Forward;
        public PipeConnection Pipe;
        public bool IsGone;

        /// <summary>The last update in which the port was there, and the last in which it sought a junction.</summary>
        public int SeenAt, BranchedAt;

        public PortNode(KilnPort port, Transform machine) =>
            (Port, Kind, Flow, Machine, Serial) = (port, port.Kind ?? "", port.Flow, machine, port.Serial);

        public bool IsFree => Pipe == null && !IsGone;

        /// <summary>Whether the port would still match the same ports.</summary>
        public bool IsCurrent(Transform machine) => Kind == (Port.Kind ?? "") && Flow == Port.Flow && ReferenceEquals(Machine, machine);

        public bool Matches(PortNode other) => IsStrangerOfItsKind(other) && (Flow == PortFlow.Either || Flow != other.Flow);

        public bool MayJoin(PipeConnection trunk) =>
            trunk.Trunk == null && IsStrangerOfItsKind(trunk.Start) && IsStrangerOfItsKind(trunk.End);

        bool IsStrangerOfItsKind(PortNode other) => Kind == other.Kind && !ReferenceEquals(Machine, other.Machine);
    }
}
