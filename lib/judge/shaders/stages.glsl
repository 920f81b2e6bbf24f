// What each stage must declare and write, and where a lane's number comes from.
#if defined(VERTEX)
#define LANE uint(gl_VertexIndex)
#define START_STAGE gl_Position = vec4(0, 0, 0, 1)
#elif defined(FRAGMENT)
#define LANE (uint(gl_FragCoord.y) * 256u + uint(gl_FragCoord.x))
#define START_STAGE
#elif defined(TESS_CONTROL)
layout(vertices = 1) out;
layout(location = 0) out uint next_triangle[];
layout(location = 0) in uint triangle[];
#define LANE triangle[0]
#define START_STAGE gl_TessLevelOuter = float[](1, 1, 1, 1); gl_TessLevelInner = float[](1, 1); \
  next_triangle[gl_InvocationID] = LANE
#elif defined(TESS_EVALUATION)
layout(triangles) in;
layout(location = 0) in uint triangle[];
#define LANE triangle[0]
#define START_STAGE gl_Position = vec4(0, 0, 0, 1)
#elif defined(GEOMETRY)
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
layout(location = 0) in uint triangle[];
#define LANE triangle[0]
#define START_STAGE gl_Position = vec4(0, 0, 0, 1); EmitVertex()
#elif defined(TASK)
#extension GL_EXT_mesh_shader : require
layout(local_size_x = 64) in;
#define LANE gl_GlobalInvocationID.x
#define COMPUTES
#elif defined(MESH)
#extension GL_EXT_mesh_shader : require
layout(local_size_x = 64) in;
layout(triangles, max_vertices = 3, max_primitives = 1) out;
#define LANE gl_GlobalInvocationID.x
#define START_STAGE SetMeshOutputsEXT(0, 0)
#else
layout(local_size_x = 64) in;
#define LANE gl_GlobalInvocationID.x
#define COMPUTES
#endif
