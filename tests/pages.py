"""Reads a form from a page as a browser would send it."""

from bs4 import BeautifulSoup


def form_with(response, field):
    """The values of the form that has this field."""
    form = (
        BeautifulSoup(response.text, "html.parser").find(attrs={"name": field}).find_parent("form")
    )
    values = {}
    for control in form.select("input[name], textarea[name], select[name]"):
        kind = control.get("type")
        is_unticked = kind in ("checkbox", "radio") and not control.has_attr("checked")
        if is_unticked or kind in ("submit", "file"):
            continue
        if control.name == "select":
            value = (control.find(selected=True) or control.option)["value"]
        elif control.name == "textarea":
            value = control.text.removeprefix("\n").replace("\n", "\r\n")
        else:
            value = control.get("value", "on" if kind == "checkbox" else "")
        values.setdefault(control["name"], []).append(value)
    return values
