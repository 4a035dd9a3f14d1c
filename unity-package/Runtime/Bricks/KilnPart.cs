using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// Says which LDraw part or submodel an object is, so that it can be exported after it has been
    /// moved, copied or recoloured.
    /// </summary>
    [SelectionBase]
    [DisallowMultipleComponent]
    [AddComponentMenu("Meshkiln/Kiln Part")]
    public sealed class KilnPart : MonoBehaviour
    {
        /// <summary>The file that it places, such as "3001.dat".</summary>
        [Tooltip("The file that it places, such as 3001.dat.")]
        public string File = "";

        /// <summary>LDraw's code for its colour. Another material in its renderer's first slot overrules this.</summary>
        [Tooltip("LDraw's code for its colour. Another material in its renderer's first slot overrules this.")]
        public int Color = 16;

        /// <summary>The building step, from 0, in which it is added.</summary>
        [Tooltip("The building step, from 0, in which it is added."), Min(0)]
        public int Step;

        [SerializeField, HideInInspector] internal PartRole Role;

        /// <summary>Metres to an LDraw unit in its mesh.</summary>
        [SerializeField, HideInInspector] internal float Unit = KilnBricks.Unit;

        /// <summary>What the transform cannot hold of its placement, and its mesh holds instead.</summary>
        [SerializeField, HideInInspector] internal Matrix4x4 Rest = Matrix4x4.identity;

        /// <summary>The first material of a loaded part, by which a change of it shows.</summary>
        [SerializeField, HideInInspector] string paintName = "";
        [SerializeField, HideInInspector] Color32 paintColor;

        /// <summary>What a <see cref="KilnBricks"/> last drew it as.</summary>
        [NonSerialized] internal BrickLook Look;

        /// <summary>Its item in the builder of the <see cref="KilnBricks"/> above it, or <see cref="BrickBuilder.NoItem"/>.</summary>
        [field: NonSerialized]
        public int Item { get; internal set; }

        internal bool IsGroup => Role is PartRole.Submodel or PartRole.Model;

        /// <summary>The material that the user has given it, or null.</summary>
        internal Material UsersMaterial
        {
            get
            {
                var shown = TryGetComponent(out MeshRenderer target) ? target.sharedMaterial : null;
                if (shown == null || IsGroup) return null;
                if (Role == PartRole.Built) return BrickLooks.Made(shown) ? null : shown;
                return NearestColor.NameOf(shown) == paintName && NearestColor.Shows(shown, paintColor) ? null : shown;
            }
        }

        /// <summary>Tags the object of a node, if that came from a line of an LDraw file.</summary>
        internal static void Tag(GameObject target, KilnScene scene, int index, SceneNode node)
        {
            if (!scene.TryGetOrigin(index, out var color, out var step, out var unit, out var rest)) return;
            var part = target.AddComponent<KilnPart>();
            (part.File, part.Color, part.Step, part.Unit, part.Rest) = (node.Name, color, step, unit, rest);
            part.Role = node.IsPart ? PartRole.Loaded : node.Parent < 0 ? PartRole.Model : PartRole.Submodel;
            if (!target.TryGetComponent(out MeshRenderer shown)) return;
            part.paintName = NearestColor.NameOf(shown.sharedMaterial);
            NearestColor.TryRead(shown.sharedMaterial, out part.paintColor);
        }
    }

    /// <summary>Users' scenes hold these numbers.</summary>
    enum PartRole
    {
        /// <summary>A part or a whole submodel, which a <see cref="KilnBricks"/> draws.</summary>
        Built = 0,

        /// <summary>A part that came with its mesh.</summary>
        Loaded = 1,

        /// <summary>A submodel whose parts are the objects below it.</summary>
        Submodel = 2,

        /// <summary>The same, for the top of a file.</summary>
        Model = 3,
    }
}
