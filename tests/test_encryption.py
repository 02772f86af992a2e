import json
import random
import re

import pikepdf
import pytest
from builder import Pdf, stream, text
from cryptography.hazmat.decrepit.ciphers.algorithms import ARC4
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from reading import FIXTURES, SAMPLE, kinds, plain, resaved

from markitect_pdf import CorruptPdfError, EncryptedPdfError, UnsupportedEncryptionError, inspect
from markitect_pdf.pdf.syntax.ciphers import AesCbcEncryptor, aes_cbc_decrypt, rc4

pytestmark = pytest.mark.filterwarnings("ignore:Encryption R=5")
CLEAR = plain(SAMPLE)
METHODS = [(2, "RC4-40"), (3, "RC4-128"), (4, "RC4-128"), (4, "AES-128"), (5, "AES-256"), (6, "AES-256")]


def locked(revision=4, method="AES", user="", owner="boss", file=SAMPLE, object_streams=False, **how):
    aes = method.startswith("AES")
    lock = pikepdf.Encryption(R=revision, user=user, owner=owner, aes=aes, **{"metadata": aes, **how})
    return resaved(file, object_streams, encryption=lock)


def is_the_sample(doc):
    found, clear = [(d.text, d.metadata.title, d.metadata.outline, d.attachments[0].digest) for d in (doc, CLEAR)]
    return found == clear


@pytest.mark.parametrize(
    ("size", "secret"), [(16, "69c4e0d86a7b0430d8cdb78070b4c55a"), (32, "8ea2b7ca516745bfeafc49904b496089")]
)
def test_aes_vectors_of_fips_197(size, secret):
    key, clear = bytes(range(size)), bytes.fromhex("00112233445566778899aabbccddeeff")
    assert aes_cbc_decrypt(key, bytes(16), bytes.fromhex(secret)) == clear
    assert AesCbcEncryptor().encrypt(key, bytes(16), clear).hex() == secret


def test_rc4_vector_of_rfc_6229():
    assert rc4(bytes([1, 2, 3, 4, 5]), bytes(16)).hex() == "b2396305f03dc027ccc3524a0a1118a8"


@pytest.mark.parametrize("length", [0, 16, 1600, 65536, 65552, 140_000])
def test_ciphers_agree_with_cryptography(length):
    draw = random.Random(length).randbytes
    data, vector = draw(length), draw(16)
    for key in (draw(16), draw(32)):
        secret = Cipher(algorithms.AES(key), modes.CBC(vector)).encryptor().update(data)
        assert aes_cbc_decrypt(key, vector, secret) == data
        assert AesCbcEncryptor().encrypt(key, vector, data[:1600]) == secret[:1600]
    for key in (draw(5), draw(16)):
        assert rc4(key, data) == Cipher(ARC4(key), None).encryptor().update(data)


@pytest.mark.parametrize(("revision", "method"), METHODS)
def test_an_empty_user_password_opens_unasked(revision, method):
    doc = plain(locked(revision, method, object_streams=True), strict=True)
    assert is_the_sample(doc)
    assert (doc.metadata.encrypted, doc.metadata.encryption) == (True, method)


@pytest.mark.parametrize(("revision", "method"), METHODS)
@pytest.mark.parametrize("password", ["pässwört", "Œuvre€"])
def test_user_and_owner_passwords(revision, method, password):
    doc = plain(locked(revision, method, user="pässwört", owner="Œuvre€"), password=password, strict=True)
    assert is_the_sample(doc)
    assert password not in repr(doc) + json.dumps(doc.to_dict(), ensure_ascii=False)


def test_a_modern_password_is_normalised():
    assert is_the_sample(plain(locked(5, user="密码 café"), password="密码\xa0cafe\u0301\xad"))


def test_the_owner_gets_in_although_the_permissions_seal_is_wrong():
    file = re.sub(rb"/Perms <\w+>", b"/Perms <%s>" % (b"0" * 32), locked(5, user="u"))
    assert is_the_sample(plain(file, password="boss"))


