using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Shows a formula's surface. In Play mode, a formula that names t moves.</summary>
    [AddComponentMenu("Meshkiln/Kiln Surface")]
    public sealed class KilnSurface : KilnBehaviour
    {
        /// <summary>What to build.</summary>
        public SurfaceDesc Description = new SurfaceDesc();

        /// <summary>
        /// The least time between two updates of the collider in Play mode, in real seconds. The last
        /// change always reaches it. With 0 it follows every rebuild.
        /// </summary>
        [Tooltip("The least time between two updates of the Mesh Collider in Play mode, in seconds. "
            + "The last change always reaches it."), Min(0)]
        public float ColliderInterval;

        readonly FormulaNames names = new FormulaNames();

        [NonSerialized] bool moves;
        [NonSerialized] float builtTime;
        [NonSerialized] SourceMesh builtSource;

        /// <summary>What the Inspector's preview adds to t in edit mode.</summary>
        [NonSerialized] internal float PreviewTime;

        /// <summary>What is added to the description's time.</summary>
        internal float GameTime => Application.isPlaying ? Time.time : PreviewTime;

        private protected override bool IsStale => (moves && GameTime != builtTime) || builtSource is { IsCurrent: false };

        private protected override float ColliderSeconds => ColliderInterval;

        private protected override void Build(KilnMesh target)
        {
            NoteInput();
            target.Build(Description, builtTime, builtSource);
        }

        private protected override Recipe Snapshot()
        {
            NoteInput();
            return Recipe.Surface(Description, builtTime, Mesh);
        }

        /// <summary>Keeps what <see cref="IsStale"/> compares. If this throws, nothing is stale.</summary>
        void NoteInput()
        {
            (moves, builtTime, builtSource) = (false, GameTime, null);
            builtSource = SourceMesh.Of(Argument.NotNull(Description, nameof(Description)));
            moves = Description.Function == null && names.Read(Description) is { IsValid: true, Moves: true };
        }
    }
}
