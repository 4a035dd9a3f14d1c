using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>The objects that have ports, of any kind. They are a network's obstacles, and none is its ground.</summary>
    sealed class Machines : PhysicsGround.IFilter
    {
        readonly Dictionary<Transform, Machine> known = new Dictionary<Transform, Machine>();
        readonly AreaGrid<Machine> grid = new AreaGrid<Machine>();
        readonly List<Collider> colliders = new List<Collider>();
        readonly List<Transform> gone = new List<Transform>();

        /// <summary>Where machines stood that have moved or gone in this update.</summary>
        public List<Area> Vacated { get; } = new List<Area>();

        public void Resize(float range) => grid.Resize(range);

        /// <summary>Notes that a machine is there in update <paramref name="now"/>, and reads its colliders if it has moved.</summary>
        public void See(Transform root, int now, bool rereads)
        {
            var isNew = !known.TryGetValue(root, out var machine);
            if (isNew) known.Add(root, machine = new Machine());
            else if (machine.SeenAt == now) return;
            machine.SeenAt = now;
            var pose = root.localToWorldMatrix;
            if (!isNew && !rereads && pose.Equals(machine.Pose)) return;
            machine.Pose = pose;
            Vacate(machine);
            root.GetComponentsInChildren(false, colliders);
            colliders.RemoveAll(collider => collider.isTrigger);
            machine.Shapes.Add(colliders);
            if (machine.Shapes.Shapes.Length > 0) grid.Put(machine, machine.Shapes.Area);
        }

        public void ForgetUnseen(int now)
        {
            foreach (var (root, machine) in known)
            {
                if (machine.SeenAt == now) continue;
                Vacate(machine);
                gone.Add(root);
            }
            foreach (var root in gone) known.Remove(root);
            gone.Clear();
        }

        public void AddTo(ObstacleList obstacles, Area within)
        {
            foreach (var machine in grid.Find(within)) obstacles.Add(machine.Shapes, within);
        }

        public bool AnyIn(Area area) => grid.Find(area).Count > 0;

        public bool Ignores(Collider collider)
        {
            for (var part = collider.transform; part != null; part = part.parent)
                if (known.ContainsKey(part)) return true;
            return false;
        }

        void Vacate(Machine machine)
        {
            if (machine.Shapes.Shapes.Length > 0) Vacated.Add(machine.Shapes.Area);
            machine.Shapes.Clear();
            grid.Remove(machine);
        }

        sealed class Machine
        {
            public readonly ObstacleList Shapes = new ObstacleList();
            public Matrix4x4 Pose;
            public int SeenAt;
        }
    }
}
