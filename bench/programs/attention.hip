// Attention with a running softmax. Each lane keeps one query and its output in
// registers, and the workgroup shares a tile of keys and values in LDS.
constexpr int Lanes = 64, Keys = 8;
typedef const __attribute__((address_space(4))) float Constant;

static __attribute__((device)) void synchronize() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

template <int Width>
__attribute__((global, amdgpu_flat_work_group_size(Lanes, Lanes),
               amdgpu_waves_per_eu(4))) void
attention(const float *__restrict In, float *Out, int Tiles) {
  __attribute__((shared)) float Key[Keys][Width], Value[Keys][Width];
  int Lane = __builtin_amdgcn_workitem_id_x();
  float Query[Width], Sum[Width] = {}, Most = -1e30f, Total = 0;
  for (int I = 0; I < Width; ++I)
    Query[I] = Out[Lane * Width + I];
  for (int Tile = 0; Tile < Tiles; ++Tile, In += (2 * Width + 1) * Keys) {
    for (int Row = 0; Row < Keys; ++Row) {
      Key[Row][Lane] = In[Row * Width + Lane];
      Value[Row][Lane] = In[(Keys + Row) * Width + Lane];
    }
    synchronize();
#pragma nounroll
    for (int Row = 0; Row < Keys; ++Row) {
      float Score = ((Constant *)In)[2 * Keys * Width + Row];
      for (int I = 0; I < Width; ++I)
        Score += Query[I] * Key[Row][I];
      float Next = __builtin_fmaxf(Most, Score);
      float Scale = __builtin_amdgcn_exp2f(Most - Next);
      float Weight = __builtin_amdgcn_exp2f(Score - Next);
      for (int I = 0; I < Width; ++I)
        Sum[I] = Sum[I] * Scale + Weight * Value[Row][I];
      Total = Total * Scale + Weight;
      Most = Next;
      // Both exponentials first, and then all reads of LDS.
      __builtin_amdgcn_sched_group_barrier(0x400, 2, 0);
      __builtin_amdgcn_sched_group_barrier(0x100, 32, 0);
    }
    synchronize();
  }
  for (int I = 0; I < Width; ++I)
    Out[Lane * Width + I] = Sum[I] / Total;
}

template __attribute__((global)) void attention<64>(const float *, float *,
                                                    int);
