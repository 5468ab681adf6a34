from pydantic import BaseModel, ConfigDict


class Entry(BaseModel):
    """Part of a data file, in which a misspelt key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")
