; A fragment shader for a night sky, with a moon, haze and stars.
	v_interp_p1_f32 v2, v0, attr0.x
	v_interp_p2_f32 v2, v1, attr0.x
	v_interp_p1_f32 v3, v0, attr0.y
	v_interp_p2_f32 v3, v1, attr0.y
	s_buffer_load_dwordx4 s[4:7], s[0:3], 0x0

; The moon's light is 0.005, divided by the square of the distance from (0.7, 0.3).
	v_add_f32 v4, 0xbf333333, v2
	v_subrev_f32 v5, 0x3e99999a, v3
	v_mul_f32 v4, v4, v4
	v_mac_f32 v4, v5, v5
	v_mov_b32 v5, 0x3ba3d70a
	v_div_scale_f32 v6, s[8:9], v4, v4, v5
	v_rcp_f32 v7, v6
	v_div_scale_f32 v8, vcc, v5, v4, v5
	s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3
	v_fma_f32 v9, -v6, v7, 1.0
	v_fma_f32 v7, v9, v7, v7
	v_mul_f32 v9, v8, v7
	v_fma_f32 v10, -v6, v9, v8
	v_fma_f32 v9, v10, v7, v9
	v_fma_f32 v6, -v6, v9, v8
	s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0
	v_div_fmas_f32 v6, v6, v7, v9
	v_div_fixup_f32 v4, v6, v4, v5

; The haze grows with the cube of the way down.
	v_log_f32 v5, |v3|
	v_mul_f32 v5, 0x40400000, v5
	v_exp_f32 v5, v5 div:2

; Each of 64 by 64 cells gets a random number, as fract(sin(12.9898 x + 78.233 y) * 43758.5).
	v_mul_f32 v2, 0x42800000, v2
	v_mul_f32 v3, 0x42800000, v3
	v_floor_f32 v2, v2
	v_floor_f32 v3, v3
	v_mul_f32 v2, 0x414fd639, v2
	v_madmk_f32 v2, v3, 0x429c774c, v2
	v_mul_f32 v2, 0.15915494, v2
	v_fract_f32 v2, v2
	v_sin_f32 v2, v2
	v_mul_f32 v2, 0x472aee80, v2
	v_fract_f32 v2, v2

; One cell in 32 has a star, unless the moon outshines it.
	v_add_f32 v2, 0xbf780000, v2
	s_mov_b32 s8, 0x42000000
	v_mul_f32 v2, s8, v2 clamp
	v_cmp_lt_f32 vcc, 0x3e4ccccd, v4
	v_cndmask_b32 v2, v2, 0, vcc
	v_max_f32 v2, v2, v4

; The haze has its colour from a uniform.
	s_waitcnt lgkmcnt(0)
	v_mad_f32 v0, s4, v5, v2 clamp
	v_mad_f32 v1, s5, v5, v2 clamp
	v_mad_f32 v2, 2.0, v5, v2 clamp
	v_cvt_pkrtz_f16_f32 v0, v0, v1
	v_cvt_pkrtz_f16_f32 v1, v2, 1.0
	exp mrt0 v0, v0, v1, v1 done compr vm
	s_endpgm
