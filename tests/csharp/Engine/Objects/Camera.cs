using System.Linq;
using StandIn;

namespace UnityEngine
{
    public sealed class Camera : Behaviour
    {
        public int pixelHeight => 600;

        /// <summary>For a square view, 50 degrees high.</summary>
        public Ray ScreenPointToRay(Vector3 pos)
        {
            var depth = pixelHeight / 2 / System.MathF.Tan(25 * System.MathF.PI / 180);
            return new Ray(transform.position, transform.rotation * new Vector3(pos.x - pixelHeight / 2, pos.y - pixelHeight / 2, depth));
        }

        public static Camera main
        {
            get
            {
                using var call = Engine.Enter();
                return Engine.Objects.OfType<Camera>().FirstOrDefault(it => it.isActiveAndEnabled && it.gameObject.tag == "MainCamera");
            }
        }
    }
}
