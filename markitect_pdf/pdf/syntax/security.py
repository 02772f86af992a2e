"""The standard security handler, revisions 2 to 6: from a password to the key, and from the key to plain bytes."""

import hashlib
import stringprep
from collections.abc import Iterator
from functools import cached_property
from unicodedata import ucd_3_2_0 as unicode

from ...model.errors import CorruptPdfError, EncryptedPdfError, UnsupportedEncryptionError
from .ciphers import AesCbcEncryptor, aes_cbc_decrypt, rc4
from .getters import Getters
from .objects import Dictionary, Ref, Stream
from .strings import PDF_DOC_ENCODING

_PADDING = bytes.fromhex("28BF4E5E4E758A4164004E56FFFA01082E2E00B6D0683E802F0CA9FE6453697A")
_DAMAGED = "the file is encrypted, and its encryption dictionary is damaged"
_PERMISSION_BITS = {
    "print": 3, "modify": 4, "copy": 5, "annotate": 6,
    "fill_forms": 9, "accessibility": 10, "assemble": 11, "print_high_quality": 12,
}  # fmt: skip
# Revision 2 has only the first four bits. Each also grants the right that was later split from it.
_REVISION_2_BITS = {9: 6, 10: 5, 11: 4, 12: 3}


def permissions(bits: int, revision: int) -> dict[str, bool]:
    older = _REVISION_2_BITS if revision == 2 else {}
    return {name: bool(bits >> (older.get(bit, bit) - 1) & 1) for name, bit in _PERMISSION_BITS.items()}


def _md5(data: bytes) -> bytes:
    return hashlib.md5(data, usedforsecurity=False).digest()


def _rc4_twenty_times(key: bytes, data: bytes, turns: range) -> bytes:
    for turn in turns:
        data = rc4(bytes(byte ^ turn for byte in key), data)
    return data


