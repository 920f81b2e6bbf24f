// The subgroup width that a shader is told, and which lanes lead a subgroup.
#version 450
#extension GL_KHR_shader_subgroup_basic : require

layout(local_size_x = 128) in;  // the widest subgroup there is, and a workgroup that every device allows
layout(binding = 1) writeonly buffer Out { uvec2 results[]; };

void main() { results[gl_GlobalInvocationID.x] = uvec2(gl_SubgroupSize, subgroupElect()); }
