struct UnityMetaInput { half3 Albedo, Emission, SpecularColor; };

float4 UnityMetaVertexPosition(float4 vertex, float2 uv1, float2 uv2, float4 lightmapST, float4 dynamicST) { return 0; }
half4 UnityMetaFragment(UnityMetaInput input) { return 0; }
