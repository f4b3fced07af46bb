"""What a step can quote about how fast a run descends."""

from lrviz.course.demos.run_values import RunValues


class SpeedValues(RunValues):
    pass
