using UnityEngine;

namespace Meshkiln.Samples
{
    /// <summary>
    /// Flies on for ever, and climbs ahead of the hills. It moves by steps from where it is, so it
    /// needs no code for the streamer's shifts of the origin.
    /// </summary>
    public sealed class Flight : MonoBehaviour
    {
        const float SecondsAhead = 2;

        [SerializeField, Tooltip("The land to fly over.")]
        KilnTerrainStreamer land = null;

        [SerializeField, Tooltip("In metres a second.")]
        float speed = 80;

        [SerializeField, Tooltip("The height to keep above the ground, in metres.")]
        float clearance = 70;

        void Update()
        {
            var velocity = new Vector3(transform.forward.x, 0, transform.forward.z).normalized * speed;
            var position = transform.position + velocity * Time.deltaTime;
            var ground = Mathf.Max(land.HeightAt(position), land.HeightAt(position + velocity * SecondsAhead));
            position.y = Mathf.Lerp(position.y, ground + clearance, Time.deltaTime);
            transform.position = position;
        }
    }
}
