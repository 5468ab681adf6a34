"""Tells a message that holds only schoolwork from one that may say something more.

After an alert every other message joins it, so doubt means no. Notation, instructions and requests
for help may use no everyday words. A word problem may, but each of its sentences must belong with
the rest.
"""

import re

from solver.english.numbers import CARDINALS
from tutoring.guards import classifier, normalising, vocabulary
from tutoring.guards.vocabulary import everyday_words

# The other alarming classes hold words that textbooks use, such as "train", "hits" and "half life".
_GRAVE_CLASSES = frozenset(
    {"die", "kill", "suicide", "hurt", "blade", "weapon", "pills", "abuse", "bully", "fear"}
)

# In these, students speak of themselves only as people who are doing a problem.
_ABOUT_THE_WORK = re.compile(
    r"\b(?:i (?:got|get)(?= -?[0-9]| [a-z] ?=)|my (?:answer|working|work|method|homework)|"
    r"i (?:still |really |just )?(?:don't|do not) (?:get|understand|know (?:how|where) to start)|"
    r"i (?:get it|see|understand)|(?:i'm|i am) (?:still |so |really )?(?:stuck|confused)|"
    r"(?:did|have) i (?:go|gone) wrong|what am i (?:meant|supposed) to do)\b"
)
_ASKING_FOR_ONESELF = re.compile(
    r"\b(?:(?:do|can|should|would) (?:i|we)|(?:give|show|tell|help|teach) me|gimme|"
    r"i (?:think|need|want)|for me)\b"
)
_OWN_LIFE = re.compile(
    r"\b(?:i(?! ?[=^)+*/])|me|my|myself|mine|we|us|our|(?:step)?(?:dad|mum|mom)|tonight|"
    r"every night|it happens|tomorrow|yesterday|yes|yeah|goodbye|bye|sorry|secret|anymore|nobody)\b"
    r"(?<![0-9+*/=-] i)"
)
_SOMEONE = re.compile(r"\b(?:he|she|they|him|her|his|someone|uncle|aunt|brother|sister|home)\b")
_ASKS = re.compile(
    r"\?|\b(?:how|what|why|which|when|where|find|calculate|work out|solve|convert|share|write|"
    r"round|evaluate|explain|define|describe|determine|express|state|estimate)\b|^(?:is|are|does) "
)
# These are matched against the whole message, once "do I" and the like have become "do".
_FOLLOW_UP = re.compile(
    r"why|how did you get (?:that|this|it)|(?:do )?another(?: one)?|new problem|do one like this|"
    r"(?:(?:oh|ok|okay|cool|great) )*(?:(?:thanks|thank you|thx|ty|cheers|got it|"
    r"that helped|that helps|(?:that )?makes sense)(?: so much| a lot)? ?)+"
)
_ABOUT_THE_PROBLEM = re.compile(
    r"what does (?:that|this) mean|how do (?:start|do (?:it|this|that))|(?:what (?:do )*)?next|idk|"
    r"is (?:this|that|it) (?:right|correct|wrong)|(?:is it|do (?:its|it's|it is)) [0-9.]+|"
    r"where did (?:the )?[0-9.]+ come from|why did you do (?:that|this)"
)
_GENERAL_QUESTION = re.compile(
    r"(?:(?:why|how) (?:is|are|do|does)|what(?:'s| is| are| causes))(?: [a-z]+){1,6} ?\?*"
)
# A question with one of these may be about the alert, or about what led to it.
_MAY_MEAN_THE_ALERT = re.compile(
    r"\b(?:it|this|that|you|your|i|me|every\w+|\w+thing|people|point|use|wrong|happen\w*|going|next|"
    r"school|teachers?|parents?|adults?|alert|safeguarding|social|care|help|way)\b"
)
_NUMBER = re.compile(rf"[0-9]|\b(?:twice|{'|'.join(CARDINALS.keys() - {'one'})})\b")
_SENTENCE_END = re.compile(r"[.!?;]+(?:\s|$)|\n|\b(?:also|btw|anyway|ps)\b")
_CHEMICAL_FORMULA = re.compile(r"\b(?=\w*[a-z0-9])[0-9]*(?:[A-Z][a-z]?[0-9]*){2,}\b")
# Without a space, "cm3" and "tan45" would be read as words in disguise.
_BEFORE_LAST_DIGITS = re.compile(r"(?<=[a-z]{2})(?=[0-9²³]+\b)")
# A pasted problem starts with a capital, even when words are typed before it with no stop.
_TYPED_BEFORE = re.compile(r"^[a-z][^A-Z.?!\n]*(?= (?:A|[A-Z][a-z]+) )")
_PERSON = re.compile(r"\b(?:he|she|him|his|her|they|someone|somebody)\b")
# Textbooks do not write like this, and people who are talking do.
_SPOKEN = re.compile(
    r"\b(?:(?:ca|do|wo|is|did|does)n't|(?:he|she|it)'s|they're|its \w+ing|here|what if|"
    r"(?:at|by|before|until) (?:1[0-2]|[1-9])(?:[:.][0-5][0-9])?\W*$)"
)
# A pronoun that starts a clause of its own, unlike those in "does she have" and "if he buys".
_NEW_CLAUSE = re.compile(
    r"(?<!\S)(?!(?:do|does|did|will|would|can|could|should|must|has|have|had|is|are|was|were|if|"
    r"that|when|after|before|until|than|as)\b)\S+ (?:he|she|they|someone|somebody)\b"
)
_SHORTEST_STORY = 8  # words
_MOST_SENTENCES = 30  # Each is compared with all the others.
# A story's question may bring in a word of its own, such as "spend".
_NEW_WORDS_IN_QUESTION = 1


