using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Text.RegularExpressions;
using StandIn;

namespace UnityEngine
{
    /// <summary>Reads the package's real .mat files, and follows their GUIDs through the .meta files.</summary>
    public sealed partial class Resources
    {
        const string Package = "unity-package";
        const string HighDefinitionLitGuid = "6e4ae4064600d784cac1e41a9e6f2e59";
        const string UniversalLitGuid = "933532a4fcc9baf4fa0491de14d08ed7", BuiltInGuid = "0000000000000000f000000000000000";

        static readonly Dictionary<string, Object> Loaded = new Dictionary<string, Object>();
        static readonly HashSet<Object> Assets = new HashSet<Object>();

        public static T Load<T>(string path) where T : Object
        {
            using var call = Engine.Enter();
            var file = $"{Package}/Resources/{path}.mat";
            return Loaded.ContainsKey(file) || File.Exists(file) ? Import(file) as T : null;
        }

        /// <summary>Makes an object an asset, which outlives the scene and is no leak.</summary>
        internal static T Keep<T>(T asset) where T : Object
        {
            Engine.Objects.Remove(asset);
            Assets.Add(asset);
            return asset;
        }

        internal static bool Holds(Object target) => Assets.Contains(target);

        internal static float Number(string text) => float.Parse(text, CultureInfo.InvariantCulture);

        static Object Import(string file)
        {
            if (!Loaded.TryGetValue(file, out var asset))
            {
                Loaded[file] = asset = Keep<Object>(Path.GetExtension(file) switch
                {
                    ".mat" => ReadMaterial(File.ReadAllText(file)),
                    ".png" => ReadPng(file),
                    _ => Shader.Read(file),
                });
            }
            return asset.IsDead ? throw new UnityException($"The asset {file} was destroyed.") : asset;
        }

        static Object Follow(string guid)
        {
            if (guid == HighDefinitionLitGuid) return Shader.HighDefinitionLit;
            if (guid == UniversalLitGuid) return Shader.UniversalLit;
            if (guid == BuiltInGuid) return Shader.Standard;
            var metas = Directory.GetFiles(Package, "*.meta", SearchOption.AllDirectories);
            return Import(Path.ChangeExtension(metas.Single(it => File.ReadAllText(it).Contains($"guid: {guid}")), null));
        }

        static Material ReadMaterial(string yaml)
        {
            IEnumerable<string[]> All(string pattern) =>
                from Match match in Regex.Matches(yaml, pattern)
                select match.Groups.Cast<Group>().Skip(1).Select(it => it.Value).ToArray();
            string One(string pattern) => All(pattern).Single()[0];

            var material = new Material((Shader)Follow(One(@"m_Shader: .*guid: (\w+)"))) { name = One(@"m_Name: (\w+)") };
            if (Number(One(@"m_CustomRenderQueue: (\S+)")) is var queue and >= 0) material.renderQueue = (int)queue;
            foreach (var it in All(@"- (_\w+)\r?\n")) material.EnableKeyword(it[0]);
            foreach (var it in All(@"- (_\w+): ([\d.]+)")) material.SetFloat(it[0], Number(it[1]));
            foreach (var it in All(@"- (_\w+): \{r: (.*), g: (.*), b: (.*), a: (.*)\}"))
                material.SetColor(it[0], new Color(Number(it[1]), Number(it[2]), Number(it[3]), Number(it[4])));
            foreach (var it in All(@"- (_\w+):\s+m_Texture: .*guid: (\w+)")) material.SetTexture(it[0], (Texture)Follow(it[1]));
            return material;
        }

        /// <summary>Reads 8-bit RGB in one chunk, with each row's bytes relative to the pixel on their left.</summary>
        static Texture2D ReadPng(string file)
        {
            const int PixelsStart = 43, SubFilter = 1;
            var (png, meta) = (File.ReadAllBytes(file), File.ReadAllText($"{file}.meta"));
            int Setting(string key) => (int)Number(Regex.Match(meta, $@"{key}: (\d)").Groups[1].Value);
            if (Setting("enableMipMap") + Setting("textureCompression") != 0 || Setting("sRGBTexture") != 1)
                throw new NotSupportedException("Unity would not keep these texels as they are.");

            var (width, height) = (png[18] << 8 | png[19], png[22] << 8 | png[23]);
            using var rows = new BinaryReader(new DeflateStream(
                new MemoryStream(png, PixelsStart, png.Length - PixelsStart), CompressionMode.Decompress));
            var pixels = new Color32[width * height];
            for (var y = height - 1; y >= 0; y--)
            {
                if (rows.ReadByte() != SubFilter) throw new NotSupportedException("A row has another filter.");
                var row = rows.ReadBytes(3 * width);
                for (var i = 3; i < row.Length; i++) row[i] += row[i - 3];
                for (var x = 0; x < width; x++) pixels[y * width + x] = new Color32(row[3 * x], row[3 * x + 1], row[3 * x + 2], 255);
            }
            var texture = new Texture2D(width, height, TextureFormat.RGBA32, false)
            {
                filterMode = (FilterMode)Setting("filterMode"),
                wrapMode = (TextureWrapMode)Setting("wrapU"),
            };
            texture.SetPixels32(pixels);
            texture.Apply();
            return texture;
        }
    }
}
