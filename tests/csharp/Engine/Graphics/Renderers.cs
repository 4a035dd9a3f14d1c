using System.Linq;
using StandIn;

namespace UnityEngine
{
    // MeshFilter.mesh and Renderer.material are left out: reading them makes a copy that leaks.
    public sealed class MeshFilter : Component
    {
        Mesh shown;

        public Mesh sharedMesh
        {
            get { using (Use()) return shown; }
            set
            {
                Engine.ForbidInOnValidate("Assigning a mesh");
                using (Use()) shown = value;
            }
        }

        internal override void CopyFrom(Component original) => shown = ((MeshFilter)original).shown;
    }

    public class Renderer : Component
    {
        Material[] slots = new Material[1];

        public Material sharedMaterial
        {
            get { using (Use()) return slots.FirstOrDefault(); }
            set { using (Use()) slots = slots.Skip(1).Prepend(value).ToArray(); }
        }

        public Material[] sharedMaterials
        {
            get { using (Use()) { } return slots.ToArray(); }
            set { using (Use()) slots = value.ToArray(); }
        }

        public void GetSharedMaterials(System.Collections.Generic.List<Material> m)
        {
            using var call = Use();
            m.Clear();
            m.AddRange(slots);
        }

        internal override void CopyFrom(Component original) => slots = ((Renderer)original).slots;
    }

    public class MeshRenderer : Renderer { }
}
