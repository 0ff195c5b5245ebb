def test_a_cookie_that_granian_cannot_read_is_named_as_the_cause(sqlite_site):
    with sqlite_site.serve(NODICE_WORKERS="1") as server:
        page = server.get("/sign-in/", headers={"Cookie": "a=b; pupil=José".encode()})
        assert (page.status_code, "a letter such as é" in page.text) == (400, True)
        for readable in ("a=b; pupil=Jos%C3%A9", ""):
            assert server.get("/sign-in/", headers={"Cookie": readable}).status_code == 200
