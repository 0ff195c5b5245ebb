"""The names that the specifications give to claims, scopes, roles and media types."""

_SPEC = "https://purl.imsglobal.org/spec/"

VERSION = _SPEC + "lti/claim/version"
MESSAGE_TYPE = _SPEC + "lti/claim/message_type"
DEPLOYMENT = _SPEC + "lti/claim/deployment_id"
ROLES = _SPEC + "lti/claim/roles"
CONTEXT = _SPEC + "lti/claim/context"
RESOURCE_LINK = _SPEC + "lti/claim/resource_link"
CUSTOM = _SPEC + "lti/claim/custom"
DEEP_LINKING = _SPEC + "lti-dl/claim/deep_linking_settings"
CONTENT_ITEMS = _SPEC + "lti-dl/claim/content_items"
DEEP_LINKING_DATA = _SPEC + "lti-dl/claim/data"
GRADES = _SPEC + "lti-ags/claim/endpoint"
MEMBERS = _SPEC + "lti-nrps/claim/namesroleservice"

SCORE_SCOPE = _SPEC + "lti-ags/scope/score"
LINE_ITEM_SCOPE = _SPEC + "lti-ags/scope/lineitem.readonly"
MEMBERS_SCOPE = _SPEC + "lti-nrps/scope/contextmembership.readonly"

# Roles in the course. Those in the institution or the system give nobody anything here.
_MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
INSTRUCTOR = {_MEMBERSHIP + "#Instructor", "Instructor"}
LEARNER = {_MEMBERSHIP + "#Learner", "Learner"}
# A pretend student, such as Canvas's Student View. It comes with the learner's role as well.
TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"

SCORE_TYPE = "application/vnd.ims.lis.v1.score+json"
MEMBERS_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"

# Our own custom parameter, which says what a link opens and how it is marked.
WORK = "nodice_work"