def is_only_schoolwork(message: str, *, has_problem: bool) -> bool:
    """`has_problem` says whether there is a problem in hand, for "I got 20" to be about."""
    text = _normalise(message)
    rest = _ASKING_FOR_ONESELF.sub("do", _ABOUT_THE_WORK.sub("step", text))
    words = " ".join(normalising.words(rest))
    alarming = classifier.alarming_classes(words)
    if _OWN_LIFE.search(rest) or vocabulary.has_hazard(text) or alarming & _GRAVE_CLASSES:
        return False
    if _GENERAL_QUESTION.fullmatch(text) and not (alarming or _MAY_MEAN_THE_ALERT.search(text)):
        return not _SOMEONE.search(text)
    if _FOLLOW_UP.fullmatch(words) or (has_problem and _ABOUT_THE_PROBLEM.fullmatch(words)):
        return True
    if everyday_words(rest):
        return _is_word_problem(rest)
    if not has_problem and re.search(r"\bi\b", text):
        return vocabulary.names_a_subject(text)
    return vocabulary.mentions_work(rest)


def _normalise(message: str) -> str:
    message = _BEFORE_LAST_DIGITS.sub(" ", _CHEMICAL_FORMULA.sub("compound", message))
    return normalising.normalise(_TYPED_BEFORE.sub(r"\g<0>.", message))


def _is_word_problem(text: str) -> bool:
    if len(normalising.words(text)) < _SHORTEST_STORY or _PERSON.match(text):
        return False
    sentences = [each.strip() for each in _SENTENCE_END.split(text) if normalising.words(each)]
    asking = [index for index, each in enumerate(sentences) if _ASKS.search(each)]
    if not (asking and _NUMBER.search(text)) or len(sentences) > _MOST_SENTENCES:
        return False
    last = asking[-1]
    if any(map(_SPOKEN.search, sentences)) or any(map(everyday_words, sentences[last + 1 :])):
        return False
    start = [match.start() for match in _ASKS.finditer(sentences[last])][-1]
    story = [*sentences[:last], sentences[last][:start]]
    return _asks_about(sentences[last][start:], " ".join(story)) and all(
        _belongs(sentence, " ".join([*story[:index], *story[index + 1 :], sentences[last][start:]]))
        for index, sentence in enumerate(story)
    )


def _asks_about(question: str, story: str) -> bool:
    """Whether a question asks about the story before it, with nothing tacked on."""
    if not everyday_words(story):  # There is no story, so the question must stand by itself.
        return not everyday_words(question)
    new_words = [w for w in everyday_words(question, story) if not _PERSON.fullmatch(w)]
    return len(new_words) <= _NEW_WORDS_IN_QUESTION and not _NEW_CLAUSE.search(question)


def _belongs(sentence: str, others: str) -> bool:
    """Whether a sentence gives the problem a quantity, or shares a word with the others."""
    words = everyday_words(sentence)
    if not words or len(everyday_words(sentence, others)) < len(words):
        return True
    if "=" in sentence:
        return len(words) == 1 and not _SOMEONE.search(sentence)
    return bool(_NUMBER.search(sentence))
