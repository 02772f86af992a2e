"""The page tree, metadata, labels, outline and attachments."""

import hashlib

import pytest
from builder import Pdf, assemble, deflated, simple, stream, text
from reading import HELLO, kinds, plain, with_info


def test_pages_come_in_tree_order_and_inherit():
    font = "/Resources<</Font<</F1<</Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        "<</Pages 2 0 R>>",
        f"<</Type/Pages/Kids[3 0 R 4 0 R]/Count 2/MediaBox[0 0 300 400]{font}>>",
        "<</Type/Pages/Kids[5 0 R]/Count 1/Rotate 90>>",
        "<</Type/Page/Contents 6 0 R/MediaBox[0 0 200 500]>>",
        "<</Type/Page/Contents 7 0 R>>",
        stream(text("Second", y=100)),
        stream(text("First", y=100)),
    ]
    doc = plain(assemble(objects), strict=True)
    assert [(each.text, each.provenance.object_id) for each in doc.segments] == [("First", "5 0"), ("Second", "4 0")]
    assert [(each.width, each.height) for each in doc.quality.verdicts] == [(400, 300), (200, 500)]


@pytest.mark.parametrize(
    ("entries", "size", "point"),
    [
        ("", (612, 792), (74, 90)),
        ("/Rotate 90", (792, 612), (702, 74)),
        ("/Rotate 180", (612, 792), (538, 702)),
        ("/Rotate -90", (792, 612), (90, 538)),
        ("/CropBox[550 750 50 50]", (500, 700), (24, 48)),
        ("/CropBox[50 50 550 750]/UserUnit 2/Rotate 90", (1400, 1000), (1304, 48)),
        ("/CropBox[0 0 0 0]", (612, 792), (74, 90)),
        ("/MediaBox null", (612, 792), (74, 90)),
    ],
)
def test_boxes_follow_rotation_crop_and_unit(entries, size, point):
    doc = plain(simple(text("H"), entries=entries))
    assert (doc.quality.verdicts[0].width, doc.quality.verdicts[0].height) == size
    ((x0, y0, x1, y1),) = doc.segments[0].locate(0, 1)
    assert x0 < point[0] < x1 < x0 + 30
    assert y0 < point[1] < y1 < y0 + 30


@pytest.mark.parametrize(
    ("written", "title"),
    [
        (r"(Caf\351 \200 \240\222)", "Café • €™"),
        ("<FEFF65E5D83DDE00>", "日😀"),
        ("<FFFEE565>", "日"),
        ("<EFBBBFE697A5>", "日"),
        ("<E697A5>", "日"),
        ("<FEFF001B656E001B0041>", "A"),
        ("<FEFFD8000041>", "\ufffdA"),
        (r"(Scanner\000)", "Scanner"),
        ("<FEFF0041001B005B00320041009B0007202E>", "A[2A"),
        ("( )", None),
        ("[1]", None),
    ],
)
def test_text_strings(written, title):
    assert plain(with_info(f"/Title{written}")).metadata.title == title


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("D:20240229123456+05'30'", "2024-02-29T12:34:56+05:30"),
        ("D:20240229123456Z00'00'", "2024-02-29T12:34:56+00:00"),
        ("D:202402291234-8", "2024-02-29T12:34:00-08:00"),
        ("20240229123456", "2024-02-29T12:34:56"),
        ("D:202402", "2024-02"),
        ("D:20230229", None),
        ("D:00000000000000", None),
        ("yesterday", None),
    ],
)
def test_dates(written, date):
    assert plain(with_info(f"/CreationDate({written})")).metadata.created == date


XMP = """<?xpacket begin=""?>{}<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dc="http://purl.org/dc/elements/1.1/">
<rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:CreateDate="2024-05-01T08:00:00.5Z">
<dc:title><rdf:Alt><rdf:li>Marées &amp; ports</rdf:li><rdf:li>Tides</rdf:li></rdf:Alt></dc:title>
<dc:creator><rdf:Seq><rdf:li>Survey</rdf:li><rdf:li>Office</rdf:li></rdf:Seq></dc:creator>
<dc:description>From XMP</dc:description>
</rdf:Description></rdf:RDF></x:xmpmeta>"""


def _with_xmp(xmp):
    pdf = Pdf()
    pdf.page(HELLO)
    catalog = f"/Metadata {pdf.add(deflated(xmp.encode()))}/Lang(fr)/Version/2.0"
    return plain(pdf.build(catalog, "/Info<</Subject(From Info)>>")).metadata


