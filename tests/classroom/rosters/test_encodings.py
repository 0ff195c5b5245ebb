import pytest

from classroom.rosters import read_file

from .lists import names

WESTERN = ["José Peña", "Zoë O'Neil", "Søren Kjær", "Hélène Müller"]
POLISH = ["Łukasz Wiśniewski", "Małgorzata Dąbrowska", "Michał Zając"]
RUSSIAN = ["Тимур Соколов", "Вера Кузнецова", "Глеб Орлов"]
LISTS = [
    *((code, WESTERN) for code in ["cp1252", "mac-roman"]),
    *((code, ["Jürgen Groß", "Jörg Schäfer", "Käthe Müller"]) for code in ["mac-roman", "cp850"]),
    ("cp1252", ["Zoë O’Neil", "Sam Kim"]),
    ("cp1252", ["João Gonçalves", "Inês Araújo", "Conceição Simões"]),
    ("cp1252", ["Niccolò Cantù", "Noè Calò"]),
    ("cp1252", ["Anaïs Lefèvre", "Benoît Côté", "ÉLODIE FRANÇOIS"]),
    ("cp1252", ["Martí Solà", "María Pàmies", "Mònica Vila"]),
    ("cp1252", ["Åsa Björk", "Øyvind Sæther"]),
    ("cp1252", ["Þóra Guðmundsdóttir", "Sigríður Jónsdóttir"]),
    *((code, POLISH) for code in ["cp1250", "iso8859-2", "cp852"]),
    ("cp1250", ["Jiří Dvořák", "Tomáš Černý", "Eliška Němcová"]),
    ("cp1250", ["Gergő Szőke", "Réka Tóth", "Bence Szűcs"]),
    ("cp1250", ["Luka Kovačić", "Ivana Babić"]),
    ("cp1250", ["Ştefan Ţăranu", "Mădălina Roşu"]),
    ("cp1254", ["Ayşe Yılmaz", "Çağla Öztürk", "İbrahim Şahin"]),
    ("cp1257", ["Jānis Bērziņš", "Līga Kalniņa"]),
    *((code, RUSSIAN) for code in ["cp1251", "koi8-r", "cp866"]),
    ("cp1251", ["Олексій Шевченко", "Софія Бондаренко"]),
    ("cp1253", ["Δημήτρης Παπαδόπουλος", "Κατερίνα Νικολάου"]),
    ("cp1255", ["נועה כהן", "דוד לוי", "תמר מזרחי"]),
    ("cp1256", ["محمد علي", "فاطمة حسن"]),
    ("cp932", ["山田 太郎", "佐藤 さくら"]),
    ("gbk", ["李明", "王芳", "欧阳娜"]),
    ("cp950", ["陳怡君", "林志明"]),
    ("cp949", ["김민준", "이서연", "한지우"]),
]


@pytest.mark.parametrize(("encoding", "children"), LISTS)
def test_older_encodings_are_told_apart_by_the_names(encoding, children):
    assert names("\r\n".join(children).encode(encoding)) == children


@pytest.mark.parametrize("name", [*WESTERN, "Ángel Núñez", "Chloé Noël", "Weiß Jörg", "Siân Ó Sé"])
def test_one_accented_name_is_enough(name):
    assert names(f"Sam Kim\n{name}".encode("cp1252")) == ["Sam Kim", name]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_with_or_without_a_mark(encoding):
    children = [*WESTERN, *POLISH, *RUSSIAN, "李明"]
    assert names("\n".join(["Name", *children]).encode(encoding)) == children


def test_a_list_added_to_by_an_older_program():
    data = "Łukasz Zając\nZoë Moss\n".encode() + "José Peña".encode("cp1252")
    assert names(data) == ["Łukasz Zając", "Zoë Moss", "José Peña"]


def test_a_guess_is_owned_up_to():
    assert "older encoding" in read_file("José".encode("cp1252")).notes[0]
    assert read_file("José".encode()).notes == []
