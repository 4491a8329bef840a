"""Tables that are being stored or cleared away, a part at a time."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    owner = sa.ForeignKey("thdaw_tables.id", ondelete="CASCADE")
    op.create_table(
        "thdaw_hidden",
        sa.Column("table_id", sa.Text, owner, primary_key=True, nullable=False),
        sa.Column("until", sa.BigInteger, nullable=False),
    )
