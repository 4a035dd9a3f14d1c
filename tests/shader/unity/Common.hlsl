// This folder stands in for Unity's shader libraries: the names and signatures that the package
// uses, with bodies that mean nothing. It lets glslang find slips in the passes' own code.
#ifndef STAND_IN_COMMON
#define STAND_IN_COMMON
#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define UNITY_VERTEX_INPUT_INSTANCE_ID uint instanceID : TEXCOORD15;
#define UNITY_VERTEX_OUTPUT_STEREO uint eye : TEXCOORD14;
#define UNITY_SETUP_INSTANCE_ID(input) { uint id = input.instanceID; }
#define UNITY_TRANSFER_INSTANCE_ID(input, output) output.instanceID = input.instanceID
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output) output.eye = 0
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input) { uint id = input.eye; }

float4 unity_LightmapST, unity_DynamicLightmapST, unity_FogColor;
#endif
