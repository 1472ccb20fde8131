"""The table of the kinds of answer."""

from baitap.answers.choice import ChoiceAnswer
from baitap.answers.number import NumberAnswer
from baitap.answers.open import OpenAnswer

Answer = NumberAnswer | ChoiceAnswer | OpenAnswer
