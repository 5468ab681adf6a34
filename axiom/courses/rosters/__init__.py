"""A list of people becomes accounts and enrolments: read it, plan, show the plan, apply it."""
