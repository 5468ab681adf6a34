"""Who is let into each route. A route, API call, admin action or socket with no entry fails.

The people, and the things that fill a URL's gaps, are in world.py. Everything belongs to `student`
or to the course `maths` of the school `north`. `colleague` teaches another course there, and
`former` was an admin and taught maths until they were deactivated. `visitor` is a student there
with no course, and an admin and a teacher in the school `south`.
"""

NOBODY, STUDENT, TEACHER, ADMIN = set(), {"student"}, {"teacher"}, {"admin"}
ENROLLED = {"student", "classmate", "teacher"}
STAFF = {"teacher", "colleague", "admin"}
MEMBERS = ENROLLED | STAFF | {"visitor"}
SIGNED_IN = MEMBERS | {"former", "south student", "south teacher", "south admin"}
ANYONE = SIGNED_IN | {"nobody"}
# Admin's URLs name no school: each person gets their own.
ANY_STAFF = STAFF | {"visitor", "south teacher", "south admin"}
ANY_TEACHER = {"teacher", "colleague", "visitor", "south teacher"}
EVERYTHING = object()


class Route:
    def __init__(self, who, *things, shows=(), methods=("GET", "POST")):
        """`things` fill the URL after its school. `shows` is marked text that it may show."""
        self.who, self.things, self.shows, self.methods = who, things, shows, methods


