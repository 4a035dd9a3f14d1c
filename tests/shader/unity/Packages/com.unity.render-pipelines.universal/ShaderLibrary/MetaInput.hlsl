struct MetaInput { half3 Albedo, Emission; };

float4 UnityMetaVertexPosition(float3 vertex, float2 uv1, float2 uv2) { return 0; }
half4 UnityMetaFragment(MetaInput input) { return 0; }
