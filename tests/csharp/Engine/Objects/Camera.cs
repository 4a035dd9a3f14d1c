using System.Linq;
using StandIn;

namespace UnityEngine
{
    public sealed class Camera : Behaviour
    {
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
