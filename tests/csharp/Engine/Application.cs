using StandIn;

namespace UnityEngine
{
    public partial class Application
    {
        public static bool isPlaying
        {
            get { using (Engine.Enter()) return Engine.IsPlaying; }
        }
    }

    public partial class Time
    {
        public static float time
        {
            get { using (Engine.Enter()) return Engine.Time; }
        }

        public static float deltaTime
        {
            get { using (Engine.Enter()) return Engine.DeltaTime; }
        }
    }
}
