"""The tables as the newest migration leaves them."""

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()


def _owner(*, primary_key: bool = False, index: bool = False) -> Column[str]:
    owner = ForeignKey("thdaw_tables.id", ondelete="CASCADE")
    return Column("table_id", Text, owner, primary_key=primary_key, nullable=False, index=index)


tables = Table(
    "thdaw_tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

# One row a command. It names no seat, so an anonymous command stays anonymous.
log = Table(
    "thdaw_log",
    metadata,
    _owner(primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    # Digests of the command's id and of its content: what makes a retry harmless.
    Column("receipt", Text),
    Column("fingerprint", Text),
    Column("events", Text, nullable=False),
    UniqueConstraint("table_id", "receipt", name="uq_thdaw_log_receipt"),
)

snapshots = Table(
    "thdaw_snapshots",
    metadata,
    _owner(primary_key=True),
    Column("seq", Integer, nullable=False),
    Column("shape", Text, nullable=False),
    Column("state", Text, nullable=False),
)

keys = Table(
    "thdaw_keys",
    metadata,
    Column("digest", Text, primary_key=True),
    _owner(index=True),
    Column("kind", Text, nullable=False),
    Column("seat", Text),
    Column("parent", Text),
    Column("epoch", Text),
)


def content() -> list[Table]:
    """What a campaign holds beside its log: any other table with a `table_id`.

    Their rows count toward its size, and a restore copies them under a new `table_id`, which must
    therefore be part of each of their unique keys.
    """
    return [each for each in metadata.sorted_tables if each not in (tables, log, snapshots, keys)]
