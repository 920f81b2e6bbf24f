/* Rust's standard library imports this function from a DLL that Wine 8.0 lacks. */
#include <windows.h>
/* After windows.h, which it needs. */
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, (ULONG)count); }