def test_xmp_fills_what_info_leaves_out():
    found = _with_xmp(XMP.format(""))
    assert (found.title, found.author, found.subject) == ("Marées & ports", "Survey; Office", "From Info")
    assert (found.created, found.language, found.pdf_version) == ("2024-05-01T08:00:00+00:00", "fr", "2.0")


@pytest.mark.parametrize("xmp", [XMP.format('<!DOCTYPE x [<!ENTITY a "b">]>'), "<?xml version='1.0' encoding='x'?><"])
def test_xmp_with_a_dtd_or_a_flaw_is_not_parsed(xmp):
    assert (_with_xmp(xmp).title, _with_xmp(xmp).subject) == (None, "From Info")


def _pages(count):
    pdf = Pdf()
    return pdf, [pdf.page(HELLO) for _ in range(count)]


def test_labels():
    pdf, _ = _pages(7)
    later = pdf.add("<</Nums[3<</S/D/P(A-)/St 5>> 4<</S/A/St 27>> 5<</S/R/St 1994>> 6<</P(Back)>>]>>")
    doc = plain(pdf.build(f"/PageLabels<</Kids[<</Nums[1<</S/r/St 3>>]>> {later} {later}]>>"))
    labels = [each.provenance.page_label for each in doc.segments]
    assert labels == [None, "iii", "iv", "A-5", "AA", "MCMXCIV", "Back"]


def test_outline():
    pdf, pages = _pages(3)
    first = pdf.add()
    web = pdf.add(f"<</Title(Web)/A<</S/URI/URI(https://example.org)>>/Next {first}>>")
    mixed = pdf.add(f"<</Title(Mixed)/Dest(old)/Next {web}>>")
    old = pdf.add(f"<</Title(Old\r\nstyle)/Dest/old/Next {mixed}>>")
    child = pdf.add("<</Title(Named)/A<</S/GoTo/D(new)>>>>")
    pdf.set(first, f"<</Title(Direct)/Dest[{pages[0]}/Fit]/First {child}/Next {old}>>")
    names = f"/Names<</Dests<</Names[(new)<</D[{pages[1]}/Fit]>>]>>>>/Dests<</old[{pages[2]}/Fit]>>"
    found = plain(pdf.build(f"/Outlines<</First {first}>>{names}")).metadata.outline
    assert [(each.title, each.level, each.page) for each in found] == [
        ("Direct", 1, 1),
        ("Named", 2, 2),
        ("Old style", 1, 3),
        ("Mixed", 1, 3),
        ("Web", 1, None),
    ]


def test_each_embedded_file_comes_once():
    pdf = Pdf()

    def attach(name, data, entries=""):
        return pdf.add(f"<</UF{name}/EF<</F {pdf.add(deflated(data, entries))}>>>>")

    tree, associated = attach("(../../a.CSV)", "1,2"), attach("(b)", "<x/>", "/Subtype/text#2Fxml")
    notes = "".join(f"<</Subtype/FileAttachment/FS {each}>>" for each in (tree, attach("<FEFF65E5001B>", "note")))
    pdf.page(HELLO, entries=f"/Annots[{notes}]/AF[{associated}]")
    doc = plain(pdf.build(f"/Names<</EmbeddedFiles<</Kids[<</Names[(a){tree}]>>]>>>>/AF[{associated}{' ' + tree}]"))
    assert [(each.name, each.media_type, each.size, each.metadata["page"]) for each in doc.attachments] == [
        ("a.CSV", "text/csv", 3, None),
        ("b", "text/xml", 4, None),
        ("日", "application/octet-stream", 4, 1),
    ]
    assert doc.attachments[0].digest == "sha256:" + hashlib.sha256(b"1,2").hexdigest()


def test_an_image_is_a_signal_and_is_never_decoded():
    pdf = Pdf()
    image = pdf.add(stream("not Flate", "/Subtype/Image/Width 9/Height 9/Filter/FlateDecode"))
    pdf.page(HELLO, resources=f"/XObject<</I {image}>>")
    pdf.page(HELLO + "200 0 0 150 9 9 cm /I Do /I Do", resources=f"/XObject<</I {image}>>")
    doc = plain(pdf.build(), strict=True)
    assert [(each.metadata["page"], each.metadata["pdf_object"]) for each in doc.attachments] == [(2, "7 0")]
    assert kinds(doc) == {"image_resource_signal": (2,)}
