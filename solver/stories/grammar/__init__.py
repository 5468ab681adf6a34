"""A grammar of plain stories: whose each number is, when it holds, and who is asked about.

It knows no subject. A reader gives it the words of a question, and says which of them name a
measure ("speed", "cost"), since those are not things:

    from solver.stories.grammar.clauses import parse
    from solver.stories.grammar.lexicon import split

    question = "A dog runs 100 m. A cat runs for 20 s. What is the speed of the dog?"
    words = split(question, units=["m", "s"])
    story = parse(words, terms=[range(14, 15)])
    story.owners(3)    # {dog}, for the place of "100 m"
    story.owners(9)    # {cat}
    story.owners(14)   # {dog}, for "speed": any word has owners, not only a number
    story.clause(9)    # its subjects, verb, objects, link ("before"), moment and negation
    story.related(dog, cat)   # False: no clause joins them
    story.unread       # the places of the words that the grammar does not account for

A reader with a tokeniser of its own passes its own words, with each number and its unit as one.
It may call an answer verified only if the owners and moments are those that its law needs, and it
has a use for every word in `unread`. Negation, quantifiers, words of time and verbs of events are
always left there, because only the subject knows what they do. A noun is a thing by its position,
so the reader must also see that each of `story.things` plays a part.

`phrases` finds the phrases, `things` settles what each refers to, and `clauses` joins them. To
teach it a verb or a small word, add that to `lexicon.toml`. Nouns need no list.
"""