@pytest.mark.parametrize(("revision", "method"), METHODS[:-1])
def test_a_missing_or_wrong_password_is_named(revision, method):
    file = locked(revision, method, user="secret")
    with pytest.raises(EncryptedPdfError, match="needs a password") as refusal:
        plain(file)
    assert refusal.value.code == "source.pdf.encrypted_pdf"
    with pytest.raises(EncryptedPdfError, match=r"^the password is wrong$"):
        plain(file, password="guess")


@pytest.mark.parametrize(("object_streams", "pages"), [(False, 3), (True, None)])
def test_inspect_needs_no_password(object_streams, pages):
    found = inspect(locked(user="u", object_streams=object_streams, allow=pikepdf.Permissions(extract=False)))
    assert (found.encrypted, found.needs_password, found.extractable, found.page_count) == (True, True, False, pages)
    assert (found.metadata.title, found.metadata.encryption, kinds(found)) == (None, "AES-128", {})
    assert (found.metadata.permissions["copy"], found.metadata.permissions["print"]) == (False, True)


def test_permissions_are_reported():
    assert not plain(FIXTURES / "locked.pdf").metadata.permissions["modify"]
    assert CLEAR.metadata.permissions is None


@pytest.mark.parametrize("revision", [4, 5])
def test_metadata_may_be_left_in_the_clear(revision):
    pdf = Pdf()
    pdf.page(text("Hello"))
    xmp = (
        '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:d="http://purl.org/dc/elements/1.1/">'
        "<r:Description><d:title>Open</d:title></r:Description></r:RDF>"
    )
    clear = pdf.build(f"/Metadata {pdf.add(stream(xmp, '/Type/Metadata/Subtype/XML'))}")
    file = locked(revision, user="u", file=clear, metadata=False)
    assert inspect(file).metadata.title == "Open"
    doc = plain(file, password="u", strict=True)
    assert (doc.text, doc.metadata.title) == ("Hello", "Open")


def _with_lock(entries, content_entries=""):
    """Clear content, under the revision 5 lock of another file."""
    lock = re.search(rb"/O <.*/UE <\w+>", locked(5))[0].decode()
    pdf = Pdf()
    pdf.page(entries=f"/Contents {pdf.add(stream(text('Hello'), content_entries))}")
    return pdf.build(trailer=f"/Encrypt<</Filter/Standard/V 5/CF<</StdCF<</CFM/AESV3>>>>{lock}{entries}>>")


def test_the_identity_filter_leaves_streams_clear():
    assert plain(_with_lock("/StmF/Identity"), strict=True).text == "Hello"
    assert plain(_with_lock("", "/Filter/Crypt/DecodeParms<</Name/Identity>>"), strict=True).text == "Hello"


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ("/Filter/Adobe.PubSec/SubFilter/adbe.pkcs7.s5", "certificate"),
        ("/Filter/Vendor", "third-party"),
        ("/R 7", "method"),
        ("/CF<</StdCF<</CFM/AESV9>>>>", "method"),
    ],
)
def test_other_handlers_are_named_as_unsupported(entries, cause):
    with pytest.raises(UnsupportedEncryptionError, match=cause):
        plain(_with_lock(entries))
    assert not inspect(_with_lock(entries)).needs_password


@pytest.mark.parametrize("entries", ["/U(short)", "/UE(short)"])
def test_a_damaged_lock_is_not_blamed_on_the_password(entries):
    with pytest.raises(CorruptPdfError, match="encryption dictionary is damaged"):
        plain(_with_lock(entries))


@pytest.mark.parametrize("object_streams", [False, True])
@pytest.mark.parametrize("pointer", ["right", "wrong"])
def test_an_encrypted_file_is_repaired(object_streams, pointer):
    body, _, tail = locked(object_streams=object_streams).replace(b"\n", b"\n%shifted\n", 1).rpartition(b"startxref")
    doc = plain(body + b"startxref\n%d\n%%%%EOF" % (int(tail.split()[0]) + 9 if pointer == "right" else 5))
    assert is_the_sample(doc)
    assert kinds(doc) == {"repaired": ()}
