from functools import partial
from typing import Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from axiom.lib.nesting import TooDeep, shallow


class ShallowJSONParser(JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return shallow(partial(super().parse, *args, **kwargs))
        except TooDeep as error:
            raise ParseError(f"The body is {error}.") from None
