import pytest

from classroom.rosters import read_entries, read_file

from .lists import names

WESTERN = ["José Peña", "Zoë O'Neil", "Søren Kjær", "Hélène Müller"]
POLISH = ["Łukasz Wiśniewski", "Małgorzata Dąbrowska", "Michał Zając"]
RUSSIAN = ["Тимур Соколов", "Вера Кузнецова", "Глеб Орлов"]
PLAIN = ["Sam Kim", "Ada Lind", "Omar Khan", "Ben Taylor", "Noah Smith", "Ava Brown", "Eli Cohen"]
WINDOWS_1252 = [
    WESTERN,
    ["Zoë O’Neil"],
    ["João Gonçalves", "Inês Araújo", "Conceição Simões"],
    ["Niccolò Cantù", "Noè Calò"],
    ["Anaïs Lefèvre", "Benoît Côté", "ÉLODIE FRANÇOIS"],
    ["Martí Solà", "María Pàmies", "Mònica Vila"],
    ["Åsa Björk", "Øyvind Sæther"],
    ["Þóra Guðmundsdóttir", "Sigríður Jónsdóttir"],
]
DETECTED = [
    *(("cp1252", [*PLAIN, *accented]) for accented in WINDOWS_1252),
    ("cp1251", RUSSIAN),
    ("cp1251", ["Олексій Шевченко", "Софія Бондаренко"]),
    ("cp1253", ["Δημήτρης Παπαδόπουλος", "Κατερίνα Νικολάου"]),
    ("cp1255", ["נועה כהן", "דוד לוי", "תמר מזרחי"]),
    ("cp1256", ["محمد علي", "فاطمة حسن"]),
    ("cp932", ["山田 太郎", "佐藤 さくら"]),
    ("gbk", ["李明", "王芳", "欧阳娜"]),
    ("cp950", ["陳怡君", "林志明"]),
    ("cp949", ["김민준", "이서연", "한지우"]),
]
NEED_THE_MENU = [
    ("mac-roman", WESTERN),
    ("cp850", ["Jürgen Groß", "Jörg Schäfer", "Käthe Müller"]),
    *((code, POLISH) for code in ["cp1250", "iso8859-2", "cp852"]),
    ("cp1250", ["Jiří Dvořák", "Tomáš Černý", "Eliška Němcová"]),
    ("cp1254", ["Ayşe Yılmaz", "Çağla Öztürk", "İbrahim Şahin"]),
    ("cp1257", ["Jānis Bērziņš", "Līga Kalniņa"]),
    *((code, RUSSIAN) for code in ["koi8-u", "cp866"]),
]


@pytest.mark.parametrize(("encoding", "children"), DETECTED)
def test_western_and_non_latin_windows_encodings_are_detected(encoding, children):
    data = "\r\n".join(children).encode(encoding)
    assert (names(data), read_file(data).encoding) == (children, encoding)


@pytest.mark.parametrize(("encoding", "children"), NEED_THE_MENU)
def test_another_encoding_is_never_misread_in_silence_and_can_be_chosen(encoding, children):
    data = "\r\n".join(children).encode(encoding)
    guessed = read_file(data)
    assert guessed.encoding
    assert any("not Unicode" in note for note in guessed.notes)
    assert [entry.name for entry in read_entries(read_file(data, encoding))] == children


@pytest.mark.parametrize("name", [*WESTERN, "Ángel Núñez", "Chloé Noël", "Weiß Jörg", "Siân Ó Sé"])
def test_one_accented_name_is_enough(name):
    assert names(f"Sam Kim\n{name}".encode("cp1252")) == ["Sam Kim", name]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_with_or_without_a_mark(encoding):
    children = [*WESTERN, *POLISH, *RUSSIAN, "李明"]
    assert names("\n".join(["Name", *children]).encode(encoding)) == children


def test_a_letter_that_cannot_be_read_is_pointed_out():
    sheet = read_file("Łukasz Zając\nZoë Moss\nJos\ufffd Lind".encode())
    assert sheet.encoding == "utf-8"
    assert sheet.notes[0].startswith("Line 3 has a letter that can't be read.")


def test_only_a_list_that_is_not_unicode_says_how_it_was_read():
    assert read_file("Sam Kim\nJosé Peña".encode("cp1252")).notes == [
        "This file is not Unicode, so it was read as Western European (Windows). "
        "If the letters on line 2 look wrong, choose another encoding."
    ]
    for unicode in (read_file("José".encode()), read_file(b"Sam")):
        assert (unicode.notes, unicode.encoding) == ([], "")
