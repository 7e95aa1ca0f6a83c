// C += A * B for 16 x 16 tiles of halves, by MFMA. Each wave fetches the next
// tile into one half of LDS while it multiplies the tile in the other.
typedef _Float16 Half4 __attribute__((ext_vector_type(4)));
typedef float Float4 __attribute__((ext_vector_type(4)));

constexpr int Lanes = 64, Steps = 4;

static __attribute__((device)) void synchronize() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

template <bool Interleaves>
__attribute__((global)) void product(const Half4 *__restrict A,
                                     const Half4 *__restrict B, Float4 *C,
                                     int Tiles) {
  __attribute__((shared)) Half4 Left[2][Steps][Lanes], Right[2][Steps][Lanes];
  int Lane = __builtin_amdgcn_workitem_id_x();
  int Row = __builtin_amdgcn_workgroup_id_x();
  A += Row * Tiles * Steps * Lanes + Lane;
  B += Lane;
  for (int Step = 0; Step < Steps; ++Step) {
    Left[0][Step][Lane] = A[Step * Lanes];
    Right[0][Step][Lane] = B[Step * Lanes];
  }

  Float4 Sum = C[Row * Lanes + Lane];
  for (int Tile = 0; Tile + 1 < Tiles; ++Tile) {
    synchronize();
    A += Steps * Lanes;
    B += Steps * Lanes;
    int Now = Tile % 2;
    for (int Step = 0; Step < Steps; ++Step) {
      Half4 NextLeft = A[Step * Lanes], NextRight = B[Step * Lanes];
      Sum = __builtin_amdgcn_mfma_f32_16x16x16f16(
          Left[Now][Step][Lane ^ Step], Right[Now][Step][Lane], Sum, 0, 0, 0);
      Left[1 - Now][Step][Lane] = NextLeft;
      Right[1 - Now][Step][Lane] = NextRight;
      if (Interleaves) {
        // Two reads of LDS, one MFMA, and two reads of global memory.
        __builtin_amdgcn_sched_group_barrier(0x100, 2, 0);
        __builtin_amdgcn_sched_group_barrier(0x8, 1, 0);
        __builtin_amdgcn_sched_group_barrier(0x20, 2, 0);
      }
    }
  }
  C[Row * Lanes + Lane] = Sum;
}

template __attribute__((global)) void
product<false>(const Half4 *, const Half4 *, Float4 *, int);
template __attribute__((global)) void
product<true>(const Half4 *, const Half4 *, Float4 *, int);
