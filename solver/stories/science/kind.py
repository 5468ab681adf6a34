from solver.stories.science.checks import check_answer
from solver.stories.science.working import work
from solver.topics.topic import Kind

LAW_KIND = Kind(work, check_answer)
