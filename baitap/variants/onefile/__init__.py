"""Generators that are written in a question's own file: `draw`, `require` and `let`.

`syntax` reads a formula by a whitelist, `definitions` checks its names, and `evaluation` works
it out with the functions of `library`. No text of the author's is ever run, or given to sympy.
`template` turns the question's text into an ordinary one, and `assembly` makes the Generator.
"""
