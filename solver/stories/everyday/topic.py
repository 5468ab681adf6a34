from solver.errors import Mismatch, Unsolved
from solver.stories.everyday.checks.puzzle import check_puzzle
from solver.stories.everyday.checks.story import check_conversion, check_story
from solver.stories.everyday.methods.puzzle import solve_puzzle
from solver.stories.everyday.methods.results import solve_conversion
from solver.stories.everyday.methods.story import solve_story
from solver.stories.everyday.problems import Conversion, FormulaProblem, Puzzle
from solver.stories.everyday.question import Question, not_this_kind, read_question
from solver.stories.everyday.readers.comparisons import read_comparisons
from solver.stories.everyday.readers.conversion import read_conversion
from solver.stories.everyday.readers.counting import read_counting
from solver.stories.everyday.readers.proportion import read_proportion
from solver.stories.everyday.readers.puzzle import read_puzzle
from solver.stories.everyday.readers.ratio import read_ratio
from solver.stories.everyday.readers.shadows import read_shadows
from solver.stories.everyday.readers.situations import read_situation
from solver.stories.everyday.readers.tally import read_tally
from solver.stories.everyday.words import VOCABULARY
from solver.stories.science.hedges import require_no_hedge
from solver.topics.problem import Context, Problem
from solver.topics.topic import Kind, Topic

_READERS = (
    read_situation,
    read_conversion,
    read_ratio,
    read_puzzle,
    read_proportion,
    read_shadows,
    read_counting,
    read_comparisons,
    read_tally,
)


def read(question: str, context: Context) -> Problem:
    tokenised, failures = read_question(question), []
    is_ours = all(
        isinstance(part, FormulaProblem | Conversion | Puzzle) for part in context.earlier
    )
    if _is_science(tokenised) or not is_ours:
        raise not_this_kind()
    for reader in _READERS:
        try:
            problem = reader(tokenised)
            require_no_hedge(question)
            return problem
        except Mismatch:
            raise
        except Unsolved as failure:
            failures.append(failure)
    raise max(failures, key=lambda failure: failure.understood)


def _is_science(question: Question) -> bool:
    """Joules or metres per second call for physics, unless they are just converted or varied."""
    parts = [part for amount in question.amounts.values() for part in amount.unit.parts]
    names = {part.name if part.power > 0 else f"/{part.name}" for part in parts}
    is_scientific = not names.isdisjoint(VOCABULARY["science_units"].split())
    if question.find("mass") and question.find("weight|weigh"):
        return True  # A story that has both words tells them apart.
    return is_scientific and len(question.amounts) > 1 and not question.said("varies")


EVERYDAY = Topic(
    read,
    {
        FormulaProblem: Kind(solve_story, check_story),
        Conversion: Kind(solve_conversion, check_conversion),
        Puzzle: Kind(solve_puzzle, check_puzzle),
    },
    warm_up=("area of a circle of radius 2 cm", "Twice a number is 8. Find the number."),
)
