using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Raises a component's events. What a listener throws goes to the Console, and the component carries on.</summary>
    static class Listeners
    {
        public static void Tell<T>(Action<T> listeners, T news, Component sender)
        {
            try
            {
                listeners?.Invoke(news);
            }
            catch (Exception exception)
            {
                Debug.LogException(exception, sender);
            }
        }
    }
}
