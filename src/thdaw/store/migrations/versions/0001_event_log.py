"""Tables, their logs, snapshots and keys."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _owner(*, primary_key: bool) -> sa.Column[str]:
    owner = sa.ForeignKey("thdaw_tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.Text, owner, primary_key=primary_key, nullable=False)


def upgrade() -> None:
    op.create_table(
        "thdaw_tables",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "thdaw_log",
        _owner(primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("receipt", sa.Text),
        sa.Column("fingerprint", sa.Text),
        sa.Column("events", sa.Text, nullable=False),
        sa.UniqueConstraint("table_id", "receipt", name="uq_thdaw_log_receipt"),
    )
    op.create_table(
        "thdaw_snapshots",
        _owner(primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("shape", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_table(
        "thdaw_keys",
        sa.Column("digest", sa.Text, primary_key=True),
        _owner(primary_key=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("seat", sa.Text),
        sa.Column("parent", sa.Text),
        sa.Column("epoch", sa.Text),
    )
    op.create_index("ix_thdaw_keys_table_id", "thdaw_keys", ["table_id"])
