"""What a column's heading says is in it, in the languages that class lists come in."""

import re
from enum import Enum, auto
from functools import lru_cache

from .text import key, keys, words


class Heading(Enum):
    GIVEN = auto()
    PREFERRED = auto()
    FAMILY = auto()
    SECOND_FAMILY = auto()
    # A heading that also has unknown words, as in "Stu Last Name". It is used only if there is no
    # better one.
    SOME_GIVEN = auto()
    SOME_FAMILY = auto()
    PARTICLE = auto()
    # "Name", "Nom" or "Nombre": its neighbours decide whether it is given, family or whole.
    NAME = auto()
    WHOLE = auto()
    FAMILY_FIRST = auto()
    STUDENT_ID = auto()
    ID = auto()
    LOGIN = auto()
    ROLE = auto()
    STATUS = auto()
    ENABLED = auto()
    ROW_NUMBER = auto()
    # Known to be no student's name or ID, and so never offered as one.
    OTHER = auto()


VOCABULARY = {
    Heading.GIVEN: keys(
        """first firstname firstnames given givenname givennames forename forenames fname
        christianname vorname vornamen prénom prénoms nombres nombre-pila primer-nombre
        primeiro-nome nome-próprio voornaam voornamen förnamn fornavn etunimi etunimet eesnimi ism
        ismi imiona křestní-jméno krstné-meno keresztnév utónév prenume prenumele adı ad 名 名字
        الاسم-الأول שם-פרטי"""
    ),
    Heading.PREFERRED: keys(
        """preferredname preferredfirstname preferredforename nickname knownas goesby chosenname
        rufname roepnaam tilltalsnamn kutsumanimi preferred preferredgivenname prénom-usuel
        nombre-preferido nome-social"""
    ),
    Heading.FAMILY: keys(
        """last lastname lastnames family familyname surname surnames lname secondname lastinitial
        preferredsurname preferredlastname nachname familienname langname longname familiya
        familiyasi zuname nom-famille nom-usage apellido apellidos primer-apellido apellido-1
        1er-apellido apellido-paterno cognome cognom cognoms sobrenome apelido apelidos último-nome
        achternaam familienaam efternamn efternavn etternavn sukunimi perekonnanimi nazwisko
        příjmení priezvisko vezetéknév családnév nume-familie prezime priimek pavardė uzvārds soyad
        soyadı soyisim επώνυμο επίθετο фамилия прізвище презиме 姓 姓氏 名字姓 苗字 성 اسم-العائلة
        שם-משפחה"""
    ),
    Heading.SECOND_FAMILY: keys("segundo-apellido apellido-2 2o-apellido apellido-materno"),
    Heading.PARTICLE: keys("tussenvoegsel tussenvoegsels voorvoegsel voorvoegsels namenszusatz"),
    Heading.NAME: keys(
        """name names namen nom noms nombre nome nomi nomes naam namn navn nafn nimi imię jméno
        meno név nume numele ime vardas vārds isim όνομα имя імя име 이름 الاسم اسم שם"""
    ),
    Heading.WHOLE: keys(
        """fullname displayname completename sortablename studentname pupilname childname
        childsname learnername vollständiger-name schülername vor-und-nachname nom-complet
        nombre-completo nome-completo volledige-naam leerlingnaam elevnavn elevnamn
        fullständigt-namn fulde-navn fullt-navn koko-nimi teljes-név tanuló-neve nume-complet
        nominativo nómina ονοματεπώνυμο 姓名 学生姓名 學生姓名 氏名 名前 生徒氏名
        성명 họ-và-tên họ-tên الاسم-الكامل
        اسم-الطالب שם-מלא"""
    ),
    Heading.FAMILY_FIRST: keys("фио піб"),
    Heading.STUDENT_ID: keys(
        """studentid studentcode pupilcode studentnumber studentno pupilid learnerid sourcedid upn
        admissionnumber admno admissionno schülernummer schülerid matrikelnummer matricule ine
        matrícula nia leerlingnummer elevnummer elevid öğrenci-no 学号 學號 学籍番号 학번"""
    ),
    Heading.ID: keys(
        """id idnumber idno userid sisid sisuserid localid stateid uniqueid uuid databaseid
        identifier identifiant identificador identificativo identyfikator kennung number-id"""
    ),
    Heading.LOGIN: keys(
        """username login loginid sisloginid email emailaddress mail benutzername emailadresse
        adresse-courriel courriel adresse-email correo correo-electrónico usuario emailadres"""
    ),
    Heading.ROLE: keys(
        """role roles usertype type accounttype enrollmenttype membertype rolle rol ruolo papel
        função perfil profil rola roll rooli funktion fonction роль"""
    ),
    Heading.STATUS: keys(
        "status statut estado stato situação state enrollmentstatus enrolmentstatus статус"
    ),
    Heading.ENABLED: keys("enabled enableduser active isactive aktiv actif activo attivo actief"),
    Heading.ROW_NUMBER: keys(
        "no nr n num number nummer numéro lp lfd-nr pos sno stt п-п 番号 序号"
    ),
}
STUDENT = keys(
    """student students pupil pupils learner learners child children childs kid kids participant
    participants schüler schueler schülers schülerin schülerinnen kind kindes kinder élève élèves
    étudiant enfant alumno alumna alumnos alumnas alumnado alumne estudiante estudiantes alunno
    alunna alunni studente studenti allievo aluno aluna alunos estudante leerling leerlingen elev
    elever elevens elevului oppilas oppilaan uczeń ucznia uczniowie žák žáka žiak tanuló učenik
    öğrenci μαθητής μαθητή ученик ученика учащийся учень учня 学生 學生 生徒 학생"""
)
# Hungarian and Vietnamese names are written family first.
FAMILY_LEADS = keys("név teljes-név tanuló-neve họ-và-tên họ-tên")
FILLER = keys("s a in innen legal official of the des der de del dell do da du d l van")
AND = keys("and und et y e en och og i a ja és și ve και и та")
# Any of these words makes a column somebody else's, or private.
OTHER = keys(
    """parent parents guardian contact mother father emergency teacher tutor staff school middle
    carer mum mom dad doctor deuxième troisième segundo zweiter maiden previous former middlename
    dob birth birthday birthdate born date age gender sex address street city zip postcode phone
    telephone mobile password medical allergy allergies notes comments remarks ethnicity race
    religion ssn grade grades class section group groups course score total geburtsdatum geburtstag
    geschlecht adresse straße telefon passwort klasse eltern naissance sexe classe téléphone
    nacimiento sexo dirección teléfono curso grupo nascita indirizzo nascimento turma geboortedatum
    adres klas groep urodzenia klasa pesel personnummer klass отчество класс"""
)


