"""RC4 and AES, as far as reading a PDF needs them. They guard no secret, so they need not run in constant time.

CBC decryption is independent from block to block. All blocks are therefore decrypted at once: the data is cut
into 16 planes (byte n of every block), `bytes.translate` applies the tables, and big integers do the XOR.
"""

import struct
from collections.abc import Callable, Iterator

_SLICE = 1 << 16  # small enough to stay in the processor's cache, and to look at the clock in between


def _xor(a: bytes, b: bytes) -> bytes:
    return (int.from_bytes(a, "little") ^ int.from_bytes(b, "little")).to_bytes(len(a), "little")


def rc4(key: bytes, data: bytes, pace: Callable[[], None] = lambda: None) -> bytes:
    box, j = list(range(256)), 0
    for i, byte in zip(range(256), key * (256 // len(key) + 1), strict=False):
        j = (j + box[i] + byte) & 255
        box[i], box[j] = box[j], box[i]
    turns = (bytes(range(1, 256)) + b"\0") * (min(len(data), _SLICE) // 256 + 1)
    out, j, wrapped = [], 0, list(range(256)) * 2  # a look-up is faster than `& 255`
    for at in range(0, len(data), _SLICE):
        pace()
        piece, pad = data[at : at + _SLICE], []
        for i in turns[: len(piece)]:
            a = box[i]
            j = wrapped[j + a]
            box[i] = b = box[j]
            box[j] = a
            pad.append(box[wrapped[a + b]])
        out.append(_xor(piece, bytes(pad)))
    return b"".join(out)


def _powers_of_three() -> Iterator[int]:
    value = 1
    for _ in range(255):
        yield value
        value ^= (value << 1) ^ (0x11B if value & 0x80 else 0)


_POWER = list(_powers_of_three())
_LOG = {value: exponent for exponent, value in enumerate(_POWER)}


def _times(factor: int) -> bytes:
    """The table that multiplies by `factor` in AES's field."""
    return bytes([0, *(_POWER[(_LOG[value] + _LOG[factor]) % 255] for value in range(1, 256))])


def _substitute(value: int) -> int:
    inverse = _POWER[-_LOG[value] % 255] if value else 0
    spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4
    return (spread ^ spread >> 8 ^ 0x63) & 255


_SBOX = bytes(map(_substitute, range(256)))
_INVERSE_SBOX = bytes.maketrans(_SBOX, bytes(range(256)))
_DOUBLE, _TRIPLE = _times(2), _times(3)
_UNMIX = [_times(factor) for factor in (14, 11, 13, 9)]
_BYTES = bytes(range(256))
_ADD = [_xor(_BYTES, bytes([key]) * 256) for key in range(256)]
_UNSUBSTITUTE_AND_ADD = [_INVERSE_SBOX.translate(table) for table in _ADD]


def _round_keys(key: bytes) -> list[bytes]:
    words = [key[at : at + 4] for at in range(0, len(key), 4)]
    count, constant = len(words), 1
    for at in range(count, 4 * (count + 7)):
        word = words[-1]
        if at % count == 0:
            word = _xor((word[1:] + word[:1]).translate(_SBOX), bytes([constant, 0, 0, 0]))
            constant = _DOUBLE[constant]
        elif count == 8 and at % count == 4:
            word = word.translate(_SBOX)
        words.append(_xor(words[-count], word))
    return [b"".join(words[at : at + 4]) for at in range(0, len(words), 4)]


def _decrypt_blocks(keys: list[bytes], data: bytes) -> bytes:
    count = len(data) // 16
    row = 4 * count
    # The state is row after row of the AES square, and each row is its four planes.
    places = [4 * column + line for line in range(4) for column in range(4)]
    sources = [(4 * line + (column - line) % 4) * count for line in range(4) for column in range(4)]
    state = b"".join([data[place::16].translate(_ADD[keys[-1][place]]) for place in places])
    for key in keys[-2::-1]:
        tables = [_UNSUBSTITUTE_AND_ADD[key[place]] for place in places]
        state = b"".join([state[at : at + count].translate(table) for at, table in zip(sources, tables, strict=True)])
        if key is not keys[0]:
            mixed, twice = 0, state + state
            for turn, table in enumerate(_UNMIX):
                mixed ^= int.from_bytes(twice[turn * row : (turn + 4) * row].translate(table), "little")
            state = mixed.to_bytes(len(data), "little")
    out = bytearray(len(data))
    for plane, place in enumerate(places):
        out[place::16] = state[plane * count : (plane + 1) * count]
    return bytes(out)


def aes_cbc_decrypt(key: bytes, vector: bytes, data: bytes, pace: Callable[[], None] = lambda: None) -> bytes:
    """Decrypt the whole blocks of `data`. Padding is left in."""
    keys, out = _round_keys(key), []
    for at in range(0, len(data) - 15, _SLICE):
        pace()
        piece = data[at : min(at + _SLICE, len(data) & ~15)]
        out.append(_xor(_decrypt_blocks(keys, piece), vector + piece[:-16]))
        vector = piece[-16:]
    return b"".join(out)


def _round_tables(mix: bool) -> list[list[int]]:
    """For each byte of a block, what it adds to the 128-bit state after one round."""
    tables = []
    for place in range(16):
        line = place % 4
        shift = 32 * (3 - (place // 4 - line) % 4)
        words = [_DOUBLE[s] << 24 | s << 16 | s << 8 | _TRIPLE[s] if mix else s << 24 for s in _SBOX]
        tables.append([((word >> 8 * line | word << 32 - 8 * line) & 0xFFFFFFFF) << shift for word in words])
    return tables


class AesCbcEncryptor:
    """Revision 6 hashes passwords with CBC encryption, which can only go block by block."""

    def __init__(self) -> None:
        self._middle, self._last = _round_tables(True), _round_tables(False)

    def encrypt(self, key: bytes, vector: bytes, data: bytes) -> bytes:
        first, *middle, last = map(int.from_bytes, _round_keys(key))
        rounds = [(self._middle, each) for each in middle] + [(self._last, last)]
        state, out = int.from_bytes(vector), []
        for (block,) in struct.iter_unpack("16s", data):
            state ^= int.from_bytes(block) ^ first
            for (t0, t1, t2, t3, t4, t5, t6, t7, t8, t9, ta, tb, tc, td, te, tf), round_key in rounds:
                a, b, c, d, e, f, g, h, i, j, k, m, n, o, p, q = state.to_bytes(16)
                state = (
                    t0[a] ^ t1[b] ^ t2[c] ^ t3[d] ^ t4[e] ^ t5[f] ^ t6[g] ^ t7[h]
                    ^ t8[i] ^ t9[j] ^ ta[k] ^ tb[m] ^ tc[n] ^ td[o] ^ te[p] ^ tf[q] ^ round_key
                )  # fmt: skip
            out.append(state.to_bytes(16))
        return b"".join(out)