# By its name or, where it has none, its pattern.
PAGES = {
    "health": Route(ANYONE),
    "api/v1/": Route(NOBODY),
    "api:docs": Route(ANYONE, methods=["GET"]),
    "api:schema": Route(ANYONE, methods=["GET"]),
    "knowledge:graph": Route(SIGNED_IN, "graph"),
    # Signing in
    "account_login": Route(ANYONE),
    "account_logout": Route(ANYONE),
    "account_signup": Route(ANYONE),
    "account_inactive": Route(ANYONE),
    "account_reauthenticate": Route(SIGNED_IN),
    "account_request_reauthentication_code": Route(SIGNED_IN),
    "account_confirm_reauthentication_code": Route(SIGNED_IN),
    "account_confirm_login_code": Route(SIGNED_IN),
    "account_email": Route(SIGNED_IN),
    "account_email_verification_sent": Route(ANYONE),
    "account_confirm_email": Route(ANYONE, "course", methods=["GET"]),
    "account_change_password": Route(SIGNED_IN),
    "account_set_password": Route(SIGNED_IN),
    "account_reset_password": Route(ANYONE),
    "account_reset_password_done": Route(ANYONE),
    "account_reset_password_from_key": Route(ANYONE, "student", "course"),
    "account_reset_password_from_key_done": Route(ANYONE),
    "lms:find_school": Route(ANYONE),
    # A POST would call the school's provider: tests/lms/test_sign_on.py has one.
    "openid_connect_login": Route(ANYONE, "school", methods=["GET"]),
    "openid_connect_callback": Route(ANYONE, "school"),
    "lms:login": Route(ANYONE, "platform"),
    "lms:authorize": Route(ANYONE, "platform"),
    "lms:launch": Route(ANYONE, "platform"),
    "lms:chosen": Route(ANYONE, "platform"),
    "lms:keys": Route(ANYONE, "platform"),
    "lms:register": Route(ANYONE, "platform", "ticket"),
    "courses:join": Route(SIGNED_IN),
    "courses:invitation": Route(ANYONE, "invitation code", shows=EVERYTHING, methods=["GET"]),
    "accounts:home": Route(SIGNED_IN),
    # The school
    "accounts:admin": Route(STAFF, "course"),
    "accounts:school": Route(ADMIN),
    "accounts:members": Route(ADMIN),
    "accounts:member": Route(ADMIN, "student"),
    "accounts:audit_log": Route(ADMIN),
    "api:keys": Route(ADMIN),
    "api:revoke": Route(ADMIN, "key"),
    "api:webhooks": Route(ADMIN),
    "api:webhook": Route(ADMIN, "webhook"),
    "api:resend": Route(ADMIN, "notice"),
    "api:delete": Route(ADMIN, "webhook"),
    "safety:alerts": Route(ADMIN),
    "safety:count": Route(STAFF),
    "safety:take": Route(ADMIN, "alert"),
    "safety:plan": Route(ADMIN),
    "lms:platforms": Route(ADMIN),
    "lms:platform": Route(ADMIN, "platform"),
    "lms:sync": Route(ADMIN, "platform"),
    "lms:rotate_key": Route(ADMIN),
    "lms:sign_on": Route(ADMIN),
    "privacy:mine": Route(MEMBERS),
    "privacy:download": Route(MEMBERS),
    "privacy:school": Route(ADMIN),
    "privacy:export_school": Route(ADMIN, shows=EVERYTHING),
    "privacy:export_member": Route(ADMIN, "student", shows=EVERYTHING),
    "privacy:erase": Route(ADMIN, "student"),
    # Courses
    "courses:list": Route(MEMBERS),
    "courses:create": Route(STAFF),
    "courses:settings": Route(TEACHER, "course"),
    "courses:code": Route(TEACHER, "course"),
    "courses:archive": Route(TEACHER, "course"),
    "courses:people": Route(TEACHER | ADMIN, "course"),
    "courses:roster": Route(TEACHER | ADMIN, "course"),
    "courses:password": Route(TEACHER | ADMIN, "managed student"),
    "courses:remove": Route(TEACHER | ADMIN, "enrolment"),
    "courses:student_view": Route(TEACHER, "course"),
    "courses:leave_student_view": Route(MEMBERS),
    "courses:all": Route(ADMIN),
    "courses:school_roster": Route(ADMIN),
    "courses:invitations": Route(ADMIN),
    "courses:withdraw": Route(ADMIN, "invitation"),
    "documents:library": Route(ENROLLED, "course"),
    "documents:ask": Route(ENROLLED, "course"),
    "documents:file": [
        Route(ENROLLED, "document"),
        Route(TEACHER, "hidden document"),
        Route(STUDENT, "private document"),
    ],
    "documents:hide": [Route(TEACHER, "document"), Route(STUDENT, "private document")],
    "documents:delete": [Route(TEACHER, "document"), Route(STUDENT, "private document")],
    "assignments:list": Route(ENROLLED, "course"),
    "assignments:create": Route(TEACHER, "course"),
    "assignments:upload_worksheet": Route(TEACHER, "course"),
    "assignments:worksheet": Route(TEACHER, "worksheet"),
    "assignments:open": Route(ENROLLED, "set"),
    "assignments:start": Route(ENROLLED, "set problem"),
    "assignments:edit": Route(TEACHER, "set"),
    "assignments:add": Route(TEACHER, "set"),
    "assignments:export": Route(TEACHER, "set"),
    "assignments:remove": Route(TEACHER, "set problem"),
    "assignments:delete": Route(TEACHER, "set"),
    # The chat
    "tutoring:chat": Route(ENROLLED, "course"),
    "tutoring:home": Route(ENROLLED, "course"),
    "tutoring:progress": Route(ENROLLED, "course"),
    "tutoring:replies": Route(MEMBERS),
    "tutoring:preview": Route(MEMBERS),
    "tutoring:transcribe": Route(MEMBERS),
    "tutoring:conversation": Route(STUDENT, "conversation"),
    "tutoring:ask": Route(STUDENT, "conversation"),
    "tutoring:read": Route(STUDENT, "conversation"),
    "tutoring:material": Route(STUDENT, "question"),
    "tutoring:stop": Route(STUDENT, "question"),
    "tutoring:trace": Route(TEACHER, "question"),
    "feedback:send": Route(STUDENT, "question"),
    "feedback:rate": Route(STUDENT, "delivery"),
    # Review and insights
    "feedback:queue": Route(STAFF),
    "feedback:count": Route(STAFF),
    "feedback:digest": Route(STAFF),
    "feedback:approve_all": Route(STAFF),
    "feedback:undo": Route(STAFF),
    "feedback:card": Route(TEACHER, "card"),
    "feedback:skip": Route(TEACHER, "card"),
    "feedback:preview": Route(TEACHER, "card"),
    "feedback:approve": Route(TEACHER, "card"),
    "feedback:correct": Route(TEACHER, "card"),
    "feedback:close": Route(TEACHER, "card"),
    "feedback:reject": Route(TEACHER, "card"),
    "feedback:insights": Route(TEACHER, "course"),
    "feedback:examples": Route(TEACHER, "course"),
    "feedback:export": Route(TEACHER, "course"),
    "feedback:students": Route(TEACHER, "course"),
    "feedback:student": Route(TEACHER, "course", "student"),
    "feedback:conversation": Route(TEACHER, "conversation"),
    # Django's admin
    "admin:index": Route(ANY_STAFF),
    "admin:login": Route(NOBODY),
    "admin:logout": Route(ANY_STAFF, methods=["POST"]),
    "admin:password_change": Route(ANY_STAFF),
    "admin:password_change_done": Route(ANY_STAFF),
    "admin:jsi18n": Route(ANY_STAFF, methods=["GET"]),
    "admin:autocomplete": Route(NOBODY, methods=["GET"]),
    "admin:view_on_site": Route(NOBODY, "kind of entry", "entry"),
    "admin:app_list": Route(ANY_TEACHER, "app"),
    "admin/(?P<url>.*)$": Route(NOBODY, "course"),
    "admin:knowledge_exercise_changelist": Route(ANY_TEACHER),
    "admin:knowledge_exercise_add": Route(ANY_TEACHER),
    "admin:knowledge_exercise_try": Route(ANY_TEACHER),
    "admin:knowledge_exercise_change": Route(TEACHER, "entry"),
    "admin:knowledge_exercise_history": Route(TEACHER, "entry"),
    "admin:knowledge_exercise_delete": Route(NOBODY, "entry"),
    "admin/knowledge/exercise/<path:object_id>/": Route(ANY_STAFF, "entry"),  # only redirects
    "admin:knowledge_bankimport_changelist": Route(ANY_TEACHER),
    "admin:knowledge_bankimport_add": Route(ANY_TEACHER),
    "admin:knowledge_bankimport_change": Route(TEACHER, "import"),
    "admin:knowledge_bankimport_history": Route(TEACHER, "import"),
    "admin:knowledge_bankimport_delete": Route(NOBODY, "import"),
    "admin/knowledge/bankimport/<path:object_id>/": Route(ANY_STAFF, "import"),  # only redirects
}

