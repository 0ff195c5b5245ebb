from nodice_site.static_storage import without_layout


def test_comments_and_indentation_go_and_strings_stay():
    source = '/* Two\n lines */\n// Why.\nif (a) {\n  // More.\n  go("http://b/*c*/");\n}\n'
    assert without_layout(source) == 'if (a) {\ngo("http://b/*c*/");\n}\n'
