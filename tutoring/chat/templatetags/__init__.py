"""Template filters about the chat, for any page. Add a module here, and `{% load %}` its name."""
