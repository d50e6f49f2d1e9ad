#include "textflag.h"

// EIGHT puts in AX the signs of the distances of the eight spheres at some bytes into each row.
#define EIGHT(at, shift) \
	VMULPS    (at)(SI), Y0, Y4; \
	VMULPS    (at+128)(SI), Y1, Y5; \
	VMULPS    (at+256)(SI), Y2, Y6; \
	VADDPS    (at+384)(SI), Y3, Y7; \
	VADDPS    Y5, Y4, Y4; \
	VADDPS    Y7, Y6, Y6; \
	VADDPS    Y6, Y4, Y4; \
	VMOVMSKPS Y4, BX; \
	SHLL      $shift, BX; \
	ORL       BX, AX

// func outsideAVX(p *plane, s *spheres) uint32
TEXT ·outsideAVX(SB), NOSPLIT, $0-20
	MOVQ         p+0(FP), DI
	MOVQ         s+8(FP), SI
	VBROADCASTSS 0(DI), Y0
	VBROADCASTSS 4(DI), Y1
	VBROADCASTSS 8(DI), Y2
	VBROADCASTSS 12(DI), Y3
	XORL         AX, AX
	EIGHT(0, 0)
	EIGHT(32, 8)
	EIGHT(64, 16)
	EIGHT(96, 24)
	VZEROUPPER
	MOVL         AX, ret+16(FP)
	RET

// FOLD leaves in X0 the least or the greatest of the 32 numbers at SI.
#define FOLD(op) \
	VMOVUPS      (SI), Y0; \
	VMOVUPS      32(SI), Y1; \
	op           64(SI), Y0, Y0; \
	op           96(SI), Y1, Y1; \
	op           Y1, Y0, Y0; \
	VEXTRACTF128 $1, Y0, X1; \
	op           X1, X0, X0; \
	VPERMILPS    $0x4e, X0, X1; \
	op           X1, X0, X0; \
	VPERMILPS    $0xb1, X0, X1; \
	op           X1, X0, X0

// func limitsAVX(numbers *[groupRows]float32) (least, greatest float32)
TEXT ·limitsAVX(SB), NOSPLIT, $0-16
	MOVQ   numbers+0(FP), SI
	FOLD(VMINPS)
	VMOVSS X0, least+8(FP)
	FOLD(VMAXPS)
	VMOVSS X0, greatest+12(FP)
	VZEROUPPER
	RET
