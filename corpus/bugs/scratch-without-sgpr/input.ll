target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %size, ptr addrspace(1) %a0, ptr %a1, ptr addrspace(1) %v215, ptr addrspace(1) %v216, ptr addrspace(5) %v143, ptr addrspace(1) %v107, ptr addrspace(1) %v91, ptr addrspace(1) %v89, ptr addrspace(1) %v87, ptr addrspace(1) %v85, ptr addrspace(1) %v83, ptr addrspace(1) %v81, ptr addrspace(1) %v79, ptr addrspace(1) %v77, ptr addrspace(1) %v75, ptr addrspace(1) %v73, ptr addrspace(1) %v71, ptr addrspace(1) %v65, ptr addrspace(1) %v63, ptr addrspace(1) %v61, ptr addrspace(1) %v59, ptr addrspace(1) %v57, ptr addrspace(1) %v55, ptr addrspace(1) %v53, ptr addrspace(1) %v51, ptr addrspace(1) %v49, ptr addrspace(1) %v47, ptr addrspace(1) %v45, ptr addrspace(1) %v43, ptr addrspace(1) %v41, ptr addrspace(1) %v39, ptr addrspace(1) %v37, ptr addrspace(1) %v33, ptr addrspace(1) %v31, ptr addrspace(1) %v29, ptr addrspace(1) %v17, ptr addrspace(1) %v15, ptr addrspace(1) %v13, ptr addrspace(1) %v11, ptr addrspace(1) %v9, ptr addrspace(1) %v7, ptr addrspace(1) %v5, ptr addrspace(1) %v23, <2 x i32> %v24, ptr addrspace(1) %v25, <2 x i32> %v26, ptr addrspace(1) %v119) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %count = and i32 %size, 1008
  %v0 = alloca [16384 x i8], align 16, addrspace(5)
  %v1 = bitcast ptr addrspace(5) %v0 to ptr addrspace(5)
  %v2 = alloca [16384 x i8], align 16, addrspace(5)
  %v3 = bitcast ptr addrspace(5) %v2 to ptr addrspace(5)
  %v4 = load <2 x i32>, ptr addrspace(1) %a0, align 16
  %v6 = load <2 x i32>, ptr addrspace(1) %v5, align 8
  %v8 = load <2 x i32>, ptr addrspace(1) %v7, align 16
  %v10 = load <2 x i32>, ptr addrspace(1) %v9, align 8
  %v12 = load <2 x i32>, ptr addrspace(1) %v11, align 16
  %v14 = load <2 x i32>, ptr addrspace(1) %v13, align 8
  %v16 = load <2 x i32>, ptr addrspace(1) %v15, align 16
  %v18 = load <2 x i32>, ptr addrspace(1) %v17, align 8
  %v19 = getelementptr i8, ptr addrspace(1) %a0, i32 64
  %v20 = load <2 x i32>, ptr addrspace(1) %v19, align 16
  %v21 = getelementptr i8, ptr addrspace(1) %a0, i32 72
  %v22 = load <2 x i32>, ptr addrspace(1) %v21, align 8
  %v27 = getelementptr i8, ptr addrspace(1) %a0, i32 96
  %v28 = load <2 x i32>, ptr addrspace(1) %v27, align 16
  %v30 = load <2 x i32>, ptr addrspace(1) %v29, align 8
  %v32 = load <2 x i32>, ptr addrspace(1) %v31, align 16
  %v34 = load <2 x i32>, ptr addrspace(1) %v33, align 8
  %v35 = getelementptr i8, ptr addrspace(1) %a0, i32 128
  %v36 = load <2 x i32>, ptr addrspace(1) %v35, align 16
  %v38 = load <2 x i32>, ptr addrspace(1) %v37, align 8
  %v40 = load <2 x i32>, ptr addrspace(1) %v39, align 16
  %v42 = load <2 x i32>, ptr addrspace(1) %v41, align 8
  %v44 = load <2 x i32>, ptr addrspace(1) %v43, align 16
  %v46 = load <2 x i32>, ptr addrspace(1) %v45, align 8
  %v48 = load <2 x i32>, ptr addrspace(1) %v47, align 16
  %v50 = load <2 x i32>, ptr addrspace(1) %v49, align 8
  %v52 = load <2 x i32>, ptr addrspace(1) %v51, align 16
  %v54 = load <2 x i32>, ptr addrspace(1) %v53, align 8
  %v56 = load <2 x i32>, ptr addrspace(1) %v55, align 16
  %v58 = load <2 x i32>, ptr addrspace(1) %v57, align 8
  %v60 = load <2 x i32>, ptr addrspace(1) %v59, align 16
  %v62 = load <2 x i32>, ptr addrspace(1) %v61, align 8
  %v64 = load <2 x i32>, ptr addrspace(1) %v63, align 16
  %v66 = load <2 x i32>, ptr addrspace(1) %v65, align 8
  %v67 = getelementptr i8, ptr addrspace(1) %a0, i32 256
  %v68 = load <2 x i32>, ptr addrspace(1) %v67, align 16
  %v69 = getelementptr i8, ptr addrspace(1) %a0, i32 264
  %v70 = load <2 x i32>, ptr addrspace(1) %v69, align 8
  %v72 = load <2 x i32>, ptr addrspace(1) %v71, align 16
  %v74 = load <2 x i32>, ptr addrspace(1) %v73, align 8
  %v76 = load <2 x i32>, ptr addrspace(1) %v75, align 16
  %v78 = load <2 x i32>, ptr addrspace(1) %v77, align 8
  %v80 = load <2 x i32>, ptr addrspace(1) %v79, align 16
  %v82 = load <2 x i32>, ptr addrspace(1) %v81, align 8
  %v84 = load <2 x i32>, ptr addrspace(1) %v83, align 16
  %v86 = load <2 x i32>, ptr addrspace(1) %v85, align 8
  %v88 = load <2 x i32>, ptr addrspace(1) %v87, align 16
  %v90 = load <2 x i32>, ptr addrspace(1) %v89, align 8
  %v92 = load <2 x i32>, ptr addrspace(1) %v91, align 16
  %v106 = load <2 x i32>, ptr addrspace(1) zeroinitializer, align 8
  %v108 = load <2 x i32>, ptr addrspace(1) %v107, align 16
  store i32 %lane, ptr addrspace(5) %v1, align 16
  %v118 = load i32, ptr addrspace(1) zeroinitializer, align 4
  %v120 = load i32, ptr addrspace(1) %v119, align 4
  %v123 = icmp ugt i32 %lane, 1
  br i1 %v123, label %bb0, label %bb1

