//go:build !purego

#include "textflag.h"

// VMINPS and VMAXPS keep the operand written first here when either is NaN,
// so a NaN never reaches lo or hi.
#define TAKE(from, tmp, lo, hi) \
	VMOVUPS from, tmp;   \
	VMINPS  lo, tmp, lo; \
	VMAXPS  hi, tmp, hi

// func boundsAVX2(r *Rect, points []Vec2)
TEXT ·boundsAVX2(SB), NOSPLIT, $0-32
	MOVQ r+0(FP), DI
	MOVQ points_base+8(FP), SI
	MOVQ points_len+16(FP), CX

	// Four pairs of accumulators hide the latency: Y0-Y3 from +Inf, Y4-Y7 from -Inf.
	VPCMPEQD Y4, Y4, Y4
	VPSLLD   $24, Y4, Y0
	VPSRLD   $1, Y0, Y0
	VPSLLD   $23, Y4, Y4
	VMOVAPS  Y0, Y1
	VMOVAPS  Y0, Y2
	VMOVAPS  Y0, Y3
	VMOVAPS  Y4, Y5
	VMOVAPS  Y4, Y6
	VMOVAPS  Y4, Y7

	// Seeing a point twice is harmless, so the last four stand in for a tail loop.
	TAKE(-32(SI)(CX*8), Y8, Y3, Y7)
	JMP more16

take16:
	TAKE(0(SI), Y8, Y0, Y4)
	TAKE(32(SI), Y9, Y1, Y5)
	TAKE(64(SI), Y10, Y2, Y6)
	TAKE(96(SI), Y11, Y3, Y7)
	ADDQ $128, SI
	SUBQ $16, CX

more16:
	CMPQ CX, $16
	JGE  take16
	JMP  more4

take4:
	TAKE(0(SI), Y8, Y0, Y4)
	ADDQ $32, SI
	SUBQ $4, CX

more4:
	CMPQ CX, $4
	JGT  take4

	VMINPS       Y1, Y0, Y0
	VMINPS       Y3, Y2, Y2
	VMINPS       Y2, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VMINPS       X1, X0, X0
	VMOVHLPS     X0, X0, X1
	VMINPS       X1, X0, X0

	VMAXPS       Y5, Y4, Y4
	VMAXPS       Y7, Y6, Y6
	VMAXPS       Y6, Y4, Y4
	VEXTRACTF128 $1, Y4, X5
	VMAXPS       X5, X4, X4
	VMOVHLPS     X4, X4, X5
	VMAXPS       X5, X4, X4

	// Adding +0 turns -0 into +0.
	VMOVLHPS X4, X0, X0
	VXORPS   X1, X1, X1
	VADDPS   X1, X0, X0
	VMOVUPS  X0, (DI)
	VZEROUPPER
	RET
