import json

import pytest

from classroom.rosters import LeftOut, read_entries, read_file, read_text

from .lists import SAMPLES, names, students

EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
# None of these is among the reader's common given names.
THREE = [("Tavi", "Peña"), ("Ilka", "O'Neil"), ("Wren", "van der Berg")]


def read_pairs(source):
    return [(entry.given, entry.family) for entry in students(source)]


def written(pattern, end="\n"):
    lines = (pattern.format(g=g, f=f, n=n) for n, (g, f) in enumerate(THREE, 1))
    return "".join(line + end for line in lines)


@pytest.mark.parametrize("sample", EXPECTED)
def test_school_systems_exports(sample):
    assert names((SAMPLES / sample).read_bytes()) == EXPECTED[sample]


def test_a_terminals_colours_are_not_part_of_a_name():
    assert read_entries(read_text("Tavi \x1b[1;32mLind\x1b[0m"))[0].name == "Tavi Lind"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", "\n\n"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", ", " ; ", ":", "    "])
def test_any_separator_and_line_end(separator, end):
    text = f"Surname,First name,Class{end}" + written("{f},{g},4B", end)
    assert read_pairs(text.replace(",", separator)) == THREE


@pytest.mark.parametrize(
    "pattern",
    [
        "{g} {f}",
        "{g} {f},",
        '"{g} {f}"',
        "{f}, {g}",
        '"{f}, {g}"',
        "{n}. {g} {f}",
        "{n}) {f}, {g}",
        "({n}) {g} {f}",
        "#{n} {g} {f}",
        "{n} {g} {f}",
        "0{n} - {g} {f}",
        "{n}.\t{g} {f}",
        "{n}\t{f}, {g}",
        "- {g} {f}",
        "•\t{g} {f}",
        "* [ ] {g} {f}",
        "{g} {f} <child{n}@school.example>",
        "{g} {f} - 0{n}/02/2017",
        "{g} {f} (nut allergy)",
        "{g}\xa0{f}\u200b",
        "{g},{f}",
        "{f},{g}",
        "{g}\t{f}",
        "{f};{g};F;2017-02-0{n}",
        "{n},{g},{f},4B",
        "{g},{f},Student",
        "{g} {f},child{n}@school.example",
        "{g} {f}, 4B",
        "{g} {f}    4B    2017-02-0{n}",
        "b. {g} {f}",
        '"{f}, {g}",90{n}',
        "{g} {f}\tPat Parent{n}",
        "| {g} | {f} |",
    ],
)
def test_lists_with_no_header(pattern):
    assert read_pairs(written(pattern)) == THREE


@pytest.mark.parametrize(
    "title",
    [
        "Class 4B",
        "4B",
        "Year 4 Oak",
        "Mrs Lang",
        "Mrs. Lang's Class",
        "Room 12 – 2026/27",
        "Klassenliste 4b",
        "Liste des élèves",
        "Students",
        "Students:",
        "Otters\n",
        "Our wonderful otters\n",
        "Name",
        "My maths group:\n=========",
        "Hillside Primary School\nTeacher: Ruth Lang\nPrinted 3 Nov 2026\n",
        "Class list, autumn term",
    ],
)
@pytest.mark.parametrize(
    "body",
    [
        written("{g} {f}"),
        written("{f}, {g}"),
        written("{n}. {g} {f}"),
        written("{g};{f}"),
        "First name,Last name\n" + written("{g},{f}"),
        "Nr.;Name;Vorname\n" + written("{n};{f};{g}"),
    ],
    ids=["whole", "family first", "numbered", "columns", "header", "German header"],
)
def test_a_title_is_not_a_child(title, body):
    assert read_pairs(f"{title}\n{body}") == THREE


@pytest.mark.parametrize(
    "header",
    [
        "FIRST_NAME,LAST_NAME",
        "studentFirstName,studentLastName",
        "Student's legal first name *,Student's legal last name *",
        "Forename,Surname",
        "First,Last",
        "Name,Surname",
        "Vorname,Name",
        "Vorname / First name,Nachname / Surname",
        "PRENOM,NOM",
        "Prénom de l'élève,Nom de famille",
        "Nombre,Apellidos",
        "Nombre(s),Apellido(s)",
        "Nome,Cognome",
        "Nome,Sobrenome",
        "Voornaam,Achternaam",
        "Roepnaam,Achternaam",
        "Förnamn,Efternamn",
        "Fornavn,Etternavn",
        "Etunimi,Sukunimi",
        "IMIĘ,NAZWISKO",
        "Jméno,Příjmení",
        "Keresztnév,Vezetéknév",
        "Prenume,Nume",
        "Ime,Prezime",
        "ADI,SOYADI",
        "Όνομα,Επώνυμο",
        "Имя,Фамилия",
        "Ім'я,Прізвище",
    ],
)
def test_headers_in_any_case_and_language(header):
    given, family = header.split(",")
    assert read_pairs(f"{header}\n" + written("{g},{f}")) == THREE
    assert read_pairs(f"{family};{given}\n" + written("{f};{g}")) == THREE


