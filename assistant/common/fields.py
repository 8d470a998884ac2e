"""Field types that stored and sent models share."""

from typing import Annotated

from pydantic import Field, StringConstraints

MAX_NAME_LENGTH = 80

Payload = Annotated[str, StringConstraints(min_length=1, max_length=200)]
Name = Annotated[str, StringConstraints(max_length=MAX_NAME_LENGTH)]
Number = Annotated[int, Field(ge=1, strict=True)]
Flag = Annotated[bool, Field(strict=True)]
