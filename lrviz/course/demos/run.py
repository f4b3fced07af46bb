"""A run of the lab as a lesson's demo."""

from lrviz.course.demos.estimates import EstimateValues
from lrviz.course.demos.gradient import GradientValues
from lrviz.course.demos.growth import GrowthValues
from lrviz.course.demos.judging import JudgingValues
from lrviz.course.demos.rate import RateValues
from lrviz.course.demos.speed import SpeedValues


class RunDemo(GradientValues, RateValues, GrowthValues, EstimateValues, JudgingValues, SpeedValues):
    """It has the values of every topic, so a step can quote any of them."""