@pytest.mark.parametrize(
    ("header", "pattern"),
    [
        ("Name", "{f}, {g}"),
        ("Name", "{f},{g}"),
        ("Name (Last, First)", "{f}, {g}"),
        ("Last, First", "{f}, {g}"),
        ("Name,Class", "{f}, {g},4B"),
        ("No.;Name;;Class", "{n};{f};{g};4B"),
        ("Pupil;Form", "{g} {f};4B"),
        ("Schüler/in;Klasse", "{f}, {g};4B"),
        ("Name, Vorname;Klasse", "{f}, {g};4B"),
        ("Nom Prénom", "{f} {g}"),
        ("Nombre y apellidos", "{g} {f}"),
        ("Apellidos y nombre;Curso", "{f}, {g};4"),
        ("Cognome e nome", "{f} {g}"),
        ("Nazwisko i imię", "{f} {g}"),
        ("Imię i nazwisko", "{g} {f}"),
        ("Name,First name", "{g} {f},{g}"),
        ("Student,Name", "90{n},{g} {f}"),
        ("Parent first name,Parent last name,First name,Last name", "Pat,Doe,{g},{f}"),
        ("School name,Teacher name,Student name", "Hillside,Ruth Lang,{g} {f}"),
        ("Preferred name,First name,Middle name,Last name", "{g},Bo,Lee,{f}"),
        ("sep=;\nFirst name;Last name", "{g};{f}"),
        ("| First name | Last name |\n|---|---|", "| {g} | {f} |"),
        ("Student,,Parent,\nFirst name,Last name,First name,Last name", "{g},{f},Pat,Doe"),
    ],
)
def test_columns_are_read_by_what_they_mean(header, pattern):
    assert read_pairs(f"{header}\n" + written(pattern)) == THREE


