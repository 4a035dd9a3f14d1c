using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public partial class Transform : Component
    {
        internal readonly List<Transform> Children = new List<Transform>();

        protected Transform() { }

        public Transform parent { get; private set; }
        public int childCount => Children.Count;
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; } = Quaternion.identity;
        public Vector3 localScale { get; set; } = Vector3.one;
        public Vector3 forward => Turn(Vector3.forward);
        public Vector3 lossyScale => parent == null ? localScale : Vector3.Scale(localScale, parent.lossyScale);

        public Vector3 position
        {
            get => TransformPoint(Vector3.zero);
            set => localPosition = parent == null ? value : parent.InverseTransformPoint(value);
        }

        public Matrix4x4 localToWorldMatrix
        {
            get
            {
                using var call = Use();
                var local = Matrix4x4.TRS(localPosition, localRotation, localScale);
                return parent == null ? local : parent.localToWorldMatrix * local;
            }
        }

        public Transform GetChild(int index) => Children[index];
        public bool IsChildOf(Transform parent) => this == parent || (this.parent != null && this.parent.IsChildOf(parent));
        public Vector3 TransformPoint(Vector3 position) => localToWorldMatrix.MultiplyPoint3x4(position);

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            using var call = Use();
            if (worldPositionStays) throw new NotSupportedException("The stand-in keeps local values.");
            this.parent?.Children.Remove(this);
            this.parent = parent;
            parent?.Children.Add(this);
        }

        internal override void CopyFrom(Component original)
        {
            var from = (Transform)original;
            localPosition = from.localPosition;
            localRotation = from.localRotation;
            localScale = from.localScale;
        }

        internal override void Dying() => parent?.Children.Remove(this);

        Vector3 Turn(Vector3 local) => parent?.Turn(localRotation * local) ?? localRotation * local;
    }
}
