"""Who may go where. Every route needs a line here, and anyone whom it leaves out is refused.

A launch lets nobody in by who they are here, so tests/lms has its routes' other cases.
The set-up link has gone once a school has an administrator: see test_setting_up.py.
Each address is about one class, 4B, and about one student whose account 4B made.
"""

# The administrator teaches no class, and may do in each what a co-teacher may.
STAFF = {"owner", "co-teacher", "administrator"}
# The student has joined the neighbour's class too. The outsider has nothing to do with them.
TEACHERS = STAFF | {"neighbour", "outsider"}
STUDENTS = {"student", "classmate"}
EVERYONE = TEACHERS | STUDENTS | {"visitor"}

GROUPS = {
    "anyone": EVERYONE,
    "adults": TEACHERS | {"visitor"},
    "teachers": TEACHERS,
    "staff": STAFF,
    # As staff, but a teacher whose class the student has only joined is refused there too.
    "keepers": STAFF,
    "owner": {"owner"},
    "admin": {"administrator"},
    "students": STUDENTS,
    "student": {"student"},
    "-": set(),
}

TABLE = """
ROUTE                                   GET       POST
health                                  anyone    -
waiting                                 anyone    -
gameplay:home                           anyone    -
gameplay:how_to_play                    anyone    -
gameplay:privacy                        anyone    -
gameplay:check_dice                     anyone    anyone
gameplay:play_alone                     -         anyone
gameplay:visit_trail                    -         anyone
gameplay:robots                         anyone    -
gameplay:one_device                     anyone    anyone

classroom:student_sign_in               anyone    anyone
classroom:switch_language               -         anyone
classroom:card_link                     anyone    -
classroom:class_link                    anyone    anyone
classroom:tapped_name                   anyone    anyone
classroom:join                          anyone    anyone
gameplay:assignment_link                anyone    anyone
gameplay:series_link                    anyone    anyone
classroom:waiting                       students  students
classroom:card_noted                    -         students

gameplay:my_progress                    students  -
gameplay:my_things                      students  students
gameplay:roll_menu                      students  -
gameplay:friends_menu                   students  -
gameplay:free_play                      students  -
gameplay:my_certificates                students  -
gameplay:hand_of_the_day                -         students
gameplay:follow                         students  -
gameplay:home_tables                    students  -
gameplay:open_table                     students  students
gameplay:join_by_code                   students  students
gameplay:join_table                     -         students
gameplay:find_my_table                  students  -
gameplay:play_assignment                -         student
gameplay:table                          student   -
gameplay:poll                           student   -
gameplay:move                           -         student
gameplay:here                           -         student
gameplay:leave                          -         student
gameplay:play_again                     -         student
gameplay:review                         student   -
gameplay:try_again                      student   student
gameplay:lobby                          student   -
gameplay:change_lobby                   -         student
gameplay:rematch                        -         student
gameplay:who_is_here                    student   student
gameplay:play_without                   -         student

classroom:account                       teachers  teachers
classroom:set_up                        -         -
classroom:invitation                    adults    adults
gameplay:account_erase                  teachers  teachers
gameplay:class_create                   teachers  teachers

gameplay:school                         admin     -
gameplay:school_export                  admin     -
gameplay:school_import                  admin     admin
classroom:school_teachers               admin     admin
classroom:school_withdraw_invitation    -         admin
classroom:school_teacher                admin     admin
classroom:school_reset_link             -         admin
classroom:school_change_account         -         admin
gameplay:school_settings                admin     admin
school_server                           admin     -
gameplay:new_year                       teachers  teachers
gameplay:school_new_year                admin     admin
classroom:school_leavers                admin     admin
classroom:keep_leavers                  -         admin
classroom:school_log                    admin     -

gameplay:class_home                     staff     -
gameplay:class_settings                 staff     staff
gameplay:class_year                     -         staff
gameplay:put_off_check                  -         staff
gameplay:class_erase                    staff     staff
classroom:archive                       -         staff
classroom:unarchive                     -         staff
classroom:invite                        -         staff
classroom:withdraw_invitation           -         staff
classroom:remove_teacher                -         staff
gameplay:dice_sets                      staff     staff
gameplay:dice_set_delete                -         owner
gameplay:worksheet                      staff     -

classroom:students                      staff     -
classroom:add_students                  staff     staff
classroom:supports                      staff     staff
classroom:edit_student                  staff     -
classroom:move_student                  -         staff
classroom:remove_student                -         staff
classroom:restore_student               -         keepers
classroom:answer_other_class            -         keepers
classroom:rename_student                -         keepers
classroom:student_card                  keepers   keepers
classroom:reset_card                    -         keepers
classroom:unlock                        -         keepers
gameplay:student_erase                  keepers   keepers
gameplay:student_merge                  keepers   keepers
gameplay:student_download               staff     -
classroom:cards                         staff     staff
classroom:replace_cards                 -         staff
classroom:unlock_all                    -         staff
classroom:change_code                   -         staff
classroom:sign_class_out                -         staff
classroom:sign_in_requests              staff     staff
classroom:set_joining                   -         staff
classroom:answer_joining                -         staff

gameplay:assignments                    staff     -
gameplay:assign                         staff     staff
gameplay:assignment_edit                staff     staff
gameplay:assignment_dates               staff     -
gameplay:assignment_share               staff     -
gameplay:stop_repeating                 -         staff
gameplay:who_did_what                   staff     -
gameplay:groups                         staff     staff
gameplay:group                          staff     staff
gameplay:group_delete                   -         staff
gameplay:assign_again                   -         staff
gameplay:assignment_extend              -         staff
gameplay:assignment_close               -         staff
gameplay:assignment_reopen              -         staff
gameplay:assignment_archive             -         staff
gameplay:assignment_unarchive           -         staff
gameplay:assignment_try                 -         staff
gameplay:seating                        staff     staff
gameplay:move_student                   staff     staff
gameplay:end_tables                     -         staff
gameplay:end_table                      -         staff

gameplay:run_check                      staff     staff
gameplay:check_report                   staff     -
gameplay:check_on_paper                 staff     staff
gameplay:sit_check                      student   -
gameplay:check_step                     -         student

gameplay:live_board                     staff     -
gameplay:live_student                   staff     -
gameplay:pause                          -         staff
gameplay:unpause                        -         staff
gameplay:end_lesson                     staff     staff
gameplay:projector                      staff     -
gameplay:projector_mistakes             staff     -
gameplay:projector_hands                staff     -

gameplay:class_trail                    staff     -
gameplay:class_certificates             staff     -
gameplay:set_weekly_goal                -         staff
gameplay:set_weeks_tables               -         staff
gameplay:teach_group                    staff     -
gameplay:give_way                       -         staff
gameplay:move_on_trail                  -         staff
gameplay:class_facts                    staff     -
gameplay:class_for_parents              staff     -
gameplay:student_facts                  staff     -
gameplay:student_for_parents            staff     -
gameplay:class_game_set_up              staff     staff
gameplay:class_game_projector           staff     -
gameplay:class_game_tablet              staff     -
gameplay:class_game_lead                -         staff
gameplay:class_game_join                anyone    anyone
gameplay:class_game                     students  -
gameplay:class_game_poll                students  -
gameplay:class_game_answer              -         students

gameplay:class_export                   staff     -
gameplay:assign_practice                -         staff
gameplay:assignment_report              staff     -
gameplay:assignment_export              staff     -
gameplay:student_report                 staff     -
gameplay:student_export                 staff     -
gameplay:student_game                   staff     -
gameplay:move_game                      -         staff
gameplay:leave_game_out                 -         staff
gameplay:put_game_back                  -         staff

lms:keys                                anyone    -
lms:login                               -         -
lms:launch                              -         -
lms:enter                               -         -
lms:choose                              -         -
lms:welcome                             -         -
lms:platforms                           admin     admin
lms:platform                            admin     admin
lms:canvas_json                         admin     -
lms:check                               -         admin
lms:rotate_key                          -         admin
lms:remove_platform                     -         admin
lms:course                              staff     -
lms:change_link                         -         staff
lms:members                             -         staff
lms:link_people                         -         staff
lms:unlink                              -         keepers
lms:send_again                          -         staff
lms:disconnect                          -         staff

account_logout                          anyone    anyone
account_login                           adults    adults
account_signup                          adults    adults
account_inactive                        adults    -
account_email                           teachers  teachers
account_email_verification_sent         adults    -
account_confirm_email                   adults    adults
account_reauthenticate                  teachers  teachers
account_request_reauthentication_code   teachers  teachers
account_confirm_reauthentication_code   teachers  teachers
account_confirm_login_code              adults    adults
account_change_password                 teachers  teachers
account_set_password                    teachers  teachers
account_reset_password                  adults    adults
account_reset_password_done             adults    -
account_reset_password_from_key         adults    adults
account_reset_password_from_key_done    adults    -
socialaccount_login_cancelled           adults    -
socialaccount_login_error               adults    -
socialaccount_signup                    adults    adults
socialaccount_connections               teachers  teachers
accounts/social/login/cancelled/        adults    adults
accounts/social/login/error/            adults    adults
accounts/social/signup/                 adults    adults
accounts/social/connections/            adults    adults
"""

_LINES = [line.split() for line in TABLE.strip().splitlines()[1:] if line]
RULES = {route: {"GET": get, "POST": post} for route, get, post in _LINES}


def allowed(route, method):
    return GROUPS[RULES[route][method]]


def regular(route, method):
    """Whoever mostly goes there, or None if nobody may."""
    likely = ["owner", "student", "administrator"]
    if RULES[route][method] == "adults":
        likely = ["visitor"]
    elif RULES[route][method] == "anyone":
        likely = ["student"]
    return next((who for who in likely if who in allowed(route, method)), None)