@pytest.mark.parametrize(
    ("text", "given", "family"),
    [
        ("DUPONT Marie", "Marie", "DUPONT"),
        ("LE GALL Jean Luc", "Jean Luc", "LE GALL"),
        ("Marie DUPONT", "Marie", "DUPONT"),
        ("AJ Smith", "AJ", "Smith"),
        ("ada lind", "ada", "lind"),
        ("García López, María José", "María José", "García López"),
        ("Sam Kim, Jr.", "Sam", "Kim Jr."),
        ("Kim, Jr., Sam", "Sam", "Kim Jr."),
        ("Sam K.", "Sam", "K."),
        ("Ellen Page", "Ellen", "Page"),
        ("Player 12", "Player 12", ""),
        ("Student 1", "Student 1", ""),
        ("山田　太郎", "山田 太郎", ""),
        ("محمد علي", "محمد", "علي"),
        ("प्रिया शर्मा", "प्रिया", "शर्मा"),
        ("Zoe\u0308 Moss", "Zoë", "Moss"),
        ('="Tavi Lind"', "Tavi", "Lind"),
        ("Name\nZo&euml; O&#39;Neil", "Zoë", "O'Neil"),
        ("ФИО\nИванова Анна Петровна", "Анна Петровна", "Иванова"),
        ("Voornaam;Achternaam;Tussenvoegsel\nAnne;Berg;van der", "Anne", "van der Berg"),
        ("Nombre;Primer apellido;Segundo apellido\nAna;García;López", "Ana", "García López"),
        ("First name,Last name\nSukarno,", "Sukarno", ""),
    ],
)
def test_names_are_split_as_they_are_written(text, given, family):
    assert read_pairs(text) == [(given, family)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ada, Omar, Mei", ["Ada", "Omar", "Mei"]),
        ("Ada Lind, Omar Khan", ["Ada Lind", "Omar Khan"]),
        ("Lind, Ada; Khan, Omar", ["Ada Lind", "Omar Khan"]),
        ("Ada Lind <a@school.example>, Omar Khan <o@school.example>", ["Ada Lind", "Omar Khan"]),
        ("Ada Lind, Omar Khan, Mei Tan,\nSam Kim", ["Ada Lind", "Omar Khan", "Mei Tan", "Sam Kim"]),
        ("Ada Lind\nKhan, Omar\nMei", ["Ada Lind", "Omar Khan", "Mei"]),
        ("Ada\nNimi\nIme\nOmar", ["Ada", "Nimi", "Ime", "Omar"]),
        ("李明、王芳、张伟", ["李明", "王芳", "张伟"]),
        ("Boys\tGirls\nTom Ito\tAda Lind\nSam Kim", ["Tom Ito", "Sam Kim", "Ada Lind"]),
        ("José, Peña\nZoë, Moss", ["José Peña", "Zoë Moss"]),
        ("James, Tavi\nGeorge, Ada", ["Tavi James", "Ada George"]),
        ("Ada,Kim\nBo,Kim\nCy,Kim\nDee,Kim", ["Ada Kim", "Bo Kim", "Cy Kim", "Dee Kim"]),
        ("Ada Grade\nAda's class", ["Ada Grade"]),
        ("Tavi Lind\n\nBo Kim\nCy Kim\nDee Kim", ["Tavi Lind", "Bo Kim", "Cy Kim", "Dee Kim"]),
        ("Sam Kim\nSam Kim", ["Sam Kim", "Sam Kim"]),
        ('Name,Class\n"Ada Lind,4B\nOmar Khan,4B', ["Ada Lind", "Omar Khan"]),
        ('Name,Notes\nAda Lind,"shy\nSee Pat"\nOmar Khan,', ["Ada Lind", "Omar Khan"]),
        ("Ada Lind\n=1+1\n<b>Bo</b>\nOmar Khan", ["Ada Lind", "=1+1", "<b>Bo</b>", "Omar Khan"]),
    ],
)
def test_loosely_typed_lists(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    "row",
    [
        "Ruth,Lang,Teacher,",
        "Ruth,Lang,TeacherEnrollment,",
        "Ruth,Lang,Lehrerin,",
        "Pat,Doe,guardian,",
        "Leo,Moss,student,Withdrawn",
        "First name,Last name,Role,Status",
        "Total,3,,",
        "Class average,,,",
        "Page 1 of 2",
        "3 students",
        "Test,Student,,",
        "-,-,,",
    ],
)
def test_rows_that_are_not_students(row):
    first, *rest = written("{g},{f},Student,active").splitlines()
    assert read_pairs("\n".join(["First name,Last name,Role,Status", first, row, *rest])) == THREE


def test_a_row_that_is_left_out_says_where_and_why():
    entries = read_entries(read_text(f"Class 4B\n\nAda Lind\nMr Khan\n{'o' * 61}"))
    assert [(entry.line, entry.left_out) for entry in entries] == [
        (1, LeftOut.TITLE),
        (3, None),
        (4, LeftOut.ADULT),
        (5, LeftOut.TOO_LONG),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ID,Name\n7,Sam Kim\n007,Samuel Kim\n8,Sam Kim", [("Sam", "7"), ("Sam", "8")]),
        ("ID,Name\n7,Sam Kim\n7,Ada Kim", [("Sam", "7"), ("Ada", "7")]),
        ("ID,Name\n0,Sam Kim\nn/a,Sam Kim\n1.2E+11,Sam Kim", [("Sam", "")] * 3),
        ("ID,Name\n41.0,Sam Kim", [("Sam", "41")]),
        ("No.,Name\n1,Sam Kim\n2,Sam Kim", [("Sam", "")] * 2),
        ("School ID,Name\n5,Sam Kim\n5,Sam Kim", [("Sam", "")] * 2),
        ("Name,Email\nSam Kim,a@x.example\nSam Kim,a@x.example", [("Sam", "")]),
        ("Name,Email\nSam Kim,a@x.example\nSam Kim,b@x.example", [("Sam", "")] * 2),
        ("s43,Sam,Kim\ns43,Sam,Kim\ns45,Sam,Kim", [("Sam", "s43"), ("Sam", "s45")]),
        ("Sam,Kim,5550123\nAda,Lind,5550199", [("Sam", ""), ("Ada", "")]),
    ],
)
def test_an_id_says_whether_two_rows_are_one_child(text, expected):
    assert [(entry.given, entry.roster_id) for entry in students(text)] == expected


def test_private_columns_are_dropped_as_the_file_is_read():
    sheet = read_file(
        b"Name,DOB,Allergies,Password,Email\nAda Lind,2017-02-03,Nuts,tulip,a@x.example"
    )
    assert [row.cells for row in sheet.rows] == [["Ada Lind"]]
