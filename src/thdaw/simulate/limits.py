"""The numbers that a forecast takes."""

from thdaw.rules.values.refusal import Malformed

#: The least and the most that each number may be.
LIMITS = {
    "challenges": (1, 60),
    "missions": (1, 30),
    "weak_points": (0, 3),
    "harm": (0, 100),
    "fatal": (0, 10),
    "worth": (1, 100),
    "runs": (1, 100_000_000),
    "difficulties": (1, 20),
    "diamonds": (0, 10),
    "workers": (1, 256),
}


def check_limit(name: str, value: object) -> None:
    least, most = LIMITS[name]
    if type(value) is not int or not least <= value <= most:
        raise Malformed(
            "forecast.refusal.limit",
            name_key=f"forecast.field.{name}",
            least=least,
            most=most,
            text=str(value),
        )
