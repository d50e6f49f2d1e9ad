#include "textflag.h"

// A multiply and then an add, never a fused one, so that the bits are those of every other platform.
#define STEP(offset, reg) \
	VMOVUPS offset(SI), reg;      \
	VORPS   reg, Y1, Y1;          \
	VMULPS  Y0, reg, reg;         \
	VADDPS  offset(DI), reg, reg; \
	VMOVUPS reg, offset(DI)

// func advanceAVX2(positions, velocities *geom.Vec2, n int, seconds float32) bool
TEXT ·advanceAVX2(SB), NOSPLIT, $0-33
	MOVQ         positions+0(FP), DI
	MOVQ         velocities+8(FP), SI
	MOVQ         n+16(FP), CX
	VBROADCASTSS seconds+24(FP), Y0
	VXORPS       Y1, Y1, Y1 // every velocity's bits, or-ed together

	SUBQ $16, CX
	JLT  fewer

	PCALIGN $64

sixteen:
	// The processor's own look-ahead stops at each page, which shows once the columns outgrow the caches.
	PREFETCHT0 2048(SI)
	PREFETCHT0 2112(SI)
	PREFETCHT0 2048(DI)
	PREFETCHT0 2112(DI)
	STEP(0, Y2)
	STEP(32, Y3)
	STEP(64, Y4)
	STEP(96, Y5)
	ADDQ $128, SI
	ADDQ $128, DI
	SUBQ $16, CX
	JGE  sixteen

fewer:
	ADDQ $16, CX
	JEQ  done

one:
	VMOVQ  (SI), X2
	VMOVQ  (DI), X3
	VORPS  Y2, Y1, Y1
	VMULPS X0, X2, X2
	VADDPS X3, X2, X2
	VMOVQ  X2, (DI)
	ADDQ   $8, SI
	ADDQ   $8, DI
	DECQ   CX
	JNE    one

done:
	// The shift drops the signs, since a negative zero moves nothing.
	VPSLLD $1, Y1, Y1
	VPTEST Y1, Y1
	SETNE  ret+32(FP)
	VZEROUPPER
	RET
