from solver.stories.chemistry.checks.balancing import check_balance
from solver.stories.chemistry.checks.composition import check_formula, check_percentages
from solver.stories.chemistry.checks.limiting import check_limited
from solver.stories.chemistry.methods.balancing import balance
from solver.stories.chemistry.methods.composition import find_formula, percent_composition
from solver.stories.chemistry.methods.limiting import limit
from solver.stories.chemistry.problems import Balance, FindFormula, Limited, PercentComposition
from solver.stories.chemistry.reader import read
from solver.stories.science.kind import LAW_KIND
from solver.stories.science.problem import LawProblem
from solver.topics.topic import Kind, Topic

CHEMISTRY = Topic(
    read,
    {
        Balance: Kind(balance, check_balance),
        FindFormula: Kind(find_formula, check_formula),
        LawProblem: LAW_KIND,
        Limited: Kind(limit, check_limited),
        PercentComposition: Kind(percent_composition, check_percentages),
    },
    warm_up=("moles in 9 g of h2o",),
)
