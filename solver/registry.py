"""Every topic. The first that can read a question answers it."""

from solver.formulaic.topic import FORMULAIC, LOOSELY_FORMULAIC
from solver.graphs.topic import GRAPHS
from solver.papers.topic import LOOSELY_PAPERS, PAPERS, PAPERS_FIRST
from solver.stories.chemistry.topic import CHEMISTRY
from solver.stories.everyday.topic import EVERYDAY
from solver.stories.physics.topic import PHYSICS
from solver.stories.plain.topic import PLAIN
from solver.topics.calculus.topic import CALCULUS
from solver.topics.equations.topic import EQUATIONS
from solver.topics.expressions.topic import EXPRESSIONS
from solver.topics.functions.topic import FUNCTIONS

IN_SYMBOLS = (PAPERS_FIRST, EXPRESSIONS, EQUATIONS, FUNCTIONS, CALCULUS, GRAPHS, PAPERS)
IN_WORDS = (FORMULAIC, PLAIN, CHEMISTRY, EVERYDAY, PHYSICS, LOOSELY_FORMULAIC, LOOSELY_PAPERS)
TOPICS = IN_SYMBOLS + IN_WORDS
