// C += A * B for 32 x 32 tiles of floats, by MFMA. A tile of B is turned on its
// way through LDS, whose rows are padded to keep the lanes on different banks.
#define TILE 32

kernel __attribute__((reqd_work_group_size(64, 1, 1))) void
product(global const float *restrict A, global const float *restrict B,
        global float16 *C, int Depth) {
  local float Left[TILE][TILE + 1], Right[TILE][TILE + 1];
  int Lane = __builtin_amdgcn_workitem_id_x();
  int Column = Lane % TILE, Half = Lane / TILE;
  int Tile = __builtin_amdgcn_workgroup_id_x();
  float16 Sum = C[Tile * 64 + Lane];
  for (int Start = 0; Start < Depth; Start += TILE) {
    for (int Step = 0; Step < TILE / 2; ++Step) {
      int Row = 2 * Step + Half;
      Left[Row][Column] = A[(Tile * Depth + Start + Row) * TILE + Column];
      Right[Column][Row] = B[(Start + Row) * TILE + Column];
    }
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_iglp_opt(0);
    for (int Step = 0; Step < TILE / 2; ++Step)
      Sum = __builtin_amdgcn_mfma_f32_32x32x2f32(Left[2 * Step + Half][Column],
                                                 Right[Column][2 * Step + Half],
                                                 Sum, 0, 0, 0);
    __builtin_amdgcn_s_barrier();
  }
  C[Tile * 64 + Lane] = Sum;
}