bb0:
  %v124 = phi i32 [ 0, %entry ], [ %v125, %bb0 ]
  %v125 = add i32 %v124, 1
  %v141 = load <3 x i16>, ptr null, align 4
  %v142 = getelementptr i8, ptr addrspace(5) %v3, i32 636
  store i32 %v120, ptr addrspace(5) %v142, align 4
  store i32 %v118, ptr addrspace(5) %v143, align 4
  %v145 = load <2 x i32>, ptr addrspace(5) %v3, align 16
  %v149 = insertelement <8 x i32> zeroinitializer, i32 %lane, i32 0
  store <8 x i32> %v149, ptr null, align 16
  %v150 = getelementptr i8, ptr %a1, i32 628
  store <8 x i32> zeroinitializer, ptr %v150, align 4
  %v158 = add <3 x i16> zeroinitializer, %v141
  store <3 x i16> %v158, ptr addrspace(1) %out, align 16
  store <2 x i32> %v145, ptr addrspace(1) zeroinitializer, align 16
  %v160 = icmp ult i32 %v125, %count
  br i1 %v160, label %bb0, label %bb1

bb1:
  %v161 = add <2 x i32> %v4, %v6
  %v162 = add <2 x i32> %v161, %v8
  %v163 = add <2 x i32> %v162, %v10
  %v164 = add <2 x i32> %v163, %v12
  %v165 = add <2 x i32> %v164, %v14
  %v166 = add <2 x i32> %v165, %v16
  %v167 = add <2 x i32> %v166, %v18
  %v168 = add <2 x i32> %v167, %v20
  %v169 = add <2 x i32> %v168, %v22
  %v170 = add <2 x i32> %v169, %v24
  %v171 = add <2 x i32> %v170, %v26
  %v172 = add <2 x i32> %v171, %v28
  %v173 = add <2 x i32> %v172, %v30
  %v174 = add <2 x i32> %v173, %v32
  %v175 = add <2 x i32> %v174, %v34
  %v176 = add <2 x i32> %v175, %v36
  %v177 = add <2 x i32> %v176, %v38
  %v178 = add <2 x i32> %v177, %v40
  %v179 = add <2 x i32> %v178, %v42
  %v180 = add <2 x i32> %v179, %v44
  %v181 = add <2 x i32> %v180, %v46
  %v182 = add <2 x i32> %v181, %v48
  %v183 = add <2 x i32> %v182, %v50
  %v184 = add <2 x i32> %v183, %v52
  %v185 = add <2 x i32> %v184, %v54
  %v186 = add <2 x i32> %v185, %v56
  %v187 = add <2 x i32> %v186, %v58
  %v188 = add <2 x i32> %v187, %v60
  %v189 = add <2 x i32> %v188, %v62
  %v190 = add <2 x i32> %v189, %v64
  %v191 = add <2 x i32> %v190, %v66
  %v192 = add <2 x i32> %v191, %v68
  %v193 = add <2 x i32> %v192, %v70
  %v194 = add <2 x i32> %v193, %v72
  %v195 = add <2 x i32> %v194, %v74
  %v196 = add <2 x i32> %v195, %v76
  %v197 = add <2 x i32> %v196, %v78
  %v198 = add <2 x i32> %v197, %v80
  %v199 = add <2 x i32> %v198, %v82
  %v200 = add <2 x i32> %v199, %v84
  %v201 = add <2 x i32> %v200, %v86
  %v202 = add <2 x i32> %v201, %v88
  %v203 = add <2 x i32> %v202, %v90
  %v204 = add <2 x i32> %v203, %v92
  %v205 = add <2 x i32> %v204, zeroinitializer
  %v206 = add <2 x i32> %v205, zeroinitializer
  %v207 = add <2 x i32> %v206, zeroinitializer
  %v208 = add <2 x i32> %v207, zeroinitializer
  %v209 = add <2 x i32> %v208, zeroinitializer
  %v210 = add <2 x i32> %v209, zeroinitializer
  %v211 = add <2 x i32> %v210, %v106
  %v212 = add <2 x i32> %v211, %v108
  store i32 0, ptr addrspace(1) %v215, align 16
  store <2 x i32> %v212, ptr addrspace(1) %v216, align 16
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
