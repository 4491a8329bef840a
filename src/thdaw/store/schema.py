"""The tables as the newest migration leaves them."""

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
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

# See `hiding`.
hidden = Table(
    "thdaw_hidden",
    metadata,
    _owner(primary_key=True),
    # After this, in Unix time, anyone may clear it away.
    Column("until", BigInteger, nullable=False),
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

# One row a change to what people wrote. `writing_rows.Row` explains the columns.
writing = Table(
    "thdaw_writing",
    metadata,
    _owner(primary_key=True),
    Column("rev", Integer, primary_key=True, autoincrement=False),
    Column("shelf", Text, nullable=False),
    Column("place", Integer, nullable=False),
    Column("item", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("receipt", Text),
    Column("fingerprint", Text),
    Column("readers", Text),
    Column("folded", Text),
    Column("body", Text),
    UniqueConstraint("table_id", "receipt", name="uq_thdaw_writing_receipt"),
    Index("ix_thdaw_writing_item", "table_id", "item"),
    Index("ix_thdaw_writing_shelf", "table_id", "shelf", "place"),
)

# See `word_index`.
words = Table(
    "thdaw_words",
    metadata,
    _owner(primary_key=True),
    Column("block", Integer, primary_key=True, autoincrement=False),
    Column("words", Text, nullable=False),
)

pictures = Table(
    "thdaw_pictures",
    metadata,
    _owner(primary_key=True),
    Column("id", Text, primary_key=True),
    Column("checksum", BigInteger, nullable=False),
    Column("small", LargeBinary, nullable=False),
    Column("whole", LargeBinary, nullable=False),
)
