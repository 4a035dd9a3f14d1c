using System;
using System.Collections.Generic;
using StandIn;

namespace UnityEngine.SceneManagement
{
    public class SceneManager
    {
        public static int sceneCount => 1;

        public static Scene GetSceneAt(int index) => index == 0 ? default : throw new IndexOutOfRangeException();
    }

    public partial struct Scene
    {
        public bool isLoaded => true;

        public int rootCount
        {
            get { using (Engine.Enter()) return GetRootGameObjects().Length; }
        }

        /// <summary>As in Unity, a list that has to grow is the caller's garbage.</summary>
        public void GetRootGameObjects(List<GameObject> rootGameObjects)
        {
            GameObject[] roots;
            using (Engine.Enter()) roots = GetRootGameObjects();
            rootGameObjects.Clear();
            rootGameObjects.AddRange(roots);
        }
    }
}
