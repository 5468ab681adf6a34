"""Sign-in from outside Axiom: launches from an LMS by LTI 1.3, and OpenID Connect sign-on.

`lti` speaks to an LMS, and `sign_on` adapts allauth to a school's own provider. Both validate what
they receive with the models in `claims`, and find or create members through `people`. `services`
turns a launch into a course and an enrolment, and `framing` lets pages work inside the LMS's frame.

To read another claim, add a field in `claims`. Raise `errors.Refused` for any failure that a person
should see: the views show its message.
"""
