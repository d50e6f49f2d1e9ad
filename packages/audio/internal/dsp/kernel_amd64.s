#include "textflag.h"

DATA counting<>+0(SB)/4, $0.0
DATA counting<>+4(SB)/4, $1.0
DATA counting<>+8(SB)/4, $2.0
DATA counting<>+12(SB)/4, $3.0
DATA counting<>+16(SB)/4, $4.0
DATA counting<>+20(SB)/4, $5.0
DATA counting<>+24(SB)/4, $6.0
DATA counting<>+28(SB)/4, $7.0
DATA counting<>+32(SB)/4, $8.0
DATA counting<>+36(SB)/4, $1.0
GLOBL counting<>(SB), RODATA|NOPTR, $40

// EIGHT adds eight taps to the sum in Y0, and to its change by the next phase in Y1.
#define EIGHT(samples, taps, changes) \
	VMOVUPS     samples, Y2     \
	VFMADD231PS taps, Y2, Y0    \
	VFMADD231PS changes, Y2, Y1

// func resampleAVX2(out *float32, n int, in, table *float32, taps int, shift uint, at, step uint64)
TEXT ·resampleAVX2(SB), NOSPLIT, $0-64
	MOVQ out+0(FP), DI
	MOVQ n+8(FP), R8
	MOVQ in+16(FP), SI
	MOVQ table+24(FP), R9
	MOVQ taps+32(FP), R10
	MOVQ shift+40(FP), CX
	MOVQ at+48(FP), R11
	MOVQ step+56(FP), R12
	SHLQ $2, R10

	// Y5 follows the fraction between two phases, in all lanes, and Y6 is its step.
	MOVL         $32, AX
	SUBL         CX, AX
	VMOVD        AX, X7
	VMOVD        R11, X5
	VPBROADCASTD X5, Y5
	VPSLLD       X7, Y5, Y5
	VMOVD        R12, X6
	VPBROADCASTD X6, Y6
	VPSLLD       X7, Y6, Y6
	VBROADCASTSS counting<>+36(SB), Y7

frame:
	MOVQ    R11, AX
	SHRQ    $32, AX
	LEAQ    (SI)(AX*4), AX
	MOVL    R11, BX
	SHRL    CX, BX
	IMULQ   R10, BX
	LEAQ    (R9)(BX*2), BX
	VMOVUPS (AX), Y2
	VMULPS  (BX), Y2, Y0
	VMULPS  32(BX), Y2, Y1
	EIGHT(32(AX), 64(BX), 96(BX))
	EIGHT(64(AX), 128(BX), 160(BX))
	EIGHT(96(AX), 192(BX), 224(BX))
	MOVQ    $128, DX
	CMPQ    DX, R10
	JEQ     sum

more:
	EIGHT((AX)(DX*1), (BX)(DX*2), 32(BX)(DX*2))
	ADDQ $32, DX
	CMPQ DX, R10
	JNE  more

sum:
	// The fraction's top bits, under the exponent of 1, make a number from 1 to 2.
	VPSRLD       $9, Y5, Y3
	VPOR         Y7, Y3, Y3
	VSUBPS       Y7, Y3, Y3
	VFMADD231PS  Y3, Y1, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VMOVHLPS     X0, X0, X1
	VADDPS       X1, X0, X0
	VMOVSHDUP    X0, X1
	VADDSS       X1, X0, X0
	VMOVSS       X0, (DI)
	VPADDD       Y6, Y5, Y5
	ADDQ         R12, R11
	ADDQ         $4, DI
	DECQ         R8
	JNZ          frame
	VZEROUPPER
	RET

// func addAVX2(out, in *float32, n int, gain, step float32)
TEXT ·addAVX2(SB), NOSPLIT, $0-32
	MOVQ         out+0(FP), DI
	MOVQ         in+8(FP), SI
	MOVQ         n+16(FP), CX
	VBROADCASTSS gain+24(FP), Y0
	VBROADCASTSS step+28(FP), Y1
	VMOVUPS      counting<>(SB), Y2
	VBROADCASTSS counting<>+32(SB), Y3
	XORQ         AX, AX

eight:
	VMOVAPS     Y0, Y4
	VFMADD231PS Y1, Y2, Y4
	VMOVUPS     (DI)(AX*4), Y5
	VFMADD231PS (SI)(AX*4), Y4, Y5
	VMOVUPS     Y5, (DI)(AX*4)
	VADDPS      Y3, Y2, Y2
	ADDQ        $8, AX
	CMPQ        AX, CX
	JNE         eight
	VZEROUPPER
	RET
