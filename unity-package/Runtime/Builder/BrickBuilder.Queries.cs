using Meshkiln.Native;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class BrickBuilder
    {
        /// <summary>Finds the first item that a ray meets, other than <paramref name="ignore"/>.</summary>
        public bool Pick(Ray ray, out BrickHit hit, int ignore = NoItem)
        {
            using var builder = Lease();
            var native = ray.ToNative();
            mk_builder_hit found;
            mk_error error;
            Status.Check(mk_builder_pick(builder.Pointer, &native, (uint)ignore, &found, (nuint)sizeof(mk_builder_hit), &error), &error);
            hit = new BrickHit(found);
            return hit.Item != NoItem;
        }

        /// <summary>
        /// Finds the pose nearest to <paramref name="near"/>, and within <paramref name="reach"/> of it, in which a
        /// part joins a stud and runs into nothing. <paramref name="ignore"/> is the item that is being moved.
        /// If there is none, <paramref name="fit"/> holds the pose that was given.
        /// </summary>
        public bool Snap(string name, Matrix4x4 near, float reach, out BrickFit fit, int ignore = NoItem)
        {
            using var builder = Lease();
            using var text = new Utf8(name, nameof(name));
            var pose = near.ToNative();
            mk_builder_fit found;
            mk_error error;
            var status = mk_builder_snap(
                builder.Pointer, text.Pointer, &pose, reach, (uint)ignore, &found, (nuint)sizeof(mk_builder_fit), &error);
            Status.Check(status, &error);
            fit = new BrickFit(found);
            return found.found != 0;
        }

        /// <summary>
        /// For a mouse: rests a part, turned as <paramref name="held"/> is, on what a ray meets, and snaps it from
        /// there. If it only rests, the fit has no studs. False if the ray meets nothing, or there is no room.
        /// </summary>
        public bool Snap(string name, Ray ray, Matrix4x4 held, out BrickFit fit, int ignore = NoItem)
        {
            using var builder = Lease();
            using var text = new Utf8(name, nameof(name));
            var native = ray.ToNative();
            var pose = held.ToNative();
            mk_builder_fit found;
            mk_error error;
            var status = mk_builder_snap_to_ray(
                builder.Pointer, text.Pointer, &native, &pose, (uint)ignore, &found, (nuint)sizeof(mk_builder_fit), &error);
            Status.Check(status, &error);
            fit = new BrickFit(found);
            return found.found != 0;
        }

        /// <summary>Gives an item other than <paramref name="ignore"/> that a part would run into, or <see cref="NoItem"/>.</summary>
        public int FindCollision(string name, Matrix4x4 pose, int ignore = NoItem)
        {
            using var builder = Lease();
            using var text = new Utf8(name, nameof(name));
            var native = pose.ToNative();
            uint item;
            mk_error error;
            Status.Check(mk_builder_find_collision(builder.Pointer, text.Pointer, &native, (uint)ignore, &item, &error), &error);
            return (int)item;
        }

        /// <summary>The items that studs join to <paramref name="item"/>, by their numbers.</summary>
        public BrickConnection[] GetConnections(int item)
        {
            using var builder = Lease();
            var found = new mk_builder_connection[16];
            nuint count;
            mk_error error;
            while (true)
            {
                fixed (mk_builder_connection* data = found)
                {
                    var status = mk_builder_get_connections(builder.Pointer, (uint)item, data, (nuint)found.Length, &count, &error);
                    if (Status.Fits(status, &error, count, ref found)) break;
                }
            }
            var connections = new BrickConnection[count];
            for (var i = 0; i < connections.Length; i++) connections[i] = new BrickConnection(found[i]);
            return connections;
        }
    }
}
