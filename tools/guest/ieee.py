"""IEEE 754 division on bit patterns, by the host's doubles."""
import math
import struct
from dataclasses import dataclass


@dataclass(frozen=True)
class Format:
    width: int
    fraction_bits: int
    code: str  # for struct

    @property
    def sign(self) -> int:
        return 1 << self.width - 1

    @property
    def infinity(self) -> int:
        return self.sign - (1 << self.fraction_bits)

    def value(self, bits: int) -> float:
        return float(struct.unpack(self.code, bits.to_bytes(self.width // 8, "little"))[0])

    def bits(self, value: float) -> int:
        try:
            return int.from_bytes(struct.pack(self.code, value), "little")
        except OverflowError:
            return self.infinity | (self.sign if value < 0 else 0)

    def is_nan(self, bits: int) -> bool:
        return bits & ~self.sign > self.infinity

    def flushed(self, bits: int) -> int:
        return bits if bits & self.infinity else bits & self.sign

    def divide(self, n: int, d: int) -> int:
        """Rounds correctly: a double has more than twice a float's bits, so rounding twice does no harm."""
        quiet = 1 << self.fraction_bits - 1
        for operand in (n, d):
            if self.is_nan(operand):
                return operand | quiet
        x, y = self.value(n), self.value(d)
        if (x == 0 and y == 0) or (math.isinf(x) and math.isinf(y)):
            return self.sign | self.infinity | quiet
        return (n ^ d) & self.sign | self.infinity if y == 0 else self.bits(x / y)

    def divide_flushing(self, n: int, d: int) -> int:
        """Twice the quotient has all its precision, and so tells whether it rounds up to the smallest normal."""
        n, d = self.flushed(n), self.flushed(d)
        quotient = self.divide(n, d)
        least = 1 << self.fraction_bits
        if quotient & ~self.sign == least and self.divide(n + least, d) & ~self.sign < 2 * least:
            return quotient & self.sign
        return self.flushed(quotient)


F32 = Format(32, 23, "<f")
F64 = Format(64, 52, "<d")
