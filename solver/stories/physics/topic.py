from solver.stories.physics.reader import read
from solver.stories.science.kind import LAW_KIND
from solver.stories.science.problem import LawProblem
from solver.topics.topic import Topic

PHYSICS = Topic(read, {LawProblem: LAW_KIND}, warm_up=("kinetic energy of 2 kg at 3 m/s",))
