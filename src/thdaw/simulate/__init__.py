"""Bots that play the real engine, to forecast a mission or a campaign.

plan = Plan(Scenario(policy="odds"), runs=1000, seed=1)
forecast(plan).scenario.measures["compromised"]
"""

from .changes import changed
from .charts import forecast_charts, forecast_svg, trail_chart
from .crew import new_table
from .estimates import Estimate, Forecast, Outlook, Step
from .jobs import Busy, Forecaster, Job
from .limits import LIMITS
from .live import scenario_from
from .policies import POLICIES
from .reports import Row, as_csv, as_json, rows_of
from .scenario import Plan, Scenario
from .workers import cores, forecast

__all__ = [
    "LIMITS",
    "POLICIES",
    "Busy",
    "Estimate",
    "Forecast",
    "Forecaster",
    "Job",
    "Outlook",
    "Plan",
    "Row",
    "Scenario",
    "Step",
    "as_csv",
    "as_json",
    "changed",
    "cores",
    "forecast",
    "forecast_charts",
    "forecast_svg",
    "new_table",
    "rows_of",
    "scenario_from",
    "trail_chart",
]
