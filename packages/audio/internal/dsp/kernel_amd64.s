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

// PLACE finds the samples, the row of taps and the fraction between phases for a frame, and moves on to the next frame.
// The fraction's top bits, under the exponent of 1, make a number from 1 to 2.
#define PLACE(samples, row, fraction) \
	MOVQ   R11, samples              \
	SHRQ   $32, samples              \
	LEAQ   (SI)(samples*4), samples  \
	MOVL   R11, row                  \
	SHRL   CX, row                   \
	IMULQ  R10, row                  \
	LEAQ   (R9)(row*2), row          \
	ADDQ   R12, R11                  \
	VPSRLD $9, Y5, fraction          \
	VPOR   Y7, fraction, fraction    \
	VSUBPS Y7, fraction, fraction    \
	VPADDD Y6, Y5, Y5

// TAPS leaves eight interpolated taps in into.
#define TAPS(taps, changes, fraction, into) \
	VMOVUPS     taps, into \
	VFMADD231PS changes, fraction, into

// EIGHT adds eight taps of each of two frames to their sums in Y0 and Y1.
#define EIGHT(at, taps, changes) \
	TAPS(taps(BX), changes(BX), Y3, Y2)   \
	TAPS(taps(R14), changes(R14), Y4, Y8) \
	VFMADD231PS at(AX), Y2, Y0            \
	VFMADD231PS at(R13), Y8, Y1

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

pair:
	PLACE(AX, BX, Y3)
	PLACE(R13, R14, Y4)
	TAPS((BX), 32(BX), Y3, Y0)
	TAPS((R14), 32(R14), Y4, Y1)
	VMULPS (AX), Y0, Y0
	VMULPS (R13), Y1, Y1
	EIGHT(32, 64, 96)
	EIGHT(64, 128, 160)
	EIGHT(96, 192, 224)
	MOVQ   R10, DX
	SUBQ   $128, DX
	JEQ    sum

more:
	EIGHT(128, 256, 288)
	ADDQ $32, AX
	ADDQ $32, R13
	ADDQ $64, BX
	ADDQ $64, R14
	SUBQ $32, DX
	JNE  more

sum:
	VUNPCKLPS    Y1, Y0, Y2
	VUNPCKHPS    Y1, Y0, Y0
	VADDPS       Y2, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VMOVHLPS     X0, X0, X1
	VADDPS       X1, X0, X0
	VMOVQ        X0, (DI)
	ADDQ         $8, DI
	SUBQ         $2, R8
	JNZ          pair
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
