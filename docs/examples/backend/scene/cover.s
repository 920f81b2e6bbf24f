; A vertex shader whose one triangle covers the picture. v0 starts as the vertex's index.
	v_cvt_f32_u32 v0, v0
	v_mul_f32 v1, 0.5, v0
	v_floor_f32 v1, v1
	v_mac_f32 v0, -2.0, v1

; Texture coordinates, which run from 0 to 1 across the picture, and the position.
	v_add_f32 v0, v0, v0
	v_add_f32 v1, v1, v1
	v_mad_f32 v2, v0, 2.0, -1.0
	v_mad_f32 v3, v1, 2.0, -1.0
	v_mov_b32 v4, 0
	v_mov_b32 v5, 1.0
	exp pos0 v2, v3, v4, v5 done
	exp param0 v0, v1, v5, v5
	exp param1 v2, v3, v5, v5
	exp param2 v5, v0, v1, v5
	exp param3 v1, v5, v0, v5
	s_endpgm