class Security:
    def __init__(self, pdf: Getters, lock: Dictionary, trailer: Dictionary, rebuilt: bool) -> None:
        self._pdf = pdf
        self._lock = {key: pdf.resolve(value) for key, value in lock.items()}
        self._key = b""
        self._revision = pdf.as_int(lock.get("R"))
        self._version = pdf.as_int(lock.get("V"))
        self._owner, self._user = pdf.as_bytes(lock.get("O")), pdf.as_bytes(lock.get("U"))
        self._id = pdf.as_bytes(next(iter(pdf.as_array(trailer.get("ID"))), None))
        self._id_is_lost = rebuilt and not self._id
        self._clear_metadata = self._version >= 4 and self._lock.get("EncryptMetadata") is False
        self._bits = pdf.as_int(lock.get("P"), -1) & 0xFFFFFFFF
        self._methods = {
            name: pdf.as_name(pdf.as_dict(entries).get("CFM")) for name, entries in pdf.as_dict(lock.get("CF")).items()
        }
        self._for_streams, self._for_strings = self._method("StmF"), self._method("StrF")
        self._for_files = self._method("EFF") if "EFF" in lock else self._for_streams
        length = pdf.as_int(lock.get("Length"), 40)
        length = length // 8 if length >= 40 else length  # some writers count bytes
        self._key_bytes = 16 if self._version >= 4 else 5 if self._version < 2 else min(16, max(5, length))
        self.permissions = permissions(self._bits, self._revision)

    def _method(self, entry: str) -> str:
        return self._methods.get(self._pdf.as_name(self._lock.get(entry)), "") if self._version >= 4 else "V2"

    @property
    def description(self) -> str:
        if self._lock.get("Filter") != "Standard":
            return "certificate" if "Recipients" in self._lock or "SubFilter" in self._lock else "unknown"
        method = self._for_streams or self._for_strings or self._for_files
        return {"AESV2": "AES-128", "AESV3": "AES-256"}.get(method, f"RC4-{8 * self._key_bytes}")

    def unlock(self, password: str) -> None:
        if self._lock.get("Filter") != "Standard":
            how = "a certificate" if self.description == "certificate" else "a third-party handler"
            raise UnsupportedEncryptionError(f"the file is encrypted with {how}, which is not supported")
        known = all(method in ("", "None", "V2", "AESV2", "AESV3") for method in self._methods.values())
        if not 2 <= self._revision <= 6 or not known:
            raise UnsupportedEncryptionError("the file is encrypted with a method that is not supported")
        if min(len(self._owner), len(self._user)) < (48 if self._revision >= 5 else 16):
            raise CorruptPdfError(_DAMAGED)
        for spelling in dict.fromkeys(self._spellings(password)):
            self._key = self._modern_key(spelling) if self._revision >= 5 else self._classic_key(spelling)
            if self._key:
                return
        if not self._for_streams and not self._for_strings:
            return  # only the attachments are locked
        if self._revision < 5 and self._id_is_lost:
            raise CorruptPdfError("the file is encrypted, and the part of it that the key depends on is lost")
        raise EncryptedPdfError("the password is wrong" if password else "the file is encrypted and needs a password")

    def _spellings(self, password: str) -> Iterator[bytes]:
        """The bytes that the standard asks for, those that writers really use, and last the empty password."""
        if self._revision >= 5:
            kept = (c for c in password if not stringprep.in_table_b1(c))
            yield unicode.normalize("NFKC", "".join(" " if stringprep.in_table_c12(c) else c for c in kept)).encode()
        elif -1 not in (codes := [PDF_DOC_ENCODING.find(c) for c in unicode.normalize("NFC", password)]):
            yield bytes(codes)
        yield password.encode()
        if max(password, default="") <= "\xff":
            yield password.encode("latin-1")
        yield b""

    def _classic_key(self, password: bytes) -> bytes:
        padded = (password + _PADDING)[:32]
        if key := self._user_key(padded):
            return key
        digest = _md5(padded)
        for _ in range(50 if self._revision >= 3 else 0):
            digest = _md5(digest)
        turns = range(19, -1, -1) if self._revision >= 3 else range(1)
        return self._user_key(_rc4_twenty_times(digest[: self._key_bytes], self._owner[:32], turns))

    def _user_key(self, padded: bytes) -> bytes:
        tail = b"\xff" * 4 if self._clear_metadata else b""
        key = _md5(padded + self._owner[:32] + self._bits.to_bytes(4, "little") + self._id + tail)[: self._key_bytes]
        if self._revision == 2:
            return key if rc4(key, _PADDING)[:16] == self._user[:16] else b""
        for _ in range(50):
            key = _md5(key)[: self._key_bytes]
        return key if _rc4_twenty_times(key, _md5(_PADDING + self._id), range(20)) == self._user[:16] else b""

    def _modern_key(self, password: bytes) -> bytes:
        password = password[:127]
        if self._hash(password, self._user[32:40], b"") == self._user[:32]:
            return self._unwrap("UE", self._hash(password, self._user[40:48], b""))
        key = self._unwrap("OE", self._hash(password, self._owner[40:48], self._user[:48]))
        if self._opens_permissions(key):  # spares the owner a third hash, the slowest
            return key
        return key if self._hash(password, self._owner[32:40], self._user[:48]) == self._owner[:32] else b""

    def _unwrap(self, entry: str, wrapper: bytes) -> bytes:
        wrapped = self._pdf.as_bytes(self._lock.get(entry))[:32]
        if len(wrapped) < 32:
            raise CorruptPdfError(_DAMAGED)
        return aes_cbc_decrypt(wrapper, bytes(16), wrapped)

    def _opens_permissions(self, key: bytes) -> bool:
        plain = aes_cbc_decrypt(key, bytes(16), self._pdf.as_bytes(self._lock.get("Perms"))[:16])
        return plain[:4] + plain[9:12] == self._bits.to_bytes(4, "little") + b"adb"

    @cached_property
    def _encryptor(self) -> AesCbcEncryptor:
        return AesCbcEncryptor()

    def _hash(self, password: bytes, salt: bytes, extra: bytes) -> bytes:
        key = hashlib.sha256(password + salt + extra).digest()
        turn, mixed = 0, b""
        while self._revision == 6 and (turn < 64 or mixed[-1] > turn - 32):
            self._pdf.budget.check_clock()
            mixed = self._encryptor.encrypt(key[:16], key[16:32], (password + key + extra) * 64)
            key = (hashlib.sha256, hashlib.sha384, hashlib.sha512)[sum(mixed[:16]) % 3](mixed).digest()
            turn += 1
        return key[:32]

    def _decrypt(self, data: bytes, ref: Ref, method: str) -> bytes:
        if method in ("", "None"):
            return data
        if not self._key:
            return b""
        budget, key = self._pdf.budget, self._key
        budget.spend(100 + (len(data) >> 2))
        if method != "AESV3" and self._revision < 5:
            place = (ref.number & 0xFFFFFF).to_bytes(3, "little") + (ref.generation & 0xFFFF).to_bytes(2, "little")
            key = _md5(key + place + (b"sAlT" if method == "AESV2" else b""))[: len(key) + 5]
        if method == "V2":
            return rc4(key, data, budget.check_clock)
        plain = aes_cbc_decrypt(key.ljust(16, b"\0"), data[:16], data[16:], budget.check_clock)
        return plain[: -plain[-1]] if plain and 1 <= plain[-1] <= 16 else plain

    def decrypt_stream(self, data: bytes, stream: Stream, crypt_filter: str) -> bytes:
        kind = stream.entries.get("Type")
        if crypt_filter:
            method = self._methods.get(crypt_filter, "")
        elif kind == "XRef" or (kind == "Metadata" and self._clear_metadata):
            method = ""
        else:
            method = self._for_files if kind == "EmbeddedFile" else self._for_streams
        stream.damaged |= bool(method and not self._key)
        return self._decrypt(data, stream.ref, method)

    def decrypt_strings(self, value: object, ref: Ref) -> object:
        if type(value) is bytes:
            return self._decrypt(value, ref, self._for_strings)
        if type(value) is list:
            return [self.decrypt_strings(item, ref) for item in value]
        if type(value) is dict:
            return {key: self.decrypt_strings(item, ref) for key, item in value.items()}
        return value
