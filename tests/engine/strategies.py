from hypothesis import strategies as st

from gameplay.engine import BOX, CLASSIC, SCHOOL, Equation, Hand, Sign

signs = st.sampled_from(Sign)
numbers = st.integers(0, 12) | st.integers(0, 100)
rule_sets = st.sampled_from([BOX, SCHOOL])
classic_hands = st.tuples(*map(st.sampled_from, CLASSIC.dice)).map(Hand)
hands = classic_hands | st.tuples(*[numbers | signs] * 5).map(Hand)
equations = st.builds(Equation, st.tuples(numbers, signs, numbers)) | st.builds(
    Equation, st.tuples(numbers, signs, numbers, signs, numbers), st.booleans()
)