@lru_cache(maxsize=1024)
def read_heading(cell: str) -> Heading | None:
    """Return what a column's heading means, or None if it is unknown.

    It also reads longer ones, such as "Student's legal first name", "Full name (FULL_NAME)" and
    "Nom / Surname".
    """
    if cell in ("#", "№"):
        return Heading.ROW_NUMBER
    if not 0 < len(cell) <= 80 or cell.count("(") != cell.count(")"):
        return None
    if heading := _read(cell):
        return heading
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell)
    if heading := _read(spaced):
        return heading
    if heading := _with_a_format(spaced):
        return heading
    if OTHER.intersection(words(spaced)):
        return Heading.OTHER
    if len(parts := re.split(r"[(\[/]", cell)) > 1:
        return _read(parts[0]) or _among_other_words(parts[0])
    return _among_other_words(spaced)


def has_two_family_names(label: str) -> bool:
    return not {"apellidos", "apelidos", "cognoms"}.isdisjoint(words(label))


def _with_a_format(label: str) -> Heading | None:
    """Read a heading that spells out its order, such as "Name (Last, First, Middle)"."""
    found = re.fullmatch(r"([^(]+)\(([^,]+),([^,]+).*\)\W*", label)
    if not found or _read(found[1]) not in (Heading.NAME, Heading.WHOLE):
        return None
    return _two_names([key(found[2]), key(found[3])])


def _among_other_words(label: str) -> Heading | None:
    """Find a given-name or family-name heading among words that we don't know.

    Only long words count, because Given, Ad and Last are also children's names.
    """
    parts = words(label)
    runs = ["".join(parts[n : n + size]) for size in (2, 1) for n in range(len(parts))]
    found = {_look_up(run) for run in runs if len(run) > 5 and run != "family"}
    if len(parts) > 4 or {Heading.GIVEN, Heading.FAMILY} <= found:
        return None
    if Heading.GIVEN in found:
        return Heading.SOME_GIVEN
    return Heading.SOME_FAMILY if Heading.FAMILY in found else None


def _read(label: str) -> Heading | None:
    every_word = words(label)
    about_students = bool(STUDENT.intersection(every_word))
    rest = [word for word in every_word if word not in STUDENT and word not in FILLER]
    heading = _look_up(key(label)) or _look_up("".join(rest))
    if about_students and heading in (Heading.ID, Heading.ROW_NUMBER):
        return Heading.STUDENT_ID
    if about_students and not rest:
        return Heading.WHOLE
    return heading or _two_names([word for word in rest if word not in AND])


def _look_up(label: str) -> Heading | None:
    return next((heading for heading, labels in VOCABULARY.items() if label in labels), None)


def _two_names(label: list[str]) -> Heading | None:
    """Read one heading that covers both names, such as "Nom Prénom" or "Nombre y apellidos"."""
    for cut in range(1, len(label)):
        pair = _look_up("".join(label[:cut])), _look_up("".join(label[cut:]))
        match pair:
            case (Heading.FAMILY, Heading.GIVEN | Heading.NAME) | (Heading.NAME, Heading.GIVEN):
                return Heading.FAMILY_FIRST
            case (Heading.GIVEN, Heading.FAMILY | Heading.NAME) | (Heading.NAME, Heading.FAMILY):
                return Heading.WHOLE
            case (first, second) if first and first == second:
                return first
    return None
