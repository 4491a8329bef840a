"""What people write, and their pictures."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _owner() -> sa.Column[str]:
    owner = sa.ForeignKey("thdaw_tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.Text, owner, primary_key=True, nullable=False)


def upgrade() -> None:
    op.create_table(
        "thdaw_writing",
        _owner(),
        sa.Column("rev", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("shelf", sa.Text, nullable=False),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("item", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("size", sa.BigInteger, nullable=False),
        sa.Column("receipt", sa.Text),
        sa.Column("fingerprint", sa.Text),
        sa.Column("readers", sa.Text),
        sa.Column("folded", sa.Text),
        sa.Column("body", sa.Text),
        sa.UniqueConstraint("table_id", "receipt", name="uq_thdaw_writing_receipt"),
    )
    op.create_index("ix_thdaw_writing_item", "thdaw_writing", ["table_id", "item"])
    op.create_index("ix_thdaw_writing_shelf", "thdaw_writing", ["table_id", "shelf", "place"])
    op.create_table(
        "thdaw_words",
        _owner(),
        sa.Column("block", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("words", sa.Text, nullable=False),
    )
    op.create_table(
        "thdaw_pictures",
        _owner(),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("checksum", sa.BigInteger, nullable=False),
        sa.Column("small", sa.LargeBinary, nullable=False),
        sa.Column("whole", sa.LargeBinary, nullable=False),
    )
