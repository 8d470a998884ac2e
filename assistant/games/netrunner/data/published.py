"""The fields of netrunner-cards-json that the rules rely on. Others are kept as they come."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

from assistant.cards.catalog import AS_KEYWORD, Keyword, Text


class PublishedCard(BaseModel):
    id: Text
    title: Text
    side_id: Annotated[Literal["corp", "runner"], AS_KEYWORD]
    card_type_id: Keyword
    faction_id: Keyword | None = None
    subtypes: list[Keyword] | None = None
    text: str | None = None
    is_unique: bool | None = None
    deck_limit: int | None = None
    advancement_requirement: int | Literal["X"] | None = None
    agenda_points: int | None = None
    base_link: int | None = None
    cost: int | Literal["X"] | None = None
    influence_cost: int | Literal["X"] | None = None
    influence_limit: int | None = None
    memory_cost: int | None = None
    minimum_deck_size: int | None = None
    trash_cost: int | None = None


class Printing(BaseModel):
    id: Text
    card_id: Text


class Snapshot(BaseModel):
    model_config = ConfigDict(extra="allow")

    id: Text
    date_start: Text
    card_pool_id: Text
    restriction_id: str | None = None


class Format(BaseModel):
    id: Text
    snapshots: list[Snapshot] = []


class Named(BaseModel):
    id: Text
    name: str | None = None

    @model_validator(mode="after")
    def _has_a_name(self) -> Self:
        self.name = self.name or self.id
        return self


class CardPool(Named):
    card_set_ids: list[str] | None = None


class CardSet(BaseModel):
    name: str | None = None
    legacy_code: str | None = None


SHAPES: dict[str, type[BaseModel]] = {
    "cards": PublishedCard,
    "printings": Printing,
    "formats": Format,
    "card_pools": CardPool,
    "restrictions": Named,
    "card_sets": CardSet,
    "card_cycles": CardSet,
}
