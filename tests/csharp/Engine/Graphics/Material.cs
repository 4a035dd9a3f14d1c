using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    [Flags]
    public enum MaterialGlobalIlluminationFlags { None = 0, RealtimeEmissive = 1, BakedEmissive = 2, EmissiveIsBlack = 4 }

    /// <summary>It refuses a property or keyword that its shader lacks, which Unity passes over in silence.</summary>
    public partial class Material : Object
    {
        readonly Dictionary<string, object> values;
        internal readonly HashSet<string> Keywords = new HashSet<string>();

        public Material(Shader shader)
        {
            this.shader = shader != null ? shader : throw new ArgumentNullException(nameof(shader));
            values = new(shader.Defaults) { [shader.Properties[0]] = new Color(1, 1, 1, 1) };
        }

        public Material(Material source) : this(source.shader)
        {
            (values, Keywords, renderQueue) = (new(source.values), new(source.Keywords), source.renderQueue);
            (mainTextureScale, mainTextureOffset) = (source.mainTextureScale, source.mainTextureOffset);
        }

        public Shader shader { get; }
        public int renderQueue { get; set; } = (int)Rendering.RenderQueue.Geometry;
        public MaterialGlobalIlluminationFlags globalIlluminationFlags { get; set; } = MaterialGlobalIlluminationFlags.EmissiveIsBlack;
        public Vector2 mainTextureScale { get; set; } = Vector2.one;
        public Vector2 mainTextureOffset { get; set; }

        public Color color
        {
            get => GetColor(shader.Properties[0]);
            set => SetColor(shader.Properties[0], value);
        }

        public Texture mainTexture
        {
            get => GetTexture(shader.Properties[1]);
            set => SetTexture(shader.Properties[1], value);
        }

        public bool HasProperty(string name) => shader.Properties.Contains(name);
        public float GetFloat(string name) => (float)(Get(name) ?? 0f);
        public Color GetColor(string name) => (Color)(Get(name) ?? default(Color));
        public Texture GetTexture(string name) => (Texture)Get(name);
        public void SetFloat(string name, float value) => Set(name, value);
        public void SetColor(string name, Color value) => Set(name, value);
        public void SetTexture(string name, Texture value) => Set(name, value);
        public bool IsKeywordEnabled(string keyword) => Keywords.Contains(keyword);

        public void EnableKeyword(string keyword)
        {
            using (Change()) Keywords.Add(shader.Keywords.Contains(keyword) ? keyword : throw Lacks(keyword));
        }

        object Get(string name)
        {
            using (Use()) return HasProperty(name) ? values.GetValueOrDefault(name) : throw Lacks(name);
        }

        void Set(string name, object value)
        {
            using (Change()) values[name] = HasProperty(name) ? value : throw Lacks(name);
        }

        StandIn.Engine.Call Change() =>
            Resources.Holds(this) ? throw new UnityException($"{name} is a read-only asset.") : Use();

        Exception Lacks(string what) => new UnityException($"{shader.name} has no {what}.");
    }
}

namespace UnityEngine.Rendering
{
    public enum RenderQueue { Geometry = 2000, Transparent = 3000 }

    public abstract class RenderPipelineAsset : Object
    {
        public virtual Material defaultMaterial => null;
    }

    sealed class UniversalRenderPipelineAsset : RenderPipelineAsset
    {
        public override Material defaultMaterial { get; } = Resources.Keep(new Material(Shader.UniversalLit));
    }

    sealed class HDRenderPipelineAsset : RenderPipelineAsset
    {
        public override Material defaultMaterial { get; } = Resources.Keep(new Material(Shader.HighDefinitionLit));
    }

    public sealed class GraphicsSettings
    {
        static RenderPipelineAsset pipeline;

        public static RenderPipelineAsset currentRenderPipeline
        {
            get { using (StandIn.Engine.Enter()) return pipeline; }
            internal set => pipeline = value is null ? null : Resources.Keep(value);
        }
    }
}
