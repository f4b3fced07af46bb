"""What a step can quote about how good a model is."""

from lrviz.course.demos.run_values import RunValues


class JudgingValues(RunValues):
    pass