ADMIN_ACTIONS = {
    "knowledge_exercise vouch": Route(TEACHER, "imported entry"),
    "knowledge_exercise share": Route(TEACHER, "entry"),
    "knowledge_exercise unshare": Route(TEACHER, "entry"),
    "knowledge_exercise withdraw": Route(TEACHER, "entry"),
    "knowledge_exercise retire": Route(TEACHER, "entry"),
    "knowledge_exercise restore": Route(TEACHER, "retired entry"),
    "knowledge_exercise export_excel": Route(TEACHER, "entry"),
    "knowledge_exercise export_json_lines": Route(TEACHER, "entry"),
}

SOCKETS = {
    "s/<slug:school>/conversations/<uuid:conversation_id>/socket/": Route(STUDENT, "conversation"),
    "s/<slug:school>/review/socket/": Route(STAFF),
    "s/<slug:school>/alerts/socket/": Route(ADMIN),
}

# Under /api/v1/: the one scope that lets a key in, and what the URL names.
API = {
    "POST solve": ["solve"],
    "POST solve/stream": ["solve"],
    "POST mark": ["solve"],
    "POST chat-doc": ["solve"],
    "POST upload": ["documents:write"],
    "GET alerts": ["alerts:read"],
    "GET courses": ["courses:read"],
    "POST courses": ["courses:write"],
    "GET courses/<slug:course>": ["courses:read", "course"],
    "PATCH courses/<slug:course>": ["courses:write", "course"],
    "GET courses/<slug:course>/enrolments": ["courses:read", "course"],
    "POST courses/<slug:course>/enrolments": ["courses:write", "course"],
    "DELETE enrolments/<int:pk>": ["courses:write", "enrolment"],
    "GET courses/<slug:course>/conversations": ["conversations:read", "course"],
    "POST courses/<slug:course>/conversations": ["conversations:write", "course"],
    "GET courses/<slug:course>/ratings": ["conversations:read", "course"],
    "GET conversations/<uuid:pk>": ["conversations:read", "conversation"],
    "GET conversations/<uuid:pk>/messages": ["conversations:read", "conversation"],
    "POST conversations/<uuid:pk>/messages": ["conversations:write", "conversation"],
    "GET messages/<uuid:pk>": ["conversations:read", "question"],
    "PUT messages/<uuid:pk>/rating": ["conversations:write", "question"],
    "GET courses/<slug:course>/entries": ["bank:read", "course"],
    "POST courses/<slug:course>/entries": ["bank:write", "course"],
    "GET entries/<uuid:pk>": ["bank:read", "entry"],
    "PUT entries/<uuid:pk>": ["bank:write", "entry"],
    "DELETE entries/<uuid:pk>": ["bank:write", "entry"],
    "GET courses/<slug:course>/documents": ["documents:read", "course"],
    "GET documents/<uuid:pk>": ["documents:read", "document"],
    "PATCH documents/<uuid:pk>": ["documents:write", "document"],
    "DELETE documents/<uuid:pk>": ["documents:write", "document"],
    "GET courses/<slug:course>/problem-sets": ["problem-sets:read", "course"],
    "POST courses/<slug:course>/problem-sets": ["problem-sets:write", "course"],
    "GET problem-sets/<uuid:pk>": ["problem-sets:read", "set"],
    "PATCH problem-sets/<uuid:pk>": ["problem-sets:write", "set"],
    "DELETE problem-sets/<uuid:pk>": ["problem-sets:write", "set"],
    "GET problem-sets/<uuid:pk>/results": ["problem-sets:read", "set"],
    "GET courses/<slug:course>/reviews": ["reviews:read", "course"],
    "GET reviews/<uuid:pk>": ["reviews:read", "card"],
    "POST reviews/<uuid:pk>/approve": ["reviews:write", "card"],
    "POST reviews/<uuid:pk>/correct": ["reviews:write", "card"],
    "POST reviews/<uuid:pk>/reject": ["reviews:write", "card"],
    "GET courses/<slug:course>/insights": ["insights:read", "course"],
}
