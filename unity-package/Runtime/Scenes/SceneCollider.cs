using Meshkiln.Native;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A box to collide with.</summary>
    public readonly struct SceneCollider
    {
        readonly mk_collider native;

        internal SceneCollider(mk_collider native) => this.native = native;

        /// <summary>The index of the node that it moves with.</summary>
        public int Node => (int)native.node;

        /// <summary>In that node's frame.</summary>
        public Bounds Bounds => native.bounds.ToUnity();
    }
}
