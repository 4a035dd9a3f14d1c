using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln.Samples
{
    /// <summary>Sends bulges of water down each pipe of a network.</summary>
    [RequireComponent(typeof(KilnPipeNetwork))]
    [DefaultExecutionOrder(AfterTheNetwork)]
    public sealed class Flow : MonoBehaviour
    {
        const int AfterTheNetwork = 200;

        [SerializeField, Tooltip("In metres a second."), Min(0)]
        float speed = 2;

        [SerializeField, Tooltip("From one bulge to the next, in metres."), Min(0.5f)]
        float spacing = 2;

        readonly List<Transform> bulges = new List<Transform>();
        KilnPipeNetwork network;
        Mesh mesh;
        Material material;

        void Awake()
        {
            network = GetComponent<KilnPipeNetwork>();
            material = new Material(Kiln.Material) { color = new Color(0.15f, 0.5f, 1, 1) };
            // A bulge is a short, fat pipe along Z.
            mesh = Kiln.Pipe(new PipeDesc
            {
                Start = Vector3.forward * -0.15f,
                End = Vector3.forward * 0.15f,
                StartDirection = Vector3.forward,
                EndDirection = Vector3.forward,
                StartLead = 0.05f,
                EndLead = 0.05f,
                Segments = 5,
                Radius = 1.3f * network.Description.Radius,
                Caps = true,
                Grounded = false,
            });
        }

        void LateUpdate()
        {
            var used = 0;
            for (var i = 0; i < network.Connections.Count; i++)
            {
                var pipe = network.Connections[i];
                for (var distance = speed * Time.time % spacing; distance < pipe.Length; distance += spacing)
                {
                    if (used == bulges.Count) bulges.Add(NewBulge());
                    var (bulge, station) = (bulges[used++], pipe.Sample(distance));
                    (bulge.position, bulge.localRotation) = (station.Position, Quaternion.LookRotation(station.Direction));
                }
            }
            for (var i = 0; i < bulges.Count; i++) bulges[i].gameObject.SetActive(i < used);
        }

        void OnDestroy()
        {
            Destroy(mesh);
            Destroy(material);
        }

        Transform NewBulge()
        {
            var bulge = new GameObject("Water");
            bulge.transform.SetParent(transform, false);
            bulge.AddComponent<MeshFilter>().sharedMesh = mesh;
            bulge.AddComponent<MeshRenderer>().sharedMaterial = material;
            return bulge.transform;
        }
    }
}
